from dataclasses import replace

import pytest

from newdawn.autoplay.advisers.difficulty import SKILLS
from newdawn.autoplay.players import PLAYERS, STRATEGIES
from newdawn.autoplay.simulation import play_game
from newdawn.core.syntax import write_order
from newdawn.engine.month.month import resolve
from newdawn.engine.rulesets.loading import standard_ruleset
from tests.builders import LoadedDice, Table
from tests.invariants import inconsistencies


def advice(table, strategy, faction="f1"):
    orders = PLAYERS[strategy](table.briefing(faction), table.rules, SKILLS["hard"])
    return [write_order(order) for order in orders]


def govern(table, strategy, months):
    """Returns the types of the orders that it gave."""
    given = set()
    for _ in range(months):
        orders = PLAYERS[strategy](table.briefing(), table.rules)
        given.update(order.type for order in orders)
        table.outcome = resolve(table.world, {"f1": orders}, table.rules, LoadedDice())
        table.world = table.outcome.world
    return given


def audited_game(seed, months, strategies, characters):
    rules = standard_ruleset()

    def audit(outcome):
        assert list(inconsistencies(outcome.world, rules)) == []

    return play_game(rules, seed, months, strategies, characters, watch=audit)


@pytest.fixture(scope="module")
def evening():
    return audited_game(1, 48, [*STRATEGIES, "conqueror", "trader"], "none")


@pytest.mark.parametrize(
    "order",
    ["found", "build", "move", "prospect", "metacap", "design", "train", "commit", "offer", "accept", "spy"],
)
def test_the_strategies_use_the_whole_game(evening, order):
    assert order in evening.used


@pytest.mark.parametrize("count", ["battles", "salvages", "trades", "tech_rolls"])
def test_an_evening_is_eventful(evening, count):
    assert evening.counts[count] > 0


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_left_in_peace_a_strategy_grows_and_stays_solvent(strategy):
    table = Table()
    before = table.briefing()
    govern(table, strategy, 18)
    assert table.briefing().outlook.industry.value > before.outlook.industry.value
    assert len(table.nation.territory) > len(before.nation.territory)
    assert table.nation.citizens > before.nation.citizens
    assert table.stocks["wealth"] > -before.outlook.credit_limit.value


def test_a_caretaker_keeps_house_and_its_word():
    table = Table().play("propose Blue trade", f2="propose Red trade")
    table.raze("Farm").play(f2="offer Red give 500 wealth for 1 iron", f3="war Red")
    given = govern(table, "caretaker", 18)
    assert any(work.key == "food" and work.made >= 100 for work in table.report.works)
    assert table.nation.relation("f2").trade
    assert given.isdisjoint({"give", "war", "strike", "renounce", "offer", "accept", "agitate", "sabotage"})


def test_a_beaten_conqueror_sues_for_peace():
    table = Table().play("war Blue")
    table.nation.support = 20
    assert 'propose "f2" peace' in advice(table, "conqueror")


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("give 200 wealth for 10 iron", "accept"),
        ("give 5 wealth for 10 iron", "withdraw"),
        ("give 300 wealth for 290 food", "withdraw"),
        ("give 100 water for 100 wealth", "withdraw"),
        ("give 31 wealth for 10 iron months 24", "withdraw"),
    ],
)
def test_a_trader_takes_only_a_deal_that_pays(offer, answer):
    table = Table().play(f2=f"offer Red {offer}")
    assert f"{answer} T1" in advice(table, "trader")


def test_a_known_flaw_is_researched_out():
    table = Table().hide("Workshops", "toxic_leak").play(dice={"*/accident/*": 18})
    (project,) = (line for line in advice(table, "builder") if "from M1 " in line)
    assert "fix toxic leak" in project


def test_the_hasty_pay_for_every_doubling_that_saves_a_month_and_no_other():
    table = Table()
    orders = PLAYERS["hasty"](
        table.briefing(), table.rules, replace(SKILLS["normal"], diligence=100, projects=4)
    )
    projects = [order for order in orders if order.type == "metacap"]
    for order in projects:
        work = order.project(table.nation.research, table.rules).work
        assert order.doublings == {1: 0, 2: 1}.get(work, 2)
    assert any(order.doublings for order in projects)


def test_advice_is_the_same_whatever_is_hidden():
    assert advice(Table(), "scientist") == advice(Table().hide("Benches", "toxic_leak"), "scientist")


def test_random_play_breaks_no_invariant():
    assert len(audited_game(7, 40, ["random"] * 4, "reflex").used) > 20
