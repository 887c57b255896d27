"""What each material would do to a design, found by working the design out with it and without it."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.metacaps import missing_technology
from newdawn.research.rules.state import Design, Research
from newdawn.research.rules.waste import material_helps
from newdawn.web.ui.stats import Shown


class Change(NamedTuple):
    label: str
    before: Decimal
    after: Decimal


class Effect(NamedTuple):
    changes: list[Change]
    obstacle: str = ""
    """Why the design cannot have the material."""


def effect_of(
    key: str,
    design: Design,
    research: Research,
    rules: Ruleset,
    figures: Callable[[Design], dict[str, Shown]],
) -> Effect:
    """Returns the change that a material makes to each of a design's `figures`."""
    if lacking := list(missing_technology(rules.materials[key], research.levels, rules)):
        return Effect([], " ".join(lacking))
    others = tuple(each for each in design.materials if each != key)
    without, having = (replace(design, materials=each) for each in (others, tuple(sorted({*others, key}))))
    catalogue = Catalogue(research, rules)
    if not material_helps(catalogue.appraise(having).inputs[0], key, catalogue.national_modifiers, rules):
        return Effect([], "It would do nothing for this design.")
    return Effect(list(_changes(figures(without), figures(having))))


def _changes(before: dict[str, Shown], after: dict[str, Shown]) -> Iterator[Change]:
    for label in before | after:
        change = Change(label, before.get(label, Shown()).value, after.get(label, Shown()).value)
        if change.before != change.after:
            yield change
