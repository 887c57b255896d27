import pytest

from newdawn.core.dice import Dice
from newdawn.core.storage import to_json
from newdawn.engine.month.month import resolve
from newdawn.research.rules.state import Defect
from tests.builders import orders_from
from tests.cases.referee import laid_out
from tests.invariants import inconsistencies

STOCKED = "Red stock gems 10; Blue stock silver 10"


def struck(offer, position=STOCKED, red=""):
    """Red offers, and Blue accepts in the next month."""
    table = laid_out(position).play(offer).play(red, f2="accept T1")
    assert list(inconsistencies(table.world, table.rules)) == []
    return table


def held(table, good):
    return [nation.economy.stocks.get(good, 0) for nation in table.world.nations.values()]


def test_nothing_moves_until_an_offer_is_accepted():
    table = laid_out(STOCKED).play("offer Blue give 4 gems for 3 silver", f2="accept T1")
    assert (held(table, "gems"), held(table, "silver")) == ([10, 0, 0], [0, 10, 0])
    table.play(f2="accept T1")
    assert (held(table, "gems"), held(table, "silver")) == ([6, 4, 0], [3, 7, 0])
    assert table.told("deal_done") == ["Under your deal (T1), Blue delivered 3 Silver."]
    assert table.told("deal_done", "f2") == ["Under your deal (T1), Red delivered 4 Gems."]
    assert table.nation.deals == {}


@pytest.mark.parametrize(("waited", "gems"), [(2, [6, 4, 0]), (3, [10, 0, 0])])
def test_an_offer_stands_for_three_months(waited, gems):
    table = laid_out(STOCKED).play("offer Blue give 4 gems").play(months=waited).play(f2="accept T1")
    assert held(table, "gems") == gems


def test_a_side_that_is_short_stops_the_whole_deal_and_its_stock_stays_secret():
    table = struck("offer Blue give 4 gems hexes G4 for 11 silver")
    assert (held(table, "gems"), table.world.hexes["G4"].owner) == ([10, 0, 0], "f1")
    assert table.told("deal_off") == ["The deal with Blue (T1) is off: they did not deliver."]
    assert table.told("deal_off", "f2") == ["The deal with Red (T1) is off: you could not deliver 11 Silver."]


def test_a_monthly_deal_runs_its_months_and_is_forecast():
    table = struck("offer Blue give 2 gems for 1 silver months 3")
    forecast = table.check("").forecast
    assert (forecast.stocks["gems"], forecast.stocks["silver"]) == (6, 2)
    assert forecast.report == table.play().report
    table.play(months=2)
    assert (held(table, "gems"), held(table, "silver")) == ([4, 6, 0], [3, 7, 0])


@pytest.mark.parametrize("breach", ["withdraw T1", "war Blue", "cash 8 gems"])
def test_whoever_breaks_a_monthly_deal_loses_support(breach):
    table = struck("offer Blue give 1 gems months 9").play(breach)
    if breach.startswith("cash"):
        table.play()
    assert table.parts("support")["Broken deal"] == table.rules.deals.broken
    assert "Broken deal" not in [part.label for part in table.outcome.reports["f2"].figures["support"].parts]
    assert [nation.deals for nation in table.world.nations.values()] == [{}, {}, {}]


def test_taking_back_an_offer_is_free_and_outranks_its_acceptance():
    table = struck("offer Blue give 1 gems months 9", red="withdraw T1")
    assert held(table, "gems") == [10, 0, 0]
    assert "Broken deal" not in table.parts("support")


@pytest.mark.parametrize("ware", ["give 7 gems", "hexes G4", "batches B1"])
def test_what_is_promised_twice_goes_to_one_buyer_by_lot(ware):
    table = laid_out(f"{STOCKED}; Red batch 2 Tank at G3").play(f"offer Blue {ware}\noffer Green {ware}")
    orders = dict.fromkeys(["f2", "f3"], orders_from("accept T1"))
    served = set()
    for seed in range(12):
        reports = resolve(table.world, orders, table.rules, Dice.throwaway(str(seed))).reports
        served.add(tuple(key for key in orders if "deal_done" in [e.kind for e in reports[key].events]))
    assert served == {("f2",), ("f3",)}


def test_an_older_deal_has_first_call():
    table = laid_out(STOCKED).play("offer Green give 4 gems months 2")
    table.play("offer Blue give 4 gems", f3="accept T1").play(f2="accept T1")
    assert held(table, "gems") == [2, 0, 8]


