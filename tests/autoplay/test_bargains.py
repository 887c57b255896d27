"""The computer pays only for what it has a use for, and only once."""

import pytest

from newdawn.autoplay.players import computer_orders
from newdawn.engine.world import Victory
from tests.cases.referee import laid_out
from tests.leaders.court import court, engage


def bought(table, offer):
    """Whether Red, a rich trader, takes Blue's offer. If so it is carried out."""
    table.stocks["wealth"] = 5000
    table.play(f2=f"offer Red {offer}")
    (deal,) = (each.id for each in table.nation.deals.values() if each.since is None)
    taken = any(each.type == "accept" for each in computer_orders(table.briefing(), table.rules, "trader"))
    table.play(f"{'accept' if taken else 'decline'} {deal}")
    return taken


def test_it_pays_nothing_for_meta_caps_that_it_has_the_like_of():
    assert not bought(laid_out(""), "metacaps Workshops, Benches, Howitzer for 1 wealth")


def test_it_buys_a_better_meta_cap_once():
    table = laid_out(
        "Blue knows metacap Mills systems: factory 8\nBlue knows metacap Twin systems: factory 8"
    )
    assert bought(table, "metacaps Mills for 15 wealth")
    assert not bought(table, "metacaps Mills for 1 wealth")
    assert not bought(table, "metacaps Twin for 1 wealth")


@pytest.mark.parametrize(
    ("parts", "threat", "wealth", "taken"),
    [
        ("Boots, Rifles", 9, 20, True),
        ("Boots, Rifles", 9, 40, False),
        ("Boots", 9, 1, False),
        ("Boots, Rifles", 0, 1, False),
    ],
)
def test_it_buys_only_armed_units_that_it_needs_for_what_their_industry_would_earn_idle(
    parts, threat, wealth, taken
):
    """A unit takes 1 Industry at the least, and a point of idle Industry earns 3 Wealth."""
    enemy = f"war Red Green\nGreen batch {threat} Tank at G5" if threat else ""
    table = laid_out(f"Blue knows design Walker unit T: {parts}\nBlue batch 10 Walker at G10\n{enemy}")
    assert bought(table, f"batches B1 for {wealth} wealth") == taken


@pytest.mark.parametrize(
    ("label", "more", "taken"), [("G5", "", True), ("G13", "", False), ("G5", "hex G5 fallout 90", False)]
)
def test_it_buys_only_clean_land_on_its_border(label, more, taken):
    assert bought(laid_out(f"hex {label} owner Blue\n{more}"), f"hexes {label} for 100 wealth") == taken


def test_it_counts_the_monthly_deals_that_it_has_already():
    table = laid_out("rule map.provinces = []\nRed stock copper 0\nBlue stock copper 999")
    offer = "give 3 copper for 6 wealth months 20"
    assert bought(table, offer)
    assert not bought(table, offer)


def test_it_pays_nothing_for_a_good_that_it_has_no_use_for():
    assert not bought(laid_out("Blue stock uranium_ore 99"), "give 99 uranium ore for 1 wealth")


def test_it_pays_for_treasure_no_more_than_it_can_be_cashed_for():
    table = laid_out("Blue stock gold 99")
    assert not bought(table, "give 10 gold for 300 wealth")
    assert bought(table, "give 10 gold for 250 wealth")


def test_it_does_not_deal_again_with_whoever_broke_a_monthly_deal():
    table = laid_out("Blue stock gold 99")
    assert bought(table, "give 1 gold for 20 wealth months 6")
    table.play(f2="withdraw T1")
    assert not bought(table, "give 10 gold for 100 wealth")
    assert bought(table, "give 10 gold")


def test_it_takes_only_the_cheapest_of_several_offers_of_one_thing():
    table = laid_out("Blue knows metacap Mills systems: factory 8\nRed stock wealth 5000")
    table.play(f2="\n".join(f"offer Red metacaps Mills for {price} wealth" for price in (1, 2, 300)))
    accepted = [
        each.deal
        for each in computer_orders(table.briefing(), table.rules, "trader")
        if each.type == "accept"
    ]
    assert [table.nation.deals[key].give.goods for key in accepted] == [{"wealth": 1}]


@pytest.mark.parametrize(("wealth", "taken"), [(900, False), (1000, True)])
def test_it_sells_an_empty_hex_for_three_times_the_wealth_that_scores_as_much(wealth, taken):
    """A hex scores 15, and so do 300 Wealth. A trader's margin is 5%."""
    table = laid_out("hex G5 owner Red\nBlue batch 1 Militia at G6\nBlue stock wealth 2000")
    table.world.victory = Victory("score", last_month=60)
    assert bought(table, f"give {wealth} wealth land G5") == taken


@pytest.mark.parametrize(("times", "paid"), [(1, True), (10, False)])
def test_it_pays_a_usual_ransom_and_not_half_its_treasury(times, paid):
    table = court("Red stock wealth 50000")
    leader = engage(table, "agent")
    leader.post, leader.captor = None, "f2"
    leader.ransom = times * leader.salary * table.rules.leaders.ransom_months
    assert (
        any(each.type == "ransom" for each in computer_orders(table.briefing(), table.rules, "trader"))
        == paid
    )
