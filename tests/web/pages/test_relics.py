"""Relics on a player's pages and on the GM's map."""

import pytest

from newdawn.engine.gm.edits import apply_edit
from newdawn.engine.gm.edits.relics import HideRelic
from tests.cases.referee import laid_out
from tests.hosted import make_game, play
from tests.site import gm_site, player_site

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    table = laid_out("hex G4 open ruins; Red batch 20 Militia at G4")
    edit = HideRelic(hex="G4", relic="pulse_rifles", rumoured=True)
    return make_game(world=apply_edit(table.world, edit, table.rules))


def test_a_player_reads_a_rumour_and_orders_a_search(game):
    site = player_site(game)
    card = site.open("forces/").text("#relics")
    assert "within 2 hexes of" in card
    assert "strength 40, and a 50% chance" in card
    page = site.open("map/?hex=G4")
    assert page.html.select(".chart-frame .sign.rumour")
    assert "A relic may be here" in page.text("#picked")
    assert "Pulse" not in card + str(page.html)
    page.order("search")
    assert "search G4" in site.open("forces/").text("#relics")
    play(game)
    assert "The search of G4" in site.open("?").text("main")


def test_the_gm_sees_a_relic_and_has_forms_for_it(game):
    page = gm_site(game).open("edit/map/?hex=G4")
    assert "30 × Pulse Rifles" in page.text("#relic")
    assert page.html.select(".chart-frame .sign.relic")
    assert {each["value"] for each in page.html.select("#relic button[name=do]")} == {"relic", "remove_relic"}
