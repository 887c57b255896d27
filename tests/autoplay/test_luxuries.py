"""The computer trades and fights for what its own province lacks, and stops when it has conquered enough."""

from dataclasses import replace

import pytest

from newdawn.atlas.state import Reserve
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.players import TEMPERAMENTS
from newdawn.autoplay.war.assessment import war_of
from newdawn.autoplay.war.land.objectives import objectives
from newdawn.autoplay.war.prospects import choose_victim, prospects
from tests.autoplay.civil.ruling import HARD, HERMIT, ordered
from tests.autoplay.test_bargains import bought
from tests.cases.referee import laid_out

PROVINCES = """
rule map.provinces = [{ name = "A", rich = { nickel = 5000 } }, { name = "B", rich = { lithium = 5000 } }]
rule goods.nickel.appeal = 2500
rule goods.lithium.appeal = 2500
"""
EAGER = replace(HERMIT, haggling=100)


def with_reserves(position, **resources):
    table = laid_out(f"{PROVINCES}\n{position}")
    for resource, label in resources.items():
        table.world.hexes[label].reserves[resource] = Reserve(5000, 5000)
    return table.play()


def in_provinces(table, **provinces):
    for key, name in provinces.items():
        table.world.nations[key].province = name
    return table


def test_it_offers_its_own_provinces_goods_to_the_partner_who_has_what_it_lacks():
    """Its 10,000 people or so want 4 or 5 of each a month, and a lot is for ten months."""
    position = "trade Red Blue; trade Red Green; Red stock nickel 200; Red stock wealth 0"
    table = in_provinces(with_reserves(position, nickel="G3"), f1="A", f2="B", f3="A")
    (offer,) = ordered(table, "offer", EAGER)
    assert (offer.faction, list(offer.goods), list(offer.price)) == ("f2", ["nickel"], ["lithium"])
    assert offer.goods["nickel"] == offer.price["lithium"] in (40, 50)


def test_it_hands_out_what_it_has_bought():
    given = {each.good for each in ordered(with_reserves("Red stock lithium 40"), "allocate")}
    assert "lithium" in given


@pytest.mark.parametrize(("stock", "wealth", "taken"), [(0, 100, True), (0, 2000, False), (200, 100, False)])
def test_it_buys_for_its_people_at_a_fair_price_and_no_more_than_they_will_use(stock, wealth, taken):
    table = with_reserves(f"Red stock lithium {stock}; Blue stock lithium 40")
    assert bought(table, f"give 40 lithium for {wealth} wealth") == taken


def situation(table):
    return Situation(table.briefing(), table.rules, TEMPERAMENTS["conqueror"], HARD)


def test_free_land_with_a_rich_reserve_is_worth_more_than_with_a_usual_one():
    rich, usual = (
        objectives(war_of(situation(with_reserves("", **{key: "G5"})))) for key in ("lithium", "coal")
    )
    assert rich["G5"] > usual["G5"]


@pytest.mark.parametrize("rich", ["f2", "f3"])
def test_of_two_like_neighbours_it_attacks_the_one_whose_province_has_what_it_lacks(rich):
    table = with_reserves("hex G5 owner Blue; hex G1 owner Green; Red batch 90 Tank at G3")
    table.world.month = HARD.first_war
    in_provinces(table, **{"f1": "A", "f2": "A", "f3": "A", rich: "B"})
    assert choose_victim(situation(table)) == rich


@pytest.mark.parametrize(("conquered", "sated"), [(0, False), (4000, True)])
def test_with_too_many_conquered_people_it_wants_peace_and_takes_no_more_towns(conquered, sated):
    table = laid_out(
        "war Red Blue; hex G5 owner Blue; Blue structure Township at G5; Red batch 30 Tank at G4;"
        f"Red conquered {conquered} from Blue"
    ).play()
    assert prospects(situation(table), "f2").sated == sated
    assert ("G5" in objectives(war_of(situation(table)))) != sated
    offers = ordered(table, "propose", TEMPERAMENTS["conqueror"])
    assert any(each.treaty == "peace" for each in offers) == sated
