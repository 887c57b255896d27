"""The wizard's World, Starts and Setting steps, and saved scenarios."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from newdawn.games.models import Game
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.setup.lobby_scenario import change_scenario
from newdawn.hosting.setup.naming import found_faction
from newdawn.hosting.setup.openings import opening_scenario
from tests.engine.scenario.geography.test_azgaar import export
from tests.hosted import gm, make_user, play, seat
from tests.hosting.setup.test_spreadsheets import as_workbook
from tests.site import Site, gm_site
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db

CAPITALS = ["London", "Paris", "Berlin", "Madrid", "Rome", "Kraków", "Stockholm", "Athens"]


def britain(game):
    return (
        gm_site(game).open("setup/earth/").press("Draw this world", region="Britain and Ireland", hexes="400")
    )


def capitals(game):
    scenario = opening_scenario(game)
    return [scenario.places[each.start].name for each in scenario.majors.values()]


def test_a_gm_is_asked_before_fewer_seats_cost_them_a_plot_item():
    game = lobby(4)
    site = gm_site(game)
    for title, faction in [("Flood", "f1"), ("Famine", "f3")]:
        site.open("plot/new/?kind=event").press("Save", title=title, text="It comes.", to=faction)
    assert not site.open("setup/factions/").press("Next", factions="3").text("#question")

    asked = site.open("setup/factions/").press("Next", factions="2")
    assert asked.text("#question li").endswith("removed: Famine.")
    assert (game.seats.count(), len(opening_scenario(game).plot)) == (3, 2)

    asked.press("Go ahead")
    assert game.seats.count() == 2
    assert [each["title"] for each in opening_scenario(game).plot.values()] == ["Flood"]


def test_a_gm_puts_eight_capitals_on_the_cities_of_europe_and_starts_in_2061():
    game = lobby(8)
    page = gm_site(game).open("setup/earth/").press("Draw this world", region="Europe")
    typed = {f"f{number}__capital": name.lower().replace("ó", "o") for number, name in enumerate(CAPITALS, 1)}
    page = page.press("Save and check", f6__name="Poland", f2__point_buy=page_preset(page), **typed)
    assert (page.status, page.text("#check .tag.bad")) == (200, "")
    page.press("Next").press("Next", first_month="3", first_year="2061", opening="The guns are quiet.")

    page = gm_site(game).open("setup/start/").press("Make an invitation link")
    assert "The first month is March 2061." in page.text()
    assert game.invitations.get(uses_left=8).code in page.html.select_one("#link")["value"]
    page.press("Start the game")

    world = world_before(game.current_turn())
    nations = [world.nations[f"f{number}"] for number in range(1, 9)]
    assert [world.places[nation.capital].name for nation in nations] == CAPITALS
    assert [nation.creation_points is None for nation in nations[:3]] == [False, True, False]
    assert (nations[5].name, world.opening) == ("Poland", "The guns are quiet.")


def page_preset(page):
    return page.html.select("select[name=f2-point_buy] option")[1]["value"]


def test_a_real_city_that_the_map_left_out_can_be_a_capital():
    game = lobby()
    page = britain(game)
    assert "Salisbury" not in [place.name for place in opening_scenario(game).places.values()]

    page.press("Save and check", f1__capital="salisbury", f2__capital="Glasgow")

    assert capitals(game) == ["Salisbury", "Glasgow"]


def test_a_shipped_map_of_the_earth_knows_real_cities_too():
    game = lobby()
    page = gm_site(game).open("setup/world/").press("Use it", "#scenarios li:has([value='use europe'])")

    page.press("Save and check", f1__capital="Salisbury")

    assert capitals(game)[0] == "Salisbury"


def test_a_refused_row_changes_nothing_and_loses_nothing_typed():
    game = lobby()
    page, before = britain(game), opening_scenario(game)

    misspelt = page.press("Next", f1__name="Wessex", f1__capital="Lundon")
    twice = page.press("Next", f1__capital="dublin", f2__capital="DUBLIN")
    alike = page.press("Next", f1__name="Wessex", f2__name="wessex")

    assert "London" in misspelt.text(".errorlist")
    assert misspelt.typed("f1-name") == ["Wessex"]
    assert "on the same hex" in twice.text(".errorlist")
    assert "is taken" in alike.text(".errorlist")
    assert opening_scenario(game) == before


def test_a_stale_starts_page_does_not_undo_a_players_name():
    game = lobby()
    page = britain(game)
    found_faction(seat(game), "Mercia")

    page.press("Save and check", f2__name="Alba")

    assert [each.name for each in game.seats.all()] == ["Mercia", "Alba"]


def test_an_area_is_typed_without_a_script_and_its_seats_can_change():
    game = lobby()
    page = gm_site(game).open("setup/earth/")
    area = {"latitude": "-41", "longitude": "173", "width_km": "1200", "height_km": "1500", "hexes": "500"}
    assert "An area of your own" in page.press("Draw this world", **area).text(".errorlist")
    at_sea = area | {"latitude": "-45", "longitude": "-130"}
    assert "only sea" in page.press("Draw this world", region="", **at_sea).text(".errorlist")

    page.press("Draw this world", region="", **area)
    gm_site(game).open("setup/").press("Next", factions="3")

    scenario = opening_scenario(game)
    assert "Auckland" in [place.name for place in scenario.places.values()]
    assert len({each.start for each in scenario.majors.values()} - {None}) == game.seats.count() == 3
    gm_site(game).open("setup/map/").press("Draw this map", map_shape="inland_sea")
    game.refresh_from_db()
    assert game.setup["map_shape"] == "inland_sea"
    assert opening_scenario(game).on_earth is None


def test_the_check_finds_a_bare_map_and_one_press_mends_it():
    def strip(scenario, rules):
        for place in scenario.hexes.values():
            place.reserves = {}
        return scenario

    game = lobby()
    change_scenario(game, strip, by=gm(game), note="Stripped the map.")
    page = gm_site(game).open("setup/starts/")
    assert page.text("#check .tag.bad")
    assert gm_site(game).open("setup/start/").text("#danger")

    first = page.html.select_one("#check li button").text
    for label in (first, "Mend every danger"):
        change_scenario(game, strip, by=gm(game), note="Stripped the map.")
        mended = gm_site(game).open("setup/starts/").press(label)
        assert len(mended.html.select("#check li")) < len(page.html.select("#check li"))
    assert mended.text("#check .tag.bad") == gm_site(game).open("setup/start/").text("#danger") == ""


def test_a_mend_that_moves_a_capital_says_where_to():
    game = lobby(3)
    page = britain(game).press(
        "Save and check", f1__capital="Dublin", f2__capital="London", f3__capital="Leeds"
    )
    name = seat(game).name
    assert f"{name} moved from Dublin (" in page.press("Move them to the mainland").text()


def test_azgaars_states_take_the_seats_and_are_made_playable():
    game, file = lobby(), SimpleUploadedFile("isles.json", json.dumps(export()).encode())

    page = gm_site(game).open("setup/azgaar/").press("Draw this world", export=file, hexes="1200")

    assert (page.typed("f1-capital"), page.typed("f2-capital")) == (["Crown"], ["Dune"])
    assert page.text("#check .tag.bad") == ""
    assert gm_site(game).open("setup/start/").press("Start the game").path.endswith("/gm/")


def test_sheets_with_only_a_map_are_made_playable():
    labels = [f"{column}{row}" for column in "ABCDEFGHIJKL" for row in range(1, 13)]
    owners = {"C3": "North", "J10": "South"}
    sheets = {
        "factions": [["Faction", "Capital"], ["North", "C3"], ["South", "J10"]],
        "hexes": [
            ["Hex", "Terrain", "Name", "Owner"],
            *([at, "Open", "Marlow" if at == "C3" else "", owners.get(at, "")] for at in labels),
        ],
    }
    file = SimpleUploadedFile("map.xlsx", as_workbook(sheets))

    page = gm_site(lobby()).open("setup/sheets/").press("Upload and preview", sheets=file)

    assert (page.typed("f1-capital"), page.text("#check .tag.bad")) == (["Marlow"], "")


def test_a_shipped_scenario_is_used_in_the_wizard_and_in_solo_play():
    game, duel = lobby(5), "#scenarios li:has([value='use duel'])"
    page = gm_site(game).open("setup/world/")
    assert page.press("Use it", duel, seats="3").text(".errorlist")

    page.press("Use it", duel)
    solo = Site(user := make_user(), "/bots/").open().press("Start practice game", scenario="duel")

    assert game.seats.count() == user.games_created.get().seats.count() == 2
    assert "/play/f1/" in solo.path


def test_a_wrong_file_is_refused_beside_its_field():
    site = gm_site(lobby())
    wrong = [SimpleUploadedFile("a.json", b"{}") for _ in range(2)]

    assert "Azgaar" in site.open("setup/azgaar/").press("Draw this world", export=wrong[0]).text(".errorlist")
    assert site.open("setup/world/").press("Upload it", scenario_file=wrong[1]).text(".errorlist")


def test_a_running_game_is_saved_and_another_starts_from_it(game):
    play(game)
    page = gm_site(game).open("replay/").follow("a[href$='/scenario/']").press("Save it", title="Later")
    assert "Under way" in page.text("#saved")

    page = page.press("Run a game", "#saved").press("Next").follow("a[href$='/start/']")

    assert "February, year 1" in page.press("Start the game").text(".clock")


def test_a_scenario_is_saved_downloaded_uploaded_and_started_again():
    game, friend = lobby(), make_user()
    britain(game).press("Save and check", f1__capital="London", f2__capital="Glasgow")
    page = gm_site(game).open("scenario/").press("Save it", title="Two Crowns")
    address = page.html.select_one("#saved a[href$='.json']")["href"]
    theirs = Site(friend, "/scenarios/")
    assert theirs.open(address).status == 404

    file = SimpleUploadedFile("crowns.json", page.client.get(address).content)
    page = theirs.open().press("Upload it", scenario_file=file)
    assert page.press("Run a game", "#saved").path.endswith("/setup/starts/")
    assert "/play/f1/" in page.press("Play solo", "#saved").path
    page.press("Delete it for good")

    assert capitals(Game.objects.get(creator=friend, sandbox=False)) == ["London", "Glasgow"]
    assert not friend.scenarios.exists()
