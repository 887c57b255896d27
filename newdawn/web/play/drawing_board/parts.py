"""The parts that can go into a design, those that are in it, and adding and removing them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from newdawn.core import lookup
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design, MetaCap, Mount, Research
from newdawn.research.rules.stats import DesignStat, PartStat
from newdawn.web.ui.fields import IN_TURRET
from newdawn.web.ui.machines import Machine, of_part

MOST_SLOTS_DRAWN = 120
KINDS = {
    "propulsion": "Propulsion",
    "weapon": "Weapons",
    "turret": "Turrets",
    "armor": "Armour",
    "systems": "Systems",
}

Rows = list[tuple[str, str]]
"""A design's parts as its form holds them: each is a Meta-Cap's name, and whether it is in a turret."""


class Part(NamedTuple):
    metacap: MetaCap
    kind: str
    size: int
    room: int
    """The slots that it holds, if it is a turret."""
    picture: Machine


class Fitted(NamedTuple):
    name: str
    part: Part | None
    """It is None if the faction has nothing of that name."""
    in_turret: bool
    has_turret: bool
    """Whether it follows a turret, and so could be in it."""


def part_of(metacap: MetaCap, research: Research, rules: Ruleset) -> Part:
    specs = Catalogue(research, rules).appraise(Design("", "", min(rules.templates), (Mount(metacap.id),)))
    part = specs.parts[0]
    return Part(metacap, part.kind, part.size, part[PartStat.ROOM], of_part(specs, rules))


def _named(name: str, research: Research, rules: Ruleset) -> Part | None:
    metacap = lookup.find(research.metacaps, name)
    return part_of(metacap, research, rules) if metacap else None


def shelf(template: str, research: Research, rules: Ruleset) -> dict[str, list[Part]]:
    """Returns the parts that fit a template, under the name of each kind."""
    if template not in rules.templates:
        return {}
    fitting = (each for each in research.metacaps.values() if _fits(each, template, rules))
    parts = [part_of(each, research, rules) for each in sorted(fitting, key=lambda each: each.name)]
    by_kind = {title: [each for each in parts if each.kind == kind] for kind, title in KINDS.items()}
    return {title: listed for title, listed in by_kind.items() if listed}


def _fits(metacap: MetaCap, template: str, rules: Ruleset) -> bool:
    host, entry = rules.templates[template].host, rules.metacap_types[metacap.type]
    return (
        not metacap.frame_of
        and (host == "unit" or entry.kind != "propulsion")
        and template in (entry.templates or (template,))
        and all(rules.caps[key].host in (None, host) for key in metacap.caps)
    )


def fitted(rows: Rows, research: Research, rules: Ruleset) -> Iterator[Fitted]:
    has_turret = False
    for name, place in rows:
        part = _named(name, research, rules)
        yield Fitted(name, part, place == IN_TURRET, has_turret)
        if place != IN_TURRET:
            has_turret = bool(part and part.kind == "turret")


def with_part(rows: Rows, name: str, research: Research, rules: Ruleset) -> Rows:
    """Adds a part. A propulsion replaces any other, and a weapon goes into a turret with room."""
    new, parts = _named(name, research, rules), list(fitted(rows, research, rules))
    if new and new.kind == "propulsion":
        kept = (row for row, each in zip(rows, parts, strict=True) if not _is(each, "propulsion"))
        return [(name, ""), *kept]
    if new and new.kind == "weapon":
        for at, each in enumerate(parts):
            held = _held_by(at, parts)
            if each.part and each.part.room >= new.size + sum(one.part.size for one in held if one.part):
                end = at + 1 + len(held)
                return [*rows[:end], (name, IN_TURRET), *rows[end:]]
    return [*rows, (name, "")]


def without_part(rows: Rows, at: int) -> Rows:
    """Removes a part. What a turret held is left on the hull."""
    after = rows[at + 1 :]
    if rows[at][1] != IN_TURRET:
        held = next((n for n, (_, place) in enumerate(after) if place != IN_TURRET), len(after))
        after = [*((name, "") for name, _ in after[:held]), *after[held:]]
    return [*rows[:at], *after]


def _is(each: Fitted, kind: str) -> bool:
    return each.part is not None and each.part.kind == kind


def _held_by(at: int, parts: Sequence[Fitted]) -> list[Fitted]:
    return list(takewhile(lambda each: each.in_turret, parts[at + 1 :]))


def slots_of(specs: Specs) -> list[str]:
    """Returns the kind of part in each slot. A spare slot is `free`, and one too many is `over`."""
    on_hull = zip(specs.parts, specs.inputs[0].fittings, strict=True)
    used = [part.kind for part, each in on_hull if not each.in_turret for _ in range(part.size)]
    used += ["systems"] * min(specs[DesignStat.STOWAGE], MOST_SLOTS_DRAWN)
    room = specs[DesignStat.SLOTS]
    spare = min(room - len(used), MOST_SLOTS_DRAWN)
    return [*used[:room], *["over"] * len(used[room:]), *["free"] * spare][:MOST_SLOTS_DRAWN]
