"""From the report of a flaw to its fix, by the pages and by the API."""

import pytest

from newdawn.games.models import Game
from newdawn.hosting.player.orders import saved_orders
from newdawn.research.rules.history import Provenance, Risk
from tests.builders import orders_from
from tests.cases.referee import laid_out
from tests.compatibility.test_format1 import FIXTURES
from tests.hosted import as_player, make_game, play, seat
from tests.hosting.test_commands import document
from tests.site import player_site

pytestmark = pytest.mark.django_db


def after_a_battle():
    """Red's Militia has found two flaws in battle, and its untried Tank risked two rolls on its gun."""
    table = laid_out(
        """war Red Blue; hex G4 open forest; place G4 Marlow
        Red flaw Rifles jamming; Red flaw Rifles wandering_aim
        Red batch 9 Militia at G4; Red batch 2 Tank at G3 drill exercise; Blue batch 9 Militia at G4"""
    )
    gun = table.metacap("Cannon")
    gun.provenance, gun.service = Provenance("researched", (Risk(1, 2, 12),)), 0
    game = make_game(world=table.world)
    play(game)
    return game, table


def test_the_report_leads_to_a_fix_that_two_tabs_order_once_and_one_press_cancels():
    game, table = after_a_battle()
    site = player_site(game)
    room = site.open()
    assert "in battle at Marlow" in room.text(".flaw-found")
    assert "Tank: the chance of a hidden flaw fell from 45%" in room.text("#trials").replace(" :", ":")
    tabs = [room.follow(".flaw-found a.button") for _ in range(2)]
    assert "3 months" in tabs[0].text("#fix")
    assert "Refit Militia (B1) for" in tabs[0].text("#fix")
    for tab in tabs:
        tab.press("Research the fix and refit")
    assert saved_orders(game.current_turn(), seat(game)) == orders_from("fix Militia")

    play(game)
    page = site.open(f"research/records/{table.design('Militia').id}/")
    assert "under way" in page.text("#fix")
    page.press("Cancel the fix")
    assert saved_orders(game.current_turn(), seat(game)) == orders_from("drop fix Militia")


def test_a_design_whose_fix_is_done_is_offered_no_other():
    table = laid_out(
        "Red flaw Rifles jamming; Red batch 9 Militia at G3; Red batch 9 Militia at G4; "
        "war Red Blue; Blue batch 1 Militia at G4"
    )
    table.play().play("fix Militia\nmobilise industry 30\nmobilise research 8", months=6)
    page = player_site(make_game(world=table.world)).open(f"research/records/{table.design('Militia').id}/")
    assert (
        page.text("#fix")
        == "The fix Militia has a fixed version already, and there is nothing left to refit."
    )


def test_the_api_gives_the_discovery_and_the_record():
    game, table = after_a_battle()
    api, militia = as_player(game), table.design("Militia").id
    found = api.get("turns/current/briefing/").json()["report"]["discoveries"]
    assert [(each["flaw"], each["found_by"], each["hex"], each["designs"]) for each in found] == [
        (flaw, "battle", "G4", [militia]) for flaw in ("jamming", "wandering_aim")
    ]
    record = api.get(f"turns/current/service-records/{militia}/").json()
    assert (record["flaw_chance"], record["fix"]["months"], record["discoveries"]) == (0, 3, found)
    assert api.get("turns/current/service-records/D999/").status_code == 404


def test_a_game_of_the_release_says_that_it_has_no_record():
    game = Game.objects.get(pk=document("import", FIXTURES / "game.zip")["game"])
    page = player_site(game).open("research/records/D1/")
    assert "kept no record" in page.text("#odds")
    assert "%" not in page.text("#odds") + page.text("#parts")
