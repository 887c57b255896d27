"""What a unit or a structure looks like from outside, and the plain name that a rival gives it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from newdawn.core.wording import counted
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Contact
from newdawn.research.rules.metacaps import refinement
from newdawn.research.rules.specs import Specs

if TYPE_CHECKING:
    from newdawn.military.rules.combat.record import Belligerent

ARMS = ("weapon", "armor")
"""The kinds of part whose Refinement shows."""

_SIZES = ("t", "s", "m", "l", "xl")
_MEDIUM = 2
_UNIT_SIZES = ("tiny", "light", "medium", "heavy", "huge")
_STRUCTURE_SIZES = ("tiny", "small", "medium", "large", "huge")
_GAITS = {
    "walk": "infantry squad",
    "wheels": "wheeled {} vehicle",
    "half_track": "half-tracked {} vehicle",
    "tracks": "tracked {} vehicle",
    "hover": "{} hovercraft",
    "legs": "{} walker",
    "wings": "{} aeroplane",
    "rotors": "{} helicopter",
    "gas_bag": "{} airship",
    "rockets": "{} rocket plane",
    "propeller": "{} ship",
    "hydrofoil": "{} hydrofoil",
    "wing_in_ground": "{} sea skimmer",
}
# A ground vehicle's gait, by the least that its worst ground costs as a percentage of its best.
_BY_GOING = ((600, "wheels"), (300, "half_track"), (150, "tracks"), (0, "legs"))


class Appearance(Struct, frozen=True):
    """All that a rival can tell of a design by looking at it."""

    template: str
    propulsion: str | None
    armed: bool


class Group(NamedTuple):
    """One faction's contacts that look alike."""

    first: Contact
    units: int
    contacts: list[Contact]


def appearance_of(specs: Specs) -> Appearance:
    return Appearance(specs.inputs[0].template, specs.propulsion, bool(specs.weapons))


def refinement_seen(specs: Specs, rules: MilitaryRules) -> int:
    """Returns how modern an armed design looks. Flaws, found or not, make no difference to that."""
    best: dict[str, int] = {}
    for part in specs.parts if specs.weapons else ():
        if part.kind in ARMS and part.caps:
            best[part.kind] = max(best.get(part.kind, 0), refinement(dict(part.caps), rules))
    return sum(best.values()) // max(1, len(best))


def size_of(template: str, rules: MilitaryRules) -> int:
    """Returns a size from 0 to 4. A GM's own template has that of the standard one nearest in slots."""
    own = rules.templates[template]
    keys = [f"{own.host}_{size}" for size in _SIZES]
    if template in keys:
        return keys.index(template)
    gaps = {
        size: abs(rules.templates[key].slots - own.slots)
        for size, key in enumerate(keys)
        if key in rules.templates
    }
    return min(gaps, key=gaps.__getitem__, default=_MEDIUM)


def gait_of(propulsion: str, rules: MilitaryRules) -> str:
    """Returns the standard propulsion that moves most like this one, which may be a GM's own."""
    if propulsion in _GAITS:
        return propulsion
    tags, mobility = rules.metacap_types[propulsion].tags, rules.mobility[propulsion]
    if "flight" in tags:
        return "wings" if mobility.runway else "gas_bag" if "high" in mobility.layers else "rotors"
    if "naval" in tags:
        return "propeller"
    if any(rules.terrain[key].water for key in mobility.costs):
        return "hover"
    if "fuelled" not in tags:
        return "walk"
    going = 100 * max(mobility.costs.values()) // min(mobility.costs.values())
    return next(gait for least, gait in _BY_GOING if going >= least)


def counted_name(seen: Appearance | Contact, count: int, rules: MilitaryRules) -> str:
    """Names some of a rival's units or structures: "12 tracked medium vehicles"."""
    noun = _noun(seen, rules)
    return counted(count, noun, noun if noun.endswith("craft") else "")


def plain_name(seen: Appearance | Contact, rules: MilitaryRules, count: int = 2) -> str:
    """Names them with no number. The name is singular if `count` is 1."""
    return counted_name(seen, count, rules).partition(" ")[2]


def group_name(group: Group, rules: MilitaryRules) -> str:
    """Names a group in full: "12 tracked medium vehicles with Refinement 4"."""
    levels = group.first.refinement
    return counted_name(group.first, group.units, rules) + (f" with Refinement {levels}" if levels else "")


def formal_name(seen: Appearance, rules: MilitaryRules) -> str:
    """Names it as a battle's record does for programs, by its template and propulsion: "Unit T, Walk"."""
    gait = f", {rules.metacap_types[seen.propulsion].name}" if seen.propulsion else ""
    return rules.templates[seen.template].name + gait


def appearance_in(line: "Belligerent", rules: MilitaryRules) -> Appearance | None:
    """Returns what a belligerent looked like. An older report has only its formal name to go by."""
    if line.appearance or line.id:
        return line.appearance
    possible = (Appearance(key, each, True) for key in rules.templates for each in (None, *rules.mobility))
    return next((each for each in possible if formal_name(each, rules) == line.name), None)


def battle_name(line: "Belligerent", rules: MilitaryRules) -> str:
    """Names a belligerent: by its design if the reader may know that, and otherwise plainly."""
    seen = None if line.id else appearance_in(line, rules)
    return plain_name(seen, rules, line.units) if seen else line.name


def _noun(seen: Appearance | Contact, rules: MilitaryRules) -> str:
    size = size_of(seen.template, rules)
    if seen.propulsion is None:
        return f"{_STRUCTURE_SIZES[size]} {'fort' if seen.armed else 'building'}"
    if seen.propulsion in _GAITS:
        noun = _GAITS[seen.propulsion].format(_UNIT_SIZES[size])
    else:
        noun = f"{_UNIT_SIZES[size]} {rules.metacap_types[seen.propulsion].name} unit"
    return noun if seen.armed else f"unarmed {noun}"


def grouped(contacts: Iterable[Contact]) -> list[Group]:
    """Puts like contacts together, with units before structures."""
    alike: dict[object, list[Contact]] = {}
    for each in sorted(contacts, key=lambda each: each.propulsion is None):
        look = each.faction, each.template, each.propulsion, each.armed, each.refinement
        alike.setdefault(look, []).append(each)
    return [Group(group[0], sum(each.units for each in group), group) for group in alike.values()]
