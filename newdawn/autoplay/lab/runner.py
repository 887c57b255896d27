"""Many games, on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.autoplay.bots import player_for
from newdawn.autoplay.simulation import GameResult, play_game
from newdawn.engine.rulesets.loading import Ruleset, dump_ruleset, load_ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.worldgen.setup import Characters


@dataclass(frozen=True)
class Plan:
    """The games to simulate. The strategies move on by one seat in each game, and the seed by one."""

    seed: int
    games: int
    factions: int
    months: int
    strategies: Sequence[str]
    characters: Characters = "none"
    scenario: Callable[[int], Scenario] | None = None
    """Gives a game's scenario from its seed. With none, maps are generated."""
    difficulty: Difficulty = DEFAULT_DIFFICULTY

    def seating(self, game: int) -> list[str]:
        return [self.strategies[(seat + game) % len(self.strategies)] for seat in range(self.factions)]


def _play(ruleset: bytes, plan: Plan, game: int) -> GameResult:
    rules, seed = load_ruleset(ruleset), plan.seed + game
    scenario = plan.scenario(seed) if plan.scenario else None
    return play_game(
        rules,
        seed,
        plan.months,
        plan.seating(game),
        plan.characters,
        scenario=scenario,
        difficulty=plan.difficulty,
    )


def simulate(rules: Ruleset, plan: Plan) -> Iterator[GameResult]:
    """Plays the plan's games on all cores, and returns their results as they are ready.

    The workers start at once, before the caller can start a thread that a fork would copy.
    """
    for strategy in plan.strategies:
        player_for(strategy)
    play = partial(_play, dump_ruleset(rules), plan)
    if (cores := min(plan.games, os.cpu_count() or 1)) == 1:
        return map(play, range(plan.games))
    pool = ProcessPoolExecutor(cores)
    return _collect(pool.map(play, range(plan.games)), pool)


def _collect(results: Iterator[GameResult], pool: ProcessPoolExecutor) -> Iterator[GameResult]:
    try:
        yield from results
    finally:
        pool.shutdown(cancel_futures=True)
