"""Nothing that a GM may set stops the computer from giving orders, or the month from being stored."""

import pytest

from newdawn.autoplay.players import STRATEGIES, computer_orders
from newdawn.core.dice import Dice
from newdawn.core.schema import MAX_AMOUNT, MAX_NAME
from newdawn.core.storage import pack
from newdawn.engine.gm.edits import EDITS, EditRefusedError, apply_edits
from newdawn.engine.gm.edits.general import Replace
from newdawn.engine.gm.edits.limits import MAX_PERCENT
from newdawn.engine.month.month import resolve
from newdawn.engine.rulesets.loading import house_rules
from newdawn.engine.stats import national_stats
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from tests.builders import Table


def edited(*edits):
    table = Table()
    made = [EDITS[each["type"]].model_validate({"faction": "Red", **each}) for each in edits]
    table.world = apply_edits(table.world, made, table.rules).world
    return table


def modifier(stat, op="add", amount=MAX_AMOUNT):
    return {
        "type": "modifier",
        "label": f"{stat} {op} {amount}",
        "stat": stat,
        "op": op,
        "amount": amount,
        "months": 12,
    }


def govern(table, strategy, months):
    given = []
    for _ in range(months):
        orders = computer_orders(table.briefing(), table.rules, strategy)
        table.outcome = resolve(table.world, {"f1": orders}, table.rules, Dice.throwaway("extremes"))
        table.world = table.outcome.world
        pack([table.outcome, table.briefing()])
        given += orders
    return given


def test_it_cashes_as_much_of_a_huge_hoard_as_an_order_may_carry():
    table = edited({"type": "stocks", "goods": {"gold": MAX_AMOUNT}})
    assert [each.amount for each in govern(table, "caretaker", 2) if each.type == "cash"] == [MAX_AMOUNT, 5]


@pytest.mark.parametrize("strategy", [*STRATEGIES, "zealot", "caretaker"])
@pytest.mark.parametrize("flow", ["industry", "research"])
def test_it_governs_with_more_capacity_than_an_order_may_carry(strategy, flow):
    assert govern(edited(modifier(flow), modifier(flow, "percent", MAX_PERCENT)), strategy, 3)


def test_a_nation_with_every_stat_at_its_most_can_be_stored_for_a_year():
    stats = sorted(map(str, national_stats(Table().rules)))
    most = [
        modifier(stat, op, amount)
        for stat in stats
        for op, amount in (("add", MAX_AMOUNT), ("percent", MAX_PERCENT))
    ]
    assert govern(edited(*most), "builder", 12)


@pytest.mark.parametrize(("op", "most"), [("add", MAX_AMOUNT), ("percent", MAX_PERCENT)])
def test_modifiers_that_add_up_to_more_are_refused(op, most):
    with pytest.raises(EditRefusedError, match=f"The modifiers of trade can come to at most {most:,}"):
        edited(modifier("trade", op, most), modifier("trade", op, 1))


def test_december_ends_whatever_research_and_luck_have_been_granted():
    table = edited(modifier("tech_check"))
    table.rules = house_rules("advancement.most_rolls = 1000")
    table.world.month, table.nation.research.point_months = 12, MAX_AMOUNT
    table.play()
    assert len(table.report.tech_rolls) == 1000
    assert set(table.nation.research.levels.values()) == {MAX_TECH_LEVEL}
    assert (
        table.nation.research.point_months
        == MAX_AMOUNT - 1000 * table.rules.advancement.point_months_per_roll
    )


def test_it_improves_a_part_whose_name_is_as_long_as_can_be():
    table = Table()
    table.metacap("Benches").name = "B" * MAX_NAME
    assert any(each.type == "metacap" for each in govern(table, "scientist", 1))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("hexes/{well}/reserves/water/size", "-1", "must be 0 or more"),
        ("nations/f1/economy/scrap", "-1", "must be 0 or more"),
        ("nations/f1/forces/systems", '{"M1": 0}', "must be 1 or more"),
        ("nations/f1/counters/B", "1000000000", "from 0 to 100,000,000"),
        ("nations/f1/research/projects/0/doublings", "1000000000", "from 0 to 30"),
        ("nations/f1/research/projects/0/growth_rolls", "1000000000", "from 0 to 1,000"),
        ("nations/f1/court/people/L1/character/hours", '{"science": 1000000000}', "at most 100,000"),
        ("nations/f1/deals/T1/give/goods/iron", "1", "both sides must have the same deal"),
        ("nations/f1/deals/T1/until", "1", "both sides must have the same deal"),
        ("nations/f1/deals/T1", "", "both sides must have the same deal"),
    ],
)
def test_a_figure_that_would_stop_a_later_month_or_make_goods_is_refused(path, value, cause):
    table = Table().play("offer Blue give 50 iron for 5 wealth\nmetacap Mills systems: factory 6")
    edit = Replace(path=path.format(well=table.site_of("water")), value=value)
    with pytest.raises(EditRefusedError, match=cause):
        apply_edits(table.world, [edit], table.rules)


def test_a_debt_can_still_be_set():
    table = Table()
    edit = Replace(path="nations/f1/economy/stocks/wealth", value="-40")
    assert apply_edits(table.world, [edit], table.rules).world.nations["f1"].economy.stocks["wealth"] == -40
