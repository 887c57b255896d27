"""A nation's designs with their stats worked out."""

from collections.abc import Mapping
from functools import lru_cache

from newdawn.core.modifiers import Modifier
from newdawn.research.rules.blueprint import Blueprint, blueprint
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.specs import Specs, calculate
from newdawn.research.rules.state import Defect, Design, Research
from newdawn.research.rules.technology import technology_modifiers

_Levels = tuple[tuple[str, int], ...]


@lru_cache(maxsize=1024)
def _modifiers(levels: _Levels, rules: ResearchRules) -> tuple[Modifier, ...]:
    return tuple(technology_modifiers(dict(levels), rules))


@lru_cache(maxsize=8192)
def _specs(plan: Blueprint, levels: _Levels, rules: ResearchRules) -> Specs:
    return calculate(plan, _modifiers(levels, rules), rules)


class Catalogue:
    """Stats as their owner believes them, unless it is given the `hidden` flaws."""

    def __init__(
        self, research: Research, rules: ResearchRules, hidden: Mapping[str, tuple[Defect, ...]] | None = None
    ) -> None:
        self._research, self._rules, self._hidden = research, rules, hidden or {}
        self._levels = tuple(research.levels.items())
        self._known: dict[str, Specs] = {}

    @property
    def national_modifiers(self) -> tuple[Modifier, ...]:
        return _modifiers(self._levels, self._rules)

    def __getitem__(self, design: str) -> Specs:
        if design not in self._known:
            self._known[design] = self.appraise(self._research.designs[design])
        return self._known[design]

    def appraise(self, design: Design) -> Specs:
        """It need not be one of the nation's designs yet."""
        return _specs(blueprint(design, self._research.metacaps, self._hidden), self._levels, self._rules)
