"""What there is to draw of a design. Each piece is chosen by what the part does, so a GM's own have one."""

from hashlib import sha256
from typing import NamedTuple

from newdawn.economy.rules.schema import EconomyStat
from newdawn.military.rules.appearance import Appearance, gait_of, size_of
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Contact
from newdawn.research.rules.specs import PartSpecs, Specs
from newdawn.research.rules.stats import DesignStat, PartStat
from newdawn.web.ui.machines.pieces import PIECES

_KIT = {
    DesignStat.DEPTH: "diving",
    DesignStat.RUNWAY: "runway",
    DesignStat.TRANSPORT: "cargo",
    DesignStat.SIGHT: "sensors",
    DesignStat.DETECTION: "sensors",
    DesignStat.INSTRUCTORS: "instructors",
}
_HEAVIEST = 3


class Weapon(NamedTuple):
    kind: str
    weight: int = 1
    """From 0 to 3."""


class Mounting(NamedTuple):
    """A turret with the weapons that it holds, or one weapon in the open."""

    weapons: tuple[Weapon, ...]
    turret: bool = False


class Machine(NamedTuple):
    host: str
    """It is `unit` or `structure`, or `part` for one Meta-Cap by itself."""
    size: int
    gait: str | None
    """It is None for a structure, and for a unit that has no propulsion yet."""
    mountings: tuple[Mounting, ...] = ()
    armour: int = 0
    """From 0 to 3."""
    kit: tuple[str, ...] = ()
    """What else it does, such as `cargo` or `housing`."""

    @property
    def armed(self) -> bool:
        return any(each.weapons for each in self.mountings)

    @property
    def id(self) -> str:
        return f"machine-{sha256(repr(self).encode()).hexdigest()[:10]}"


def of_appearance(seen: Appearance | Contact, rules: MilitaryRules) -> Machine:
    """Returns a machine as a rival sees it: its hull, and a plain gun if it is armed."""
    return Machine(
        rules.templates[seen.template].host,
        size_of(seen.template, rules),
        seen.propulsion and gait_of(seen.propulsion, rules),
        (Mounting((Weapon("unknown"),)),) if seen.armed else (),
    )


def of_specs(specs: Specs, rules: MilitaryRules) -> Machine:
    """Returns a machine as its owner knows it."""
    plan = specs.inputs[0]
    plating = sum(part.size for part in specs.parts if part.kind == "armor")
    return Machine(
        specs.template.host,
        size_of(plan.template, rules),
        specs.propulsion and gait_of(specs.propulsion, rules),
        _mountings(specs, rules),
        min(plating.bit_length(), _HEAVIEST),
        tuple(dict.fromkeys([*_works(specs), *(kit for stat, kit in _KIT.items() if specs[stat] > 0)])),
    )


def of_part(specs: Specs, rules: MilitaryRules) -> Machine:
    """Returns the picture of a Meta-Cap, given a design that has nothing else."""
    machine = of_specs(specs, rules)
    return machine._replace(host="unit" if machine.gait else "part", size=2)


def _mountings(specs: Specs, rules: MilitaryRules) -> tuple[Mounting, ...]:
    """Turrets come first and then the heaviest weapons, since the first has the best place."""
    found: list[Mounting] = []
    in_turret = False
    for part, fitting in zip(specs.parts, specs.inputs[0].fittings, strict=True):
        # A draft may put a weapon in something that is no turret.
        in_turret = part.kind == "turret" or (in_turret and fitting.in_turret)
        if part.kind == "turret":
            found.append(Mounting((), turret=True))
        elif part.kind == "weapon":
            held = found.pop().weapons if in_turret else ()
            found.append(Mounting((*held, _weapon(part, rules)), in_turret))
    return tuple(sorted(found, key=lambda each: (not each.turret, -sum(one.weight for one in each.weapons))))


def _weapon(part: PartSpecs, rules: MilitaryRules) -> Weapon:
    usual = rules.designs.part_bases
    kinds = {
        "warhead": any(rules.is_warhead(cap) for cap, _ in part.caps),
        "torpedo": part[PartStat.REACH_UNDER] > 0,
        "beam": "energy" in part.tags,
        "rockets": "explosive" in part.tags,
        "flak": part[PartStat.ANTI_AIR] > 0,
        "howitzer": part[PartStat.RANGE] >= 2 * usual.get(PartStat.RANGE, 0) > 0,
        "cannon": 2 * part[PartStat.DAMAGE] > 3 * usual.get(PartStat.DAMAGE, 0),
    }
    kind = next((kind for kind, fits in kinds.items() if fits), "machine_gun")
    return Weapon(kind, min(part.size // 3, _HEAVIEST))


def _works(specs: Specs) -> list[str]:
    """Returns the building for each thing that it gives its nation."""
    works = []
    for each in specs.provides:
        if each.stat == EconomyStat.EXTRACTION:
            works.append(next((good for good in each.when if good in PIECES.buildings), "mine"))
        elif each.stat in PIECES.buildings:
            works.append(str(each.stat))
    return works
