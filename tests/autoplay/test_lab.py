import pytest
from bs4 import BeautifulSoup

from newdawn.autoplay.chronicle import Career, Sample
from newdawn.autoplay.lab import balance
from newdawn.autoplay.lab.denials import DENIALS
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.findings import Finding
from newdawn.autoplay.lab.intervals import mean, share
from newdawn.autoplay.lab.report import render_report
from newdawn.autoplay.lab.runner import Change, Plan, simulate
from newdawn.autoplay.lab.summary import summarise
from newdawn.autoplay.players import STRATEGIES
from newdawn.autoplay.simulation import GameResult, Standing
from newdawn.engine.orders.parsing import read_text, write_text
from newdawn.engine.rulesets.loading import house_rules, standard_ruleset
from tests.builders import Table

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
        (
            balance.mobilisation,
            "[support]\nover_mobilised = 0\nexhausted = 0\n[treasury]\ncitizens_per_trade = 10",
        ),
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


def test_the_changed_seat_has_every_strategy_in_every_place():
    plan = Plan(1, 24, 6, 60, STRATEGIES)
    taken = {(seat, plan.seating(each)[seat]) for each in range(24) for seat in [plan.changed_seat(each)]}
    assert len(taken) == 6 * 4


def test_a_habit_is_judged_by_the_same_seat_in_the_same_game_and_a_tie_is_no_loss():
    usual = [game(a=10, b=10), game(a=10, b=10), game(a=0, b=10), game(a=10, b=10), game(a=10, b=10)]
    changed = [game(a=9, b=99), game(a=11, b=0), game(a=0, b=0), game(a=5, b=10), game(a=99, b=9)]
    plans = []

    def run(rules, plan):
        plans.append(plan)
        return changed if plan.change else usual

    [finding] = balance.arms_race(Experiment(RULES, Plan(7, 5, 2, 60, ()), 1, run))
    assert finding.value == 60
    assert [(each.seed, each.change) for each in plans] == [(7, None), (7, Change({"frozen_after": 12}))]


def test_a_change_that_changes_nothing_gives_the_same_game_and_a_real_one_does_not():
    def digest(change):
        [played] = simulate(RULES, Plan(1, 1, 2, 2, STRATEGIES, change=change))
        return played.digest

    assert digest(None) == digest(Change()) != digest(Change({"founds": False}))


def test_the_score_trial_adds_up_the_winners_parts_and_finds_a_fallen_faction_that_scores():
    games = [game(fox=100, owl=7), game(fox=0, owl=300)]
    games[0].factions[0].score_parts = {"land": 80, "technology": 20}
    games[1].factions[1].score_parts = {"land": 70, "technology": 230}
    games[0].factions[1].fallen = True
    largest, fallen, _ = balance.score(Experiment(RULES, Plan(1, 2, 2, 60, ()), 1, lambda *_: games))
    assert (largest.value, largest.met, "technology" in largest.measure) == (62.5, False, True)
    assert (fallen.value, fallen.met) == (7, False)


WANTED = {
    "aircraft": 'metacap "Kite" wings: speed 1',
    "ships": 'metacap "Screw" propeller: speed 1',
    "trade": 'propose "Blue" trade',
    "Oil": "produce oil max",
    "secondary resources": "produce copper max",
}


@pytest.mark.parametrize("denied", WANTED)
def test_a_player_is_denied_one_thing_and_keeps_the_rest(denied):
    table, orders = Table(), read_text("\n".join(WANTED.values())).orders
    given = DENIALS[denied](lambda briefing, rules: orders, table.briefing(), table.rules)
    assert [name for name, order in zip(WANTED, orders, strict=True) if order not in given] == [denied]
    assert ("produce oil 0" in write_text(given)) == (denied == "Oil")