def test_what_arrives_cannot_be_passed_on_in_the_same_month():
    table = laid_out(STOCKED).play("offer Blue give 4 gems").play(f2="offer Green give 4 gems")
    assert held(table.play(f2="accept T1", f3="accept T1"), "gems") == [6, 4, 0]


def test_hexes_change_hands_with_their_structures_and_people():
    table = laid_out("Red batch 1 Militia at G8")
    before = sum(len(nation.economy.structures) for nation in table.world.nations.values())
    table.play("offer Blue hexes G4 land G9").play(f2="accept T1")
    assert [table.world.hexes[label].owner for label in ("G4", "G9")] == ["f2", "f1"]
    assert sum(len(nation.economy.structures) for nation in table.world.nations.values()) == before
    blue = {part.label: part.amount for part in table.outcome.reports["f2"].figures["citizens"].parts}
    assert blue["Land gained"] == -table.parts("citizens")["Land lost"] > 0
    assert list(inconsistencies(table.world, table.rules)) == []


def test_a_hex_that_the_buyer_has_never_seen_can_be_built_on_at_once():
    table = laid_out("").play("offer Blue hexes G2")
    assert "G2" not in table.world.nations["f2"].chart
    table.play(f2='accept T1\nbuild 1 "Iron Mine"\nbuild 1 Militia at G2')
    assert not table.told("order_skipped", "f2")


def test_the_forecast_gives_up_the_land_that_is_asked_for():
    table = laid_out("Blue batch 1 Militia at G5").play(f2="offer Red land G4")
    assert table.check("accept T1").forecast.citizens == table.play("accept T1").nation.citizens < 10_000


def test_a_batch_is_delivered_to_the_buyers_land():
    table = struck("offer Blue batches B1", "Red batch 3 Tank at G3 training 2")
    (batch,) = table.world.nations["f2"].forces.batches.values()
    assert (batch.units, batch.training, table.world.hexes[batch.hex].owner) == (3, 2, "f2")
    assert table.nation.forces.batches == {}


def test_a_batch_must_be_as_it_was_offered():
    table = laid_out("Red batch 3 Tank at G3").play("offer Blue batches B1")
    table.nation.forces.batches["B1"].units = 1
    assert table.play(f2="accept T1").world.nations["f2"].forces.batches == {}


def test_a_meta_cap_is_usable_at_once_and_brings_its_flaws():
    table = laid_out("Red flaw Cannon jamming")
    table.metacap("Cannon").flaws = (Defect("weak_charge", "M1"),)
    table.play("offer Blue metacaps Cannon")
    assert table.world.nations["f2"].deals["T1"].get.metacaps[0].flaws == ("weak_charge",)
    table.play(f2='accept T1\ndesign Gun unit M: Treads, "Cannon (Red)"')
    copy = table.metacap("Cannon (Red)", "f2")
    assert table.told("designed", "f2")
    assert [defect.flaw for defect in copy.flaws] == ["weak_charge"]
    assert [defect.flaw for defect in table.world.secrets.flaws["f2"][copy.id]] == ["jamming"]
    assert table.metacap("Cannon").researched


def test_an_offer_shows_nothing_of_the_sellers_numbering_or_secrets():
    plain = laid_out("Red batch 3 Tank at G3").play("offer Blue batches B1 metacaps Cannon")
    other = laid_out("Red flaw Cannon jamming; Red batch 1 Militia at G3; Red batch 3 Tank at G3")
    other.nation.counters["T"] = 40
    other.play("offer Blue batches B2 metacaps Cannon\noffer Green give 1 iron")
    assert to_json(plain.briefing("f2")) == to_json(other.briefing("f2"))


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("offer Blue", "Name something"),
        ("offer Red give 1 iron", "your own faction"),
        ("offer Green give 1 iron", "make peace first"),
        ("offer Blue give 1 energy", "not stored"),
        ("offer Blue for 1 irn", 'Did you mean "iron"'),
        ("offer Blue give -5 iron", "greater than or equal to 1"),
        ("offer Blue give 5 iron, 2 iron", "named twice"),
        ("offer Blue hexes G3", "but the capital"),
        ("offer Blue hexes G4 months 2", "only goods and Wealth"),
        ("offer Blue give 1 iron months 25", "at most 24 months"),
        ("offer Blue land G10", "does not show G10"),
        ("offer Blue batches B7", "no batch B7"),
        ("offer Blue metacaps Laser", "no researched Meta-Cap"),
        ("offer Blue give 1 iron\n" * 21, "at most 20 offers"),
        ("accept T9", "no offer or deal T9"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(order, cause):
    (message,) = laid_out("war Red Green").errors(order)
    assert cause in message
