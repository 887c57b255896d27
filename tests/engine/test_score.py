from tests.builders import Table


def score(table):
    return {part.label: part.amount for part in table.briefing().outlook.score.parts}


POINTS = """
[score]
hexes = 1500
citizens = 2
support = 200
tech_levels = 2500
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
