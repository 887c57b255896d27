import pytest
from bs4 import BeautifulSoup

from newdawn.autoplay.chronicle import Career, Sample
from newdawn.autoplay.lab import balance
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.findings import Finding
from newdawn.autoplay.lab.intervals import mean, share
from newdawn.autoplay.lab.report import render_report
from newdawn.autoplay.lab.runner import Plan
from newdawn.autoplay.lab.summary import summarise
from newdawn.autoplay.simulation import GameResult, Standing
from newdawn.engine.rulesets.loading import house_rules, standard_ruleset

RULES = standard_ruleset()


def game(built=(), **scores):
    """Each strategy starts in the hex of its place: A1, A2 and so on."""
    standings = [
        Standing(name, name, score, 50, 0, 0, Career(f"A{place}", [Sample(12, score, 0, 0, 0, 0, 0)]))
        for place, (name, score) in enumerate(scores.items(), 1)
    ]
    return GameResult(1, "", max(scores, key=scores.get), {"battles": 3}, standings, dict(built), ["build"])


GAMES = [game({"Farm": 6}, fox=30, owl=10), game(owl=50, fox=10), game(fox=20, owl=0), game(owl=0, fox=20)]


def test_a_summary_shares_out_wins_and_averages_the_rest():
    summary = summarise(GAMES, RULES)
    assert summary.wins_by_strategy == {"fox": 75, "owl": 25}
    assert summary.wins_by_start == {"A1": 75, "A2": 25}
    assert summary.curves["Score"] == {"fox": [20], "owl": [15]}
    assert (summary.built, summary.counts) == ({"Farm": 1.5}, {"battles": 3})
    assert "Tank" in summary.never_used["Stock designs"]
    assert "Farm" not in summary.never_used["Stock designs"]
    assert "build" not in summary.never_used["Orders"]


def test_a_report_sets_two_rulesets_side_by_side_and_keeps_names_as_text():
    ours = summarise(GAMES[:2], house_rules('name = "<script>"'))
    page = BeautifulSoup(render_report([ours, summarise(GAMES, RULES)], "newdawn simulate"), "html.parser")
    row = page.find("th", string="fox").parent
    assert [cell.text for cell in row.select(".figure")] == ["50.0%", "75.0%", "-25.0"]
    assert len(page.select("figure polyline")) == 6 * 2 * 2
    assert page.find("script") is None
    assert "<script>" in page.title.text


@pytest.mark.parametrize(("value", "met"), [(9.9, False), (10, True), (40, True), (40.1, False)])
def test_a_finding_is_met_within_its_bounds(value, met):
    assert Finding("Wins", value, 10, 40).met is met


def met(trial, rules):
    return [finding.met for finding in trial(Experiment(rules, Plan(1, 1, 2, 60, ()), tries=1))]


@pytest.mark.parametrize(
    ("trial", "spoiler"),
    [
        (balance.neglect, "[people]\nfed_per_food = 20"),
        (balance.mobilisation, "[support]\nover_mobilised = 0\n[treasury]\ncitizens_per_trade = 10"),
    ],
)
def test_a_trial_passes_the_standard_rules_and_fails_spoilt_ones(trial, spoiler):
    assert met(trial, RULES) == [True]
    assert met(trial, house_rules(spoiler)) == [False]


def test_intervals_agree_with_published_tables():
    # Wilson's intervals for 5 and for 0 successes in 10.
    assert share([True, False] * 5) == pytest.approx((50, 23.66, 76.34), abs=0.01)
    assert share([False] * 10) == pytest.approx((0, 0, 27.75), abs=0.01)
    # The standard deviation is the root of 2, and so the standard error is 1.
    assert mean([1, 3]) == pytest.approx((2, 0.04, 3.96), abs=0.01)


def test_the_levels_trial_seats_each_strategy_once_among_the_level_below_on_seeds_of_its_own():
    plans = []

    def run(rules, plan):
        plans.append(plan)
        winner = plan.strategies[plan.strategies[0] == "trader@hard"]
        return [game(**{winner: 1})] * plan.games

    findings = list(balance.levels(Experiment(RULES, Plan(100, 8, 6, 60, ()), 1, run)))
    assert [(each.value, each.least) for each in findings] == [(75, 40), (100, 40)]
    assert [(each.seed, each.games) for each in plans[:4]] == [(100, 2), (102, 2), (104, 2), (106, 2)]
    assert [name.partition("@")[2] for name in plans[-1].strategies] == ["normal", *["easy"] * 5]
