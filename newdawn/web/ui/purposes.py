"""What a design is for, as a heading under which to list it."""

from collections.abc import Iterable
from typing import TypeVar

from newdawn.military.rules.schema import MilitaryRules
from newdawn.research.rules.specs import Specs
from newdawn.web.ui.machines import of_specs

T = TypeVar("T")

_WORKS = {
    "Industry and research": {"industry", "research"},
    "Food and homes": {"agriculture", "cannery", "water", "housing", "care"},
    "Power and fuel": {"generator", "renewable", "reactor", "enrichment", "refinery", "oil"},
    "Mines and timber": {"mine", "timber"},
    "Forts and bases": {"runway", "instructors", "sensors", "policing"},
}
PURPOSES = (*_WORKS, "Other structures", "Infantry", "Fighting vehicles", "Support", "Aircraft", "Ships")


def purpose_of(specs: Specs, rules: MilitaryRules) -> str:
    machine = of_specs(specs, rules)
    if machine.host == "structure":
        named = (purpose for kit in machine.kit for purpose, works in _WORKS.items() if kit in works)
        return next(named, "Forts and bases" if machine.armed else "Other structures")
    if "flight" in specs.tags:
        return "Aircraft"
    if "naval" in specs.tags:
        return "Ships"
    if machine.gait == "walk":
        return "Infantry"
    return "Fighting vehicles" if machine.armed else "Support"


def by_purpose(things: Iterable[tuple[Specs, T]], rules: MilitaryRules) -> dict[str, list[T]]:
    """Sorts things under the purposes of their designs. A purpose with nothing under it is left out."""
    found: dict[str, list[T]] = {purpose: [] for purpose in PURPOSES}
    for specs, thing in things:
        found[purpose_of(specs, rules)].append(thing)
    return {purpose: listed for purpose, listed in found.items() if listed}
