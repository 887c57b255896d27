"""The report's links, the standings and the end of a game, by the pages and by the API."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from newdawn.engine.gm.edits.fate import SetVictory
from newdawn.hosting.gm import endings
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.store.indexing import index_game
from tests.cases.referee import laid_out
from tests.engine.test_debrief import BUSY
from tests.hosted import as_gm, as_player, gm, make_game, play, seat, send
from tests.site import gm_site, player_site

pytestmark = pytest.mark.django_db


def finished(months=2):
    game = make_game(world=laid_out("Blue tech 6; Blue flaw Cannon jamming; Blue batch 6 Tank at G10").world)
    edit_world(game.current_turn(), SetVictory(victory="score", last_month=months), "A sprint", gm(game))
    play(game, months)
    index_game(game)
    return game


def test_every_link_of_the_report_opens_in_its_own_month():
    game = make_game(world=laid_out(BUSY).world)
    send(game, "move B2 to G2\nbuild 1 Militia\ntrain B2 exercise")
    play(game, 2)
    site = player_site(game)
    links = {
        each["href"]
        for each in site.open("?month=2").html.select("#highlights a, .report-lines a")
        if "term" not in each.get("class", ())
    }
    assert len(links) > 3
    assert {(site.open(each).status, "month=2" in each) for each in links} == {(200, True)}


def test_a_battle_opens_with_the_reasons_that_the_api_gives():
    game = make_game(world=laid_out(BUSY).world)
    play(game)
    (reasons,) = as_player(game).get("turns/current/debrief/").json()["reasons"]
    page = player_site(game).open("forces/battles/G4/")
    assert "Why you lost" in page.text(".battle-head")
    assert len(page.html.select(".reasons li")) == len(reasons) > 1
    assert page.text(".reasons li").startswith("A flaw Against you")
    assert "Rifles" in page.follow('main a[href*="/records/"]').text()
    assert "Tracked medium vehicles" in page.text(".battle-piece")
    assert "flaw" not in player_site(game, "f2").open("forces/battles/G4/").text()


def test_the_gm_makes_scores_public_and_private_again(game):
    def certainties():
        return {each["certainty"] for each in as_player(game).get("turns/current/scores/").json()["nations"]}

    assert certainties() == {"exact", "guess"}
    form = "form:has([name=public_scores-public])"
    gm_site(game).open("edit/world/").press(
        "Make the edit", form, public_scores__public="on", public_scores__reason="Open play"
    )
    assert certainties() == {"exact"}
    blue = as_player(game, "f2").get("turns/current/briefing/").json()["outlook"]["score"]["value"]
    assert f"{seat(game, 'f2').name} {blue:,}" in player_site(game).open("standings/").text(".standings-list")

    edit = {"reason": "Enough", "edit": {"type": "public_scores", "public": False}}
    assert as_gm(game).post(f"turns/{game.current_turn().pk}/edits/", edit).status_code < 300
    assert certainties() == {"exact", "guess"}
    assert not world_before(game.current_turn()).public_scores


def test_a_game_that_is_not_over_has_no_ending(game):
    assert player_site(game).open("ending/").status == as_player(game).get("ending/").status_code == 404


def test_the_end_shows_the_truth_only_once_it_is_unsealed():
    game = finished()
    site, api = player_site(game), as_player(game)
    sealed = site.open().follow("#verdict a")
    assert "Victory for Blue" in sealed.text("#verdict")
    assert not sealed.html.select("#unfound")
    assert (api.get("ending/").json()["flaws"], len(api.get("ending/").json()["histories"])) == (None, 1)

    endings.unseal(game.current_turn(), by=gm(game))

    page, ending = site.open("ending/"), api.get("ending/").json()
    assert "Cannon" in page.text("#unfound")
    assert "6 in service" in page.text("#unfound")
    assert len(page.html.select_one("#charts svg.plot").select("g")) == 3
    assert page.text(".standings-list > li:first-child").startswith("Blue Winner")
    assert ending["standings"]["nations"][0]["score"] == ending["histories"][1]["figures"]["score"][-1]
    assert "Blue" in page.text("#map-history [data-hex=G10] title")
    assert "Blue" not in sealed.text("#map-history svg")


def test_the_map_is_stepped_by_month_and_stops_at_each_end():
    site = player_site(finished())
    page = site.open("ending/")
    months = []
    for step in ("after", "before", "before", "before"):
        page = page.follow(f"#month-{step}")
        months.append(page.text("#map-history h2").removeprefix("Your map in ").split(",")[0])
    assert months == ["March", "February", "January", "January"]
    assert site.part("ending/?at=2", "map-history").html.find()["id"] == "map-history"
    assert {site.open(f"ending/?at={each}").status for each in ("4", "0", "x")} == {404}


def test_the_end_of_a_longer_game_takes_no_more_queries():
    def queries(months):
        game = finished(months)
        endings.unseal(game.current_turn(), by=gm(game))
        site = player_site(game)
        site.open("ending/")
        with CaptureQueriesContext(connection) as made:
            assert site.open("ending/").status == 200
        return len(made)

    assert queries(2) == queries(4)


def test_a_fallen_nation_is_not_ready_at_the_table():
    game = make_game(world=(world := laid_out("").world))
    assert "Fallen" not in player_site(game).open("").text("#table")
    world.factions["f3"] = replace(world.factions["f3"], fallen=True)
    assert player_site(make_game(world=world)).open("").text("#table").count("Fallen") == 1


def test_the_map_and_forces_count_idle_forces_alike():
    position = "Red batch 1 Tank at G3; Red batch 1 Militia at G3; Red batch 1 Tank at G4"
    site = player_site(make_game(world=laid_out(position).world))
    assert site.open("map/").text("#next-idle") == "Next idle 2"
    assert "Next idle (2)" in site.open("forces/").text()


def test_no_place_is_given_while_every_rival_may_be_ahead_or_behind(game):
    assert "You cannot tell yet where you stand" in player_site(game).open("standings/").text()
