"""What every trial of the lab is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from typing import Any

from newdawn.autoplay.lab.runner import Change, Plan, simulate
from newdawn.autoplay.players import STRATEGIES
from newdawn.autoplay.simulation import GameResult
from newdawn.engine.rulesets.loading import Ruleset


def _quietly(rules: Ruleset, plan: Plan) -> list[GameResult]:
    return list(simulate(rules, plan))


@dataclass(frozen=True)
class Experiment:
    rules: Ruleset
    plan: Plan
    """The games that a trial plays, unless it says otherwise."""
    tries: int
    """How many candidates each search tries."""
    run: Callable[[Ruleset, Plan], list[GameResult]] = _quietly

    def play(self, strategies: Sequence[str], **changes: Any) -> list[GameResult]:
        """Plays the plan's games between these strategies, with changes to other fields of the plan."""
        return self.run(self.rules, replace(self.plan, strategies=strategies, **changes))

    @cached_property
    def main_games(self) -> list[GameResult]:
        """The plan's games between the main strategies, which several trials read."""
        return self.play(STRATEGIES)

    def paired_scores(self, change: Change) -> list[tuple[int, int]]:
        """Plays the main games again with one seat changed. Returns its scores without and with that."""
        plan = replace(self.plan, strategies=STRATEGIES, change=change)
        pairs = zip(self.main_games, self.run(self.rules, plan), strict=True)
        return [
            (usual.factions[seat].score, changed.factions[seat].score)
            for game, (usual, changed) in enumerate(pairs)
            for seat in [plan.changed_seat(game)]
        ]

    def field(self, level: str = "") -> list[str]:
        """Returns main strategies for all the seats but one, at a level or else at the plan's."""
        names = islice(cycle(STRATEGIES), self.plan.factions - 1)
        return [f"{name}@{level}" if level else name for name in names]

    def times_fair(self, factor: float) -> float:
        """Returns a multiple of one seat's fair percent of the wins. With few seats it stops at 75."""
        return min(75, round(factor * 100 / self.plan.factions, 1))
