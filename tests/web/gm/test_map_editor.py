import json

import pytest

from newdawn.atlas.hexes import distance
from newdawn.atlas.state import Place, Region, Reserve
from newdawn.engine.gm.edits import EditRefusedError, apply_edit
from newdawn.engine.gm.edits.painting import PaintMap
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.games.models import WorldEdit
from newdawn.hosting.gm.edits import undo_edit
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.setup.openings import opening_scenario, opening_world
from newdawn.hosting.setup.starting import start_game
from tests.hosted import as_gm, gm, make_war
from tests.site import gm_site, player_site
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db

EDITOR = "edit/map/paint/"


def world(game):
    return world_before(game.current_turn())


def save(page, *strokes, reason="A flood"):
    return page.press("Save the strokes", strokes=json.dumps(strokes), batch="b-1", reason=reason)


def wild(hexes, held=()):
    """Land that nobody holds, and that has no forest."""
    free = (label for label, each in hexes.items() if not each.owner and label not in held)
    return [at for at in free if "water" not in hexes[at].terrain and "forest" not in hexes[at].features]


def every_brush(labels):
    return [
        {"brush": "terrain", "hexes": labels, "terrain": "broken"},
        {"brush": "feature", "hexes": labels, "feature": "forest"},
        {"brush": "feature", "hexes": labels[:1], "feature": "forest", "erase": True},
        {"brush": "owner", "hexes": labels, "owner": "f2"},
        {"brush": "reserve", "hexes": labels, "resource": "gold", "amount": 77},
        {"brush": "reserve", "hexes": labels, "resource": "gems", "amount": 5, "hidden": True},
        {"brush": "region", "hexes": labels, "name": "The <Wolds>"},
        {"brush": "place", "hex": labels[0], "name": "Zennor & Co"},
    ]


def assert_painted(painted, undiscovered, labels):
    hexes = [painted.hexes[label] for label in labels]
    assert {(each.terrain, each.owner) for each in hexes} == {("broken", "f2")}
    assert ["forest" in each.features for each in hexes] == [False, True, True]
    assert all(each.reserves["gold"] == Reserve(77, 77) for each in hexes)
    assert [undiscovered[label]["gems"] for label in labels] == [5, 5, 5]
    assert Region("The <Wolds>", tuple(sorted(labels))) in painted.regions
    assert painted.places[labels[0]].name == "Zennor & Co"


def test_every_brush_makes_one_edit_that_is_logged_and_undone(game):
    before = world(game)
    labels = wild(before.hexes)[:3]

    page = save(gm_site(game).open(EDITOR), *every_brush(labels))

    after = world(game)
    assert_painted(after, after.secrets.undiscovered, labels)
    assert set(labels) <= set(after.nations["f2"].territory)
    assert "Zennor & Co" in page.text(".names")
    [logged] = game.audit.filter(kind="edit")
    assert "terrain broken on 3 hexes" in logged.text
    assert logged.text.endswith("Reason: A flood")

    undo_edit(game.current_turn(), WorldEdit.objects.get(), "No flood", gm(game))
    undone = world(game)
    assert (undone.hexes, undone.places, undone.regions) == (before.hexes, before.places, before.regions)
    assert undone.secrets.undiscovered == before.secrets.undiscovered


def test_the_api_takes_the_same_strokes(game):
    labels = wild(world(game).hexes)[:3]
    edit = {"reason": "A flood", "edit": {"type": "paint", "strokes": every_brush(labels)}}

    as_gm(game).post(f"turns/{game.current_turn().pk}/edits/", edit)

    assert_painted(world(game), world(game).secrets.undiscovered, labels)


def test_the_same_strokes_paint_the_scenario_that_the_game_starts_from():
    game = lobby()
    before = opening_scenario(game)
    labels = wild(before.hexes, before.owners())[:3]

    save(gm_site(game).open(EDITOR), *every_brush(labels), reason="")

    opening = opening_world(game)
    assert_painted(opening, opening.secrets.undiscovered, labels)
    again = save(gm_site(game).open(EDITOR), every_brush(labels)[0])
    assert "change nothing" in again.text(".errorlist")


def test_a_start_is_moved_in_the_lobby_and_not_in_play():
    game = lobby()
    before = opening_scenario(game)
    capital = before.factions["f1"].start
    goal = next(at for at in wild(before.hexes, before.owners()) if distance(at, capital) == 2)
    site, move = gm_site(game), {"brush": "start", "start": "f1", "hex": goal}
    stale = site.open(EDITOR)

    save(site.open(EDITOR), move)
    start_game(game, by=gm(game))

    assert world(game).nations["f1"].capital == goal
    assert "has started since" in save(stale, move).text(".errorlist")
    assert "Stroke 1: A start cannot be moved" in save(site.open(EDITOR), move).text(".errorlist")


