import pytest

from newdawn.core.dice import Dice
from newdawn.engine.month.month import resolve
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.research.rules.technology import level_cost
from tests.builders import Table, orders_from

PACE = "[advancement]\npoint_months_per_roll = 16\nlevel_costs = [6, 11, 18, 28, 42]"


@pytest.mark.parametrize(("pure", "applied", "points"), [(1, 1, 4), (2, 3, 8), (3, 3, 12), (6, 5, 20)])
def test_mathematics_multiplies_research_once(pure, applied, points):
    table = Table().at_tech(pure_mathematics=pure, applied_mathematics=applied).play()
    assert table.lines("research")["Unused"] == -points
    assert table.parts("income")["Idle Research"] == 12 * 3


def test_december_rolls_for_the_point_months_paid_and_carries_the_rest():
    table = Table(PACE).play("commit 7", months=11)
    assert table.rolls("*/tech/*") == []
    table.play()
    assert len(table.report.tech_rolls) == 84 // 16
    assert table.nation.research.point_months == 84 % 16
    assert {roll.stream for roll in table.rolls("*/tech/*")} == {"f1"}


def test_only_points_really_paid_count_and_they_come_before_projects():
    table = Table().play("commit 100\nmetacap Plate armor: armor 2")
    assert table.nation.research.point_months == 8
    assert table.nation.research.projects[0].progress == 0


def test_a_commitment_can_rise_but_not_fall_until_december_is_resolved():
    table = Table().play("commit 6", months=11)
    assert table.errors("commit 7") == []
    assert "not fall" in table.errors("commit 5")[0]
    assert table.play().errors("commit 0") == []
    assert table.play().errors("commit 0") != []


def test_successes_give_points_and_failures_none():
    table = Table(PACE).play("commit 8", months=12, dice={"*/tech/[12]": 12, "*/tech/3": 8})
    assert [sum(roll.gains.values()) for roll in table.report.tech_rolls] == [0, 0, 12, 6, 6, 6]
    # All 30 points went to Pure Mathematics, whose TL3 costs one and a half times 11, rounded up.
    assert table.nation.research.levels["pure_mathematics"] == 3
    assert table.nation.research.points == {"pure_mathematics": 30 - 17}


def test_a_focus_weights_the_draw_and_never_guarantees_it():
    table = Table(PACE, factions=1)
    table.world.month, table.nation.research.point_months = 12, 16 * 8
    orders = {"f1": orders_from("commit 0 focus microbiology")}
    years = [resolve(table.world, orders, table.rules, Dice.throwaway(str(seed))) for seed in range(60)]
    gains = [gain for year in years for roll in year.reports["f1"].tech_rolls for gain in roll.gains.items()]
    share = sum(points for key, points in gains if key == "microbiology") / sum(points for _, points in gains)
    assert share == pytest.approx(6 / 20, abs=0.07)


def test_nothing_rises_past_tl6():
    table = Table().at_tech(6).play("commit 24", months=12)
    assert set(table.nation.research.levels.values()) == {6}


def test_each_level_costs_more_than_the_last_and_mathematics_most():
    rules = Table().rules
    costs = {key: [level_cost(key, level, rules) for level in range(1, 6)] for key in rules.technology}
    assert len(costs) == 15
    assert all(each == sorted(set(each)) for each in costs.values())
    assert all(costs["pure_mathematics"] > each for key, each in costs.items() if "mathematics" not in key)


def test_a_december_brings_only_so_many_rolls_and_the_rest_carries_over():
    table = Table(f"{PACE}\nmost_rolls = 3").play("commit 7", months=12)
    assert (len(table.report.tech_rolls), table.nation.research.point_months) == (3, 84 - 3 * 16)


def test_nobody_can_finish_the_tree_in_five_years_with_any_research_and_the_best_dice():
    """Every bonus is taken to hold at once, a minister to be in the best form, and every roll a 3."""
    rules = Table().rules
    pace, start = rules.advancement, rules.opening.tech_level

    def bonus(things):
        return sum(
            max(0, each.amount) for thing in things for each in thing.modifiers if each.stat == "tech_check"
        )

    target = pace.target + bonus(rules.traits.values()) + bonus(rules.events.values())
    target += 2 * bonus(rules.leaders.posts.values())
    draws = 1 + (target - 3) // pace.margin_per_extra_draw
    rolled = 5 * pace.most_rolls * draws * pace.points
    gifts = 2 * 60 * max(sum(event.technology.values()) for event in rules.events.values())
    # It takes apart as many kinds of captured part as it may design itself.
    salvaged = rules.projects.max_metacaps * rules.salvage.most_insight
    # It is as if the founding buy had paid for every level that it could, in every subcategory.
    levels = range(start + len(rules.creation.level_prices), MAX_TECH_LEVEL)
    tree = sum(level_cost(key, level, rules) for key in rules.technology for level in levels)
    assert tree > rolled + gifts + salvaged
