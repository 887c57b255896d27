"""What the pages show of duties, blockades and sea lanes."""

import pytest

from tests.cases.referee import laid_out
from tests.hosted import make_game, send
from tests.military.test_duties import BEACHHEAD
from tests.site import player_site

pytestmark = pytest.mark.django_db


def test_a_beachhead_with_no_lane_is_shown():
    game = make_game(world=laid_out(f"{BEACHHEAD} Red batch 1 Transport at G6").world)
    site = player_site(game)
    assert "No sea lane reaches G8" in site.open("forces/").text("#sea")
    assert "No sea lane reaches this beachhead" in site.open("map/?hex=G8").text("#picked")


def test_a_blockade_and_the_lane_that_it_closes_are_shown():
    table = laid_out(f"{BEACHHEAD} Red batch 1 Transport at G7; Blue batch 2 Gunboat at G5")
    site = player_site(make_game(world=table.play("supply G8 with B1", f2="blockade G4 with B1").world))
    forces = site.open("forces/")
    assert "Coast closed 2 of 2 hexes" in forces.text("#sea")
    assert "a blockade has shut your ports" in forces.text("#sea")
    assert "ordered to supply G8" in forces.text("#B1")
    assert "help to close 2 hexes of your coast" in site.open("map/?hex=G5").text("#picked")


def test_the_map_offers_a_bombardment_and_shows_it_once_it_is_saved():
    table = laid_out("war Red Blue; hex G8 deep_water; Red batch 1 Gunboat at G8")
    game = make_game(world=table.world)
    site = player_site(game)
    assert site.open("map/?hex=G9").html.select('#picked a[href*="/give/bombard/"]')
    assert not site.open("map/?hex=G3").html.select('#picked a[href*="/give/bombard/"]')
    send(game, "bombard G9 with B1")
    assert "Duty of Gunboat (B1) To bombard this hex" in site.open("map/?hex=G9").text("#picked")
