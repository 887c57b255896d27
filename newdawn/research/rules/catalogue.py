"""A nation's designs with their stats worked out."""

from collections.abc import Mapping
from functools import lru_cache

from newdawn.core.modifiers import Modifier
from newdawn.research.rules.blueprint import Blueprint, Outline, blueprint, outline
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.specs import Specs, bearing_on, calculate
from newdawn.research.rules.state import Defect, Design, Research
from newdawn.research.rules.technology import technology_modifiers

_Levels = tuple[tuple[str, int], ...]

_SHELF_SIZE = 2048


@lru_cache(maxsize=8192)
def _specs(plan: Blueprint, modifiers: tuple[Modifier, ...], rules: ResearchRules) -> Specs:
    return calculate(plan, modifiers, rules)


@lru_cache(maxsize=512)
def _shelf(levels: _Levels, rules: ResearchRules) -> tuple[tuple[Modifier, ...], dict[Outline, Specs]]:
    """A state of technology's modifiers, and the designs that have been worked out under them."""
    return tuple(technology_modifiers(dict(levels), rules)), {}


class Catalogue:
    """Stats as their owner believes them, unless it is given the `hidden` flaws."""

    def __init__(
        self, research: Research, rules: ResearchRules, hidden: Mapping[str, tuple[Defect, ...]] | None = None
    ) -> None:
        self._research, self._rules, self._hidden = research, rules, hidden or {}
        self.national_modifiers, self._shelved = _shelf(tuple(research.levels.items()), rules)
        self._known: dict[str, Specs] = {}

    def __getitem__(self, design: str) -> Specs:
        if (specs := self._known.get(design)) is None:
            specs = self._known[design] = self.appraise(self._research.designs[design])
        return specs

    def appraise(self, design: Design) -> Specs:
        """It need not be one of the nation's designs yet."""
        key = outline(design, self._research.metacaps, self._hidden)
        if (specs := self._shelved.get(key)) is None:
            if len(self._shelved) >= _SHELF_SIZE:
                self._shelved.clear()
            plan = blueprint(design, self._research.metacaps, self._hidden)
            modifiers = bearing_on(plan, self.national_modifiers, self._rules)
            specs = self._shelved[key] = _specs(plan, modifiers, self._rules)
        return specs