def test_drowning_a_capital_is_asked_about_first(game):
    capital = world(game).nations["f1"].capital
    asked = save(
        gm_site(game).open(EDITOR), {"brush": "terrain", "hexes": [capital], "terrain": "deep_water"}
    )
    assert "puts the capital" in asked.text("#question")
    assert world(game).hexes[capital].terrain != "deep_water"

    asked.press("Go ahead")

    assert (world(game).hexes[capital].terrain, world(game).hexes[capital].features) == ("deep_water", ())


@pytest.mark.parametrize("started", [True, False])
def test_a_bad_stroke_is_named_and_nothing_is_saved_or_lost(game, started):
    game = game if started else lobby(user=gm(game))
    page, logged = gm_site(game).open(EDITOR), game.audit.count()
    good = {"brush": "place", "hex": "G7", "name": "Zennor"}
    for bad, cause in [
        ({"brush": "terrain", "hexes": ["ZZ900"], "terrain": "open"}, "Stroke 2: The map has no hex ZZ900."),
        ({"brush": "terrain", "hexes": ["G7"], "terrain": "lava"}, "Stroke 2: There is no terrain"),
        ({"brush": "reserve", "hexes": ["G7"], "resource": "iron", "amount": -1}, "Stroke 2: amount:"),
        ({"brush": "owner", "hexes": ["G7"], "owner": "f99"}, "Stroke 2: There is no faction"),
        ({"brush": "place", "hex": "G8", "name": "b7"}, "mistaken for a hex's label"),
        ({"brush": "place", "hex": "G8", "name": "ZENNOR"}, 'Stroke 2: The name "Zennor" is taken.'),
        ({"brush": "terrain", "hexes": ["G7"] * 20_001, "terrain": "open"}, "at most 20000"),
        (7, "Stroke 2:"),
    ]:
        refused = save(page, good, bad)
        assert cause in refused.text(".errorlist")
        assert json.loads(refused.typed("strokes")[0]) == [good, bad]
    assert game.audit.count() == logged


def test_a_region_named_like_another_is_refused_with_its_stroke(game):
    names = ["Moor", "Fen", "M\N{CYRILLIC SMALL LETTER O}or"]
    strokes = [{"brush": "region", "hexes": ["G7"], "name": name} for name in names]
    assert save(gm_site(game).open(EDITOR), *strokes).text(".errorlist").startswith("Stroke 3: ")


def test_a_name_given_out_of_sight_is_not_shown_to_a_player(game):
    now = world(game)
    far = next(at for at in wild(now.hexes) if at not in now.nations["f1"].chart)
    names = [(now.nations["f1"].capital, "Nearby"), (far, "Faraway")]
    save(gm_site(game).open(EDITOR), *({"brush": "place", "hex": at, "name": name} for at, name in names))

    source = player_site(game).open("map/").source

    assert "Nearby" in source
    assert "Faraway" not in source


def painted(start, *strokes):
    return apply_edit(start, PaintMap(strokes=strokes), standard_ruleset())


def test_two_places_swap_names_and_keep_their_rank():
    start = make_war()
    start.places = {"G7": Place("Ayr", 9), "G8": Place("Bude", 4)}
    swapped = painted(
        start, {"brush": "place", "hex": "G7", "name": "Bude"}, {"brush": "place", "hex": "G8", "name": "Ayr"}
    )
    assert swapped.places == {"G7": Place("Bude", 9), "G8": Place("Ayr", 4)}


def test_a_stroke_for_land_leaves_water_and_an_erased_region_is_gone():
    start = make_war()
    start.regions, everywhere = (), list(start.hexes)
    start.hexes["A4"].terrain = "shallow_water"
    land = tuple(sorted(at for at, each in start.hexes.items() if "water" not in each.terrain))
    named = painted(start, {"brush": "region", "hexes": everywhere, "name": "Isle", "land_only": True})
    assert named.regions == (Region("Isle", land),)
    assert len(land) < len(everywhere)
    assert (
        painted(named, {"brush": "region", "hexes": everywhere, "name": "isle", "erase": True}).regions == ()
    )


def test_an_edit_hands_over_no_more_than_its_limit():
    start = make_war()
    free = wild(start.hexes)[:20]
    to_and_fro = [{"brush": "owner", "hexes": free, "owner": owner} for owner in ["f1", None] * 13]
    with pytest.raises(EditRefusedError, match=r"Stroke 26: .* at most 500 hexes change hands"):
        painted(start, *to_and_fro)
