"""The players that differ from a known one in a few habits, as choices for a search to make."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from optuna.trial import BaseTrial

from newdawn.autoplay.advisers.difficulty import Skill
from newdawn.autoplay.advisers.habits import searchable
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.worldgen.point_buy import Found, quote

CHANGES = 3
"""In one try. A player with every habit drawn afresh would nearly always be a bad one."""

_HABITS: dict[type, dict[str, Sequence[object]]] = {
    table: {name: values for name, values in searchable(table) if name != "governs"}
    for table in (Temperament, Skill)
}
_PURCHASES = ("trait", "technology")


class Habits(NamedTuple):
    temperament: Temperament
    skill: Skill

    def differences(self, other: "Habits") -> Iterator[str]:
        for ours, theirs in zip(self, other, strict=True):
            for name in _HABITS[type(ours)]:
                if getattr(ours, name) != getattr(theirs, name):
                    yield f"{name} {getattr(ours, name)} (not {getattr(theirs, name)})"


class HabitSpace(NamedTuple):
    base: Habits
    """With no `founding`, the scenario has fixed the point buy, and none is searched."""
    rules: Ruleset
    levels: dict[str, int]
    """Of technology, before the point buy."""

    def suggest(self, trial: BaseTrial) -> Habits:
        temperament, skill = self.base
        names = [*_HABITS[Temperament], *_HABITS[Skill]]
        for number in range(CHANGES):
            if temperament.founding and not trial.suggest_int(f"founding {number}", 0, 2):
                temperament = replace(temperament, founding=self._bought(trial, number, temperament.founding))
            elif (name := trial.suggest_categorical(f"habit {number}", names)) in _HABITS[Temperament]:
                temperament = replace(temperament, **_changed(trial, Temperament, name))
            else:
                skill = replace(skill, **_changed(trial, Skill, name))
        return Habits(temperament, skill)

    def _bought(self, trial: BaseTrial, number: int, before: Found) -> Found:
        """Returns the point buy with one more thing in it, less what must go to make it legal."""
        priced = quote(before, self.rules, self.levels)
        held = [("trait", key) for key in priced.traits]
        held += [
            ("technology", key) for key, to in priced.levels.items() for _ in range(to - self.levels[key])
        ]
        kind = trial.suggest_categorical(
            f"purchase {number}", _PURCHASES if self.rules.traits else _PURCHASES[1:]
        )
        table = self.rules.traits if kind == "trait" else self.rules.technology
        new = kind, trial.suggest_categorical(f"{kind} {number}", list(table))
        first = int(trial.suggest_float(f"gives up {number}", 0, 1) * len(held))
        held = held[first:] + held[:first]
        if kind == "trait" and new in held:
            options = [[each for each in held if each != new]]
        else:
            options = [[new, *held[dropped:]] for dropped in range(len(held) + 1)]
        buys = map(_as_order, options)
        return next((each for each in buys if not quote(each, self.rules, self.levels).faults), before)


def _as_order(items: list[tuple[str, str]]) -> Found:
    raised = [key for kind, key in items if kind == "technology"]
    traits = sorted(key for kind, key in items if kind == "trait")
    return Found(raises={key: raised.count(key) for key in sorted(raised)}, traits=tuple(traits))


def _changed(trial: BaseTrial, table: type, name: str) -> dict[str, Any]:
    values = _HABITS[table][name]
    return {name: values[trial.suggest_int(name, 0, len(values) - 1)]}
