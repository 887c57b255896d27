"""What a player is told of a roll is what the month then rolls against."""

import icepool
import pytest

from newdawn.engine.forecast.estimates import estimate
from newdawn.engine.forecast.tech_odds import year_end_odds
from tests.builders import orders_from
from tests.leaders.court import court, engage

# Six levels from nothing: three rolls for growth.
LEAP = 'metacap "Slab" armor: armor 6'


def risk(target):
    return round(100 * (3 @ (3 @ icepool.d6 > target)).probability(">", 0))


@pytest.mark.parametrize(
    ("traits", "form", "target"),
    [([], 0, 12), (["meticulous"], 0, 13), (["slapdash"], 0, 11), ([], 2, 13), (["meticulous"], 2, 13)],
)
def test_the_risk_of_a_flaw_counts_traits_and_the_minister(traits, form, target):
    table = court().at_tech(10)
    table.nation.traits = traits
    minister = engage(table, "research", form=form)

    assert estimate(*orders_from(LEAP), table.briefing(), table.rules).paces[0].flaw_chance == risk(target)

    table.play(LEAP)
    table.nation.court.people[minister.id].form = form
    (sheet,) = table.briefing().projects.values()
    assert sheet.flaw_chance == risk(target)


def test_a_forecast_gives_the_risk_of_a_flaw_with_the_nation_s_traits():
    table = court().at_tech(10)
    table.nation.traits = ["slapdash"]
    assert table.check(LEAP).forecast.projects["Slab"].flaw_chance == risk(11)


@pytest.mark.parametrize("form", [-1, 0, 2])
def test_the_odds_for_the_year_s_end_count_the_minister(form):
    table = court()
    engage(table, "research", form=form)
    assert year_end_odds(table.briefing(), [], table.rules).target.value == 11 + form
