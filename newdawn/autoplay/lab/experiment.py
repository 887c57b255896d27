"""What every trial of the lab is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

from newdawn.autoplay.lab.runner import Plan, simulate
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

    def field(self, level: str = "") -> list[str]:
        """Returns main strategies for all the seats but one, at a level or else at the plan's."""
        names = islice(cycle(STRATEGIES), self.plan.factions - 1)
        return [f"{name}@{level}" if level else name for name in names]

    def times_fair(self, factor: float) -> float:
        """Returns a multiple of one seat's fair percent of the wins. With few seats it stops at 75."""
        return min(75, round(factor * 100 / self.plan.factions, 1))
