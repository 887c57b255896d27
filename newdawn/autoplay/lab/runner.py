"""Many games, on all cores."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, SKILLS, Difficulty, Skill
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.autoplay.bots import player_for
from newdawn.autoplay.lab.denials import DENIALS
from newdawn.autoplay.players import TEMPERAMENTS, Player, player_with
from newdawn.autoplay.simulation import GameResult, play_game
from newdawn.core.storage import digest
from newdawn.engine.rulesets.loading import Ruleset, dump_ruleset, load_ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.worldgen.setup import Characters

TaskT = TypeVar("TaskT")
ResultT = TypeVar("ResultT")

_CHANGED = "changed"


@dataclass(frozen=True)
class Change:
    """How one seat's player differs from its strategy."""

    habits: Mapping[str, Any] = field(default_factory=dict)
    """New values for fields of its Temperament."""
    denied: str | None = None
    """A key of `DENIALS`."""

    def player(self, strategy: str, difficulty: Difficulty) -> Player:
        player = player_with(replace(TEMPERAMENTS[strategy], **self.habits), SKILLS[difficulty])
        return partial(DENIALS[self.denied], player) if self.denied else player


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
    custom: Mapping[str, tuple[Temperament, Skill]] = field(default_factory=dict)
    """The habits of strategies that are not built in, by name."""
    change: Change | None = None
    """It is made to one seat in each game."""

    def seating(self, game: int) -> list[str]:
        """Returns who plays in each seat. In a round of one game for each strategy, each has every seat.

        If they do not all fit in a game, later rounds are shuffled, or only neighbours would ever meet.
        """
        count, order = len(self.strategies), list(self.strategies)
        if count > self.factions and game >= count:
            order.sort(key=lambda name: digest([game // count, name]))
        return [order[(seat + game) % count] for seat in range(self.factions)]

    def changed_seat(self, game: int) -> int:
        """Returns a seat that stays the same until it has had every strategy."""
        return game // len(self.strategies) % self.factions


def _play(ruleset: bytes, plan: Plan, game: int) -> GameResult:
    rules, seed = load_ruleset(ruleset), plan.seed + game
    scenario = plan.scenario(seed) if plan.scenario else None
    seating = plan.seating(game)
    custom = {name: player_with(*habits) for name, habits in plan.custom.items()}
    if plan.change:
        seat = plan.changed_seat(game)
        custom[_CHANGED] = plan.change.player(seating[seat], plan.difficulty)
        seating[seat] = _CHANGED
    return play_game(
        rules,
        seed,
        plan.months,
        seating,
        plan.characters,
        scenario=scenario,
        difficulty=plan.difficulty,
        custom=custom,
    )


def simulate(rules: Ruleset, plan: Plan) -> Iterator[GameResult]:
    """Plays the plan's games, and returns their results as they are ready."""
    for strategy in plan.strategies:
        if strategy not in plan.custom:
            player_for(strategy)
    return on_all_cores(partial(_play, dump_ruleset(rules), plan), range(plan.games))


def on_all_cores(work: Callable[[TaskT], ResultT], tasks: Sequence[TaskT]) -> Iterator[ResultT]:
    """Does the tasks in other processes, and returns their results in order.

    The workers start at once, before the caller can start a thread that a fork would copy.
    """
    if (cores := min(len(tasks), os.cpu_count() or 1)) == 1:
        return map(work, tasks)
    pool = ProcessPoolExecutor(cores)
    return _collect(pool.map(work, tasks), pool)


def _collect(results: Iterator[ResultT], pool: ProcessPoolExecutor) -> Iterator[ResultT]:
    try:
        yield from results
    finally:
        pool.shutdown(cancel_futures=True)
