import pytest

from newdawn.engine.gm.edits.painting import PaintMap
from newdawn.hosting.gm.edits import edit_world
from newdawn.web.ui.maps.geometry import centre
from newdawn.web.ui.maps.names import MapName, by_zoom
from tests.hosted import gm, make_game
from tests.site import gm_site, player_site
from tests.web.large_map import large_world

EVERYTHING = "?view=-100,-100,6000,6000"


@pytest.fixture
def large(db):
    return make_game(world=large_world())


def round_hex(label):
    x, y = centre(label)
    return f"?view={x - 300},{y - 300},600,600"


def drawn(page):
    return {each["data-hex"] for each in page.html.select("[data-hex]")}


@pytest.mark.parametrize(("visit", "path"), [(gm_site, "edit/map/"), (player_site, "map/")])
def test_a_page_has_what_is_in_view_and_fetches_the_rest(large, visit, path):
    site = visit(large)
    page, part, whole = (site.open(path + query) for query in ("", round_hex("BH60"), EVERYTHING))

    assert "G7" in drawn(page)
    assert "BH60" not in drawn(page)
    assert page.text(".credit") == "Surveyed <long> ago"
    assert "BH60" in drawn(part)
    assert len(drawn(part)) < 200
    assert part.text(".names") == "Farthing Hamlet"
    assert whole.html.select(".overview .ground.open")
    assert len(whole.html.select("*")) < 100


def test_no_view_tells_a_player_of_a_change_out_of_sight(large):
    site, views = player_site(large), ["map/" + round_hex("BH60"), "map/" + EVERYTHING]
    before = [site.open(view).source for view in views]
    strokes = [
        {"brush": "terrain", "hexes": ["BH60"], "terrain": "broken"},
        {"brush": "owner", "hexes": ["BH60"], "owner": "f2"},
        {"brush": "reserve", "hexes": ["BH60"], "resource": "gold", "amount": 9},
        {"brush": "region", "hexes": ["BH60"], "name": "Secret"},
        {"brush": "place", "hex": "BH58", "name": "Renamed"},
    ]
    edit_world(large.current_turn(), PaintMap(strokes=strokes), "Unseen", gm(large))

    assert [site.open(view).source for view in views] == before
    assert "Renamed" in gm_site(large).open("edit/map/" + round_hex("BH60")).source


def test_a_view_that_makes_no_sense_is_refused(game):
    site = player_site(game)
    for view in ("", "1,2,3", "a,b,c,d", "0,0,0,5", "0,0,5,99999999999"):
        assert site.client.get(f"{site.root}map/?view={view}").status_code == 400


def test_a_lesser_name_gives_way_and_then_hides_no_other():
    first, second, third = by_zoom(MapName(0, y, "Name", "town") for y in (0, 34, 85))
    # Lines are 17 pixels apart. The third would touch the second at 3, but that is gone from 2.
    assert first.upto > 100
    assert (second.upto, third.upto) == (2, 5)


def test_the_downloaded_map_and_the_inset_keep_to_the_factions_part(large):
    site = player_site(large)
    for source in (site.open("forum/map.svg").source, site.open().source):
        assert 'class="on-counter"' in source
        assert 'data-hex="G7"' in source
        assert "Farthing" not in source
