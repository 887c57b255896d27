"""The lab's searches must find an exploit that has been planted, and report it as orders that work."""

import pytest
from optuna import create_study, samplers

from newdawn.autoplay.chronicle import Career
from newdawn.autoplay.lab import design_search
from newdawn.autoplay.lab.arena import Arena
from newdawn.autoplay.lab.design_space import DesignSpace
from newdawn.autoplay.lab.experiment import Experiment
from newdawn.autoplay.lab.habit_search import GAMES_A_TRY, habits
from newdawn.autoplay.lab.runner import Plan
from newdawn.autoplay.simulation import GameResult, Standing
from newdawn.engine.rulesets.loading import house_rules, standard_ruleset
from tests.builders import Table

RULES = standard_ruleset()


def drawn(level, count):
    space = DesignSpace(RULES, level, list(RULES.mobility))
    study = create_study(sampler=samplers.RandomSampler(seed=level))
    return list(filter(None, (space.suggest(study.ask()) for _ in range(count))))


def test_the_space_of_designs_has_every_propulsion_and_drawback_that_its_technology_allows():
    assert len(DesignSpace(RULES, 4, list(RULES.mobility)).propulsions) == 13
    assert "legs" not in DesignSpace(RULES, 3, list(RULES.mobility)).propulsions
    research = "".join(each.orders[0] for each in drawn(4, 60))
    assert all(
        word in research for word in ("compact", "large", "fragile", "thirsty", "inaccurate", "turret")
    )


@pytest.mark.parametrize("level", [2, 4])
def test_a_design_is_reported_as_orders_that_a_faction_can_give(level):
    for prototype in drawn(level, 5):
        table, (research, design) = Table().at_tech(level), prototype.orders
        assert table.errors(research) == []
        table.play(research)
        for metacap in table.nation.research.metacaps.values():
            metacap.researched = True
        table.nation.research.projects, table.nation.research.templates = [], list(RULES.templates)
        assert table.errors(design) == []
        assert table.play(design).specs("Lab Unit").price == prototype.specs.price


def test_the_same_seed_gives_the_same_battles_and_price_decides_between_equal_designs():
    table, arena = Table(), Arena(RULES, "land")
    tank, militia = table.specs("Tank"), table.specs("Militia")
    assert arena.bouts([tank], [militia], "a") == arena.bouts([tank], [militia], "a")
    dear = Table("[templates.unit_m]\nscale = 4500").specs("Tank")
    assert [each.won for each in arena.bouts([tank], [dear], "a")] == [True] * 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rigging", "met"),
    [("", True), ('metacap_types.tracks.modifiers = [{stat = "armor", amount = 9000}]', False)],
)
def test_the_search_finds_a_design_with_no_counter_where_there_is_one(monkeypatch, rigging, met):
    monkeypatch.setattr(design_search, "ROUNDS", 1)
    finding = design_search.hardest_to_counter(house_rules(rigging), 2, "land", tries=25, seed=1)
    assert finding.met is met
    assert finding.interval[0] <= finding.value <= finding.interval[1]
    assert met or "Tracks" in finding.notes[0] or "Tank" in finding.notes[0]


def test_the_search_finds_the_habit_that_wins_and_judges_it_on_seeds_that_it_was_not_found_on():
    played = []

    def more_arms_win(rules, plan):
        [(temperament, _)] = plan.custom.values()
        seats = [Standing(name, name, 80, 50, 0, 0, Career("A1")) for name in plan.strategies]
        seats[0].score = temperament.arms_share
        winner = max(seats, key=lambda each: each.score).name
        played.append(range(plan.seed, plan.seed + plan.games))
        return [GameResult(seed, "", winner, {}, seats, {}, []) for seed in played[-1]]

    [finding] = habits(Experiment(RULES, Plan(1, 10, 6, 60, ()), 300, more_arms_win))
    assert (finding.value, finding.met) == (100, False)
    assert "arms_share" in finding.notes[0]
    assert "an ordinary one wins this percent: 0.0" in finding.notes[1]
    assert played[-2:] == [range(1, 11)] * 2
    assert min(seeds[0] for seeds in played[:-2]) == 11
    table = Table()
    table.nation.creation_points = RULES.creation.points
    assert table.errors(finding.orders[0]) == []


def test_the_search_plays_no_player_twice_on_the_same_seeds():
    tried = []

    def fewer_changes_win(rules, plan):
        [player] = plan.custom.values()
        tried.append((plan.seed, plan.games, player))
        seats = [Standing(name, name, 80, 50, 0, 0, Career("A1")) for name in plan.strategies]
        seats[0].score = 80 - len(list(player.differences(tried[0][2])))
        return [GameResult(plan.seed, "", "challenger", {}, seats, {}, [])] * plan.games

    list(habits(Experiment(RULES, Plan(1, 10, 6, 60, ()), 100, fewer_changes_win)))
    tries = [each for each in tried if each[1] == GAMES_A_TRY]
    assert len(tries) > 50
    assert [each for each in tries if tries.count(each) > 1] == []
