import pytest

from tests.builders import Table


def score(table):
    return {part.label: part.amount for part in table.briefing().outlook.score.parts}


POINTS = """
[score]
hexes = 1500
citizens = 2
support = 200
tech_levels = 2500
free_tech_level = 1
structures = 50
wealth = 10
"""


def test_the_score_is_itemised_by_the_rulesets_points():
    parts = score(Table(POINTS))
    expected = {"Land": 7 * 15, "Citizens": 200, "Domestic Support": 110, "Technology": 15 * 25, "Wealth": 40}
    assert expected.items() <= parts.items()
    assert score(Table(POINTS).erect("Farm").erect("Farm"))["Structures"] == parts["Structures"] + 21


def test_debt_counts_against_the_score():
    table = Table(POINTS)
    table.stocks["wealth"] = -500
    assert score(table)["Wealth"] == -50


@pytest.mark.parametrize(("per", "points"), [(10_000, 2 * 80 * 3 // 2), (0, 2 * 80)])
def test_support_scores_by_the_number_who_give_it(per, points):
    table = Table(f"{POINTS}support_per_citizens = {per}")
    table.nation.citizens, table.nation.support = 15_000, 80
    assert score(table)["Domestic Support"] == points


def test_the_levels_that_everybody_starts_with_score_nothing():
    table = Table("[score]\ntech_levels = 2500")
    table.nation.research.levels["microbiology"] += 2
    assert score(table)["Technology"] == 2 * 25


@pytest.mark.parametrize(("rule", "scores"), [("", False), ("[score]\nneeds_land = false", True)])
def test_a_faction_with_no_land_scores_nothing(rule, scores):
    table = Table(rule).at_tech(4)
    table.nation.territory = []
    assert bool(table.briefing().outlook.score.value) == scores


def test_output_scores_as_an_average_of_the_last_months():
    table = Table(f"{POINTS}output = 600\noutput_months = 2")
    # Three factories of 12 Industry and two labs of 8 Research all have workers.
    table.play()
    assert score(table)["Output"] == 6 * 52
    table.raze("Laboratory")
    table.play()
    assert score(table)["Output"] == 6 * (52 + 36) // 2
    table.play()
    assert score(table)["Output"] == 6 * 36


def test_works_with_no_workers_add_nothing_to_output():
    table = Table(f"{POINTS}output = 600")
    for _ in range(20):
        table.erect("Factory", table.nation.territory[-1])
    table.play()
    # A point needs 35 workers, and 60% of 10,000 citizens work.
    assert table.work("industry").capacity == 23 * 12
    assert 0 < score(table)["Output"] <= 6 * 6000 // 35


def test_a_ruleset_that_gives_output_no_points_keeps_no_record_of_it():
    table = Table(f"{POINTS}output = 0")
    table.play()
    assert ("Output" in score(table), table.nation.economy.outputs) == (False, ())
