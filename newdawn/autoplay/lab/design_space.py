"""The fighting units that are legal at one level of technology, as choices for a search to make."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from optuna.trial import BaseTrial

from newdawn.core.orders import Order
from newdawn.core.shares import pro_rata
from newdawn.core.totals import ceil_div
from newdawn.engine.orders.parsing import write_text
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.research.rules import metacaps
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import DrawUp, Placement
from newdawn.research.rules.project_orders import ResearchMetaCap, ResearchTemplate
from newdawn.research.rules.schema import Fitment
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design, MetaCap
from newdawn.research.rules.stats import DesignStat, PartStat
from newdawn.research.rules.waste import wasted_in_metacap

# A cap that changes none of these would only take up room in a battle.
_FIGHTING_STATS = {
    *(set(PartStat) - {PartStat.ROOM}),
    *(DesignStat.ARMOR, DesignStat.HEALTH, DesignStat.PROFILE, DesignStat.MANEUVER, DesignStat.SPEED),
    *(DesignStat.DETECTION, DesignStat.DEPTH),
}
CHIEF_CHOICES = ("weapon", "propulsion", "size", "levels")
"""How the names of the choices that matter to every design begin."""
_NONE = "none"
# Ordered, and not a set of names, so that the search learns which way is better. Half are 0.
_WEIGHTS = (-3, 4)
# A design that fits and is still refused is tried with up to this many levels fewer.
_RETRIES = 3


class Prototype(NamedTuple):
    description: str
    specs: Specs
    orders: tuple[str, ...] = ()
    """The research, and then the design. A stock design needs neither."""
    choices: tuple[tuple[str, object], ...] = ()
    """What the search chose. A stock design has none."""


class _Part(NamedTuple):
    """A Meta-Cap whose size is not yet settled."""

    type: str
    weights: dict[str, int]
    """How it shares its levels among its positive caps."""
    extras: dict[str, int]
    """Compact and a drawback, each in percent of the most that is allowed."""


class _Draft(NamedTuple):
    template: str
    parts: list[_Part]
    """The weapon first."""
    weapons: int
    turret: str | None
    materials: tuple[str, ...]


class DesignSpace:
    def __init__(self, rules: Ruleset, level: int, propulsions: Sequence[str]) -> None:
        self.rules, self.level = rules, level
        opening = new_world(rules, 0, faction_names(1)).nations["f1"].research
        self._research = replace(opening, levels=dict.fromkeys(rules.technology, level))
        self.propulsions = [key for key in self._types("propulsion") if key in propulsions]
        catalogue = Catalogue(self._research, rules)
        self._slots = {
            key: catalogue.appraise(Design("", "", key, ()))[DesignStat.SLOTS] for key in rules.templates
        }

    def stock(self) -> list[Prototype]:
        """Returns the opening designs that are armed, and have one of the propulsions."""
        catalogue = Catalogue(self._research, self.rules)
        designs = (Prototype(each.name, catalogue[key]) for key, each in self._research.designs.items())
        return [each for each in designs if each.specs.weapons and each.specs.propulsion in self.propulsions]

    def suggest(self, trial: BaseTrial) -> Prototype | None:
        """Returns the design that the trial chooses, shrunk until it is legal, or None if it never is."""
        draft = self._draft(trial)
        slots = self.rules.templates[draft.template].slots
        # Compact and a turret let a unit hold more levels than it has slots.
        fewest, most = 0, slots * trial.suggest_int("levels", 50, 300, step=25) // 100
        while fewest <= most:
            levels = (fewest + most) // 2
            if self._fits(draft, levels):
                fewest = levels + 1
            else:
                most = levels - 1
        for levels in range(most, max(-1, most - _RETRIES), -1):
            if found := self._built(draft, levels):
                return found._replace(choices=tuple(trial.params.items()))
        return None

    def _fits(self, draft: _Draft, levels: int) -> bool:
        """Returns whether the parts are within the slots. It is far quicker than checking the design."""
        weapon, *others = (
            metacaps.measure(each.type, each.caps, self.rules).size for each in self._parts(draft, levels)
        )
        return sum(others) + weapon * draft.weapons * (not draft.turret) <= self._slots[draft.template]

    def _known(self, fitment: Fitment) -> bool:
        return all(level <= self.level for level in fitment.requires.values())

    def _types(self, kind: str) -> list[str]:
        return [
            key for key, each in self.rules.metacap_types.items() if each.kind == kind and self._known(each)
        ]

    def _caps(self, metacap_type: str, *roles: str) -> list[str]:
        tags = metacaps.type_tags(metacap_type, self.rules)
        return [
            key
            for key, cap in self.rules.caps.items()
            if cap.role in roles and tags.intersection(cap.fits) and cap.host != "structure"
            if self._known(cap) and not self.rules.is_warhead(key)
        ]

    def _draft(self, trial: BaseTrial) -> _Draft:
        rules = self.rules
        units = [key for key, each in rules.templates.items() if each.host == "unit"]
        propulsion, template = _choose(trial, "propulsion", self.propulsions), _choose(trial, "size", units)
        fitting = rules.metacap_types[propulsion].templates or units
        types = [_choose(trial, "weapon", self._types("weapon")), propulsion]
        types += [
            _choose(trial, kind, found) for kind in ("armor", "systems") if (found := self._types(kind))
        ]
        turret = _choose(trial, "turret", [_NONE, *self._types("turret")])
        materials = [key for key, each in rules.materials.items() if self._known(each)]
        material = _choose(trial, "material", [_NONE, *materials])
        return _Draft(
            template if template in fitting else fitting[0],
            [self._part(trial, each) for each in types],
            trial.suggest_int("weapons", 1, 3),
            None if turret == _NONE else turret,
            () if material == _NONE else (material,),
        )

    def _part(self, trial: BaseTrial, metacap_type: str) -> _Part:
        rules, kind = self.rules, self.rules.metacap_types[metacap_type].kind
        weights = {
            key: max(0, trial.suggest_int(f"{kind} {key}", *_WEIGHTS))
            for key in self._caps(metacap_type, "positive")
            if any(each.stat in _FIGHTING_STATS for each in rules.caps[key].modifiers)
        }
        extras = {}
        for name, roles in (("compact", ["compact"]), ("drawback", ["large", "drawback"])):
            # A parameter's choices cannot vary, so a drawback that does not fit this type means none.
            key = _choose(
                trial, f"{kind} {name}", [_NONE, *(k for k, c in rules.caps.items() if c.role in roles)]
            )
            if key in self._caps(metacap_type, *roles):
                extras[key] = trial.suggest_int(f"{kind} {name} share", 25, 100, step=25)
        return _Part(metacap_type, weights, extras)

    def _built(self, draft: _Draft, levels: int) -> Prototype | None:
        rules = self.rules
        parts = list(self._parts(draft, levels))
        if any(any(metacaps.illegalities(each.type, each.caps, rules)) for each in parts):
            return None
        research = replace(
            self._research, metacaps={each.id: each for each in parts}, templates=[draft.template]
        )
        weapon, *others = parts
        guns = (weapon.name,) * draft.weapons
        mounts = [Placement(metacap=each.name, holds=guns * (each.type == draft.turret)) for each in others]
        mounts += [] if draft.turret else [Placement(metacap=name) for name in guns]
        order = DrawUp(
            name="Lab Unit", template=draft.template, parts=tuple(mounts), materials=draft.materials
        )
        if any(order.faults(research, rules)):
            # A material that does not suit the rest is no reason to waste a try.
            order = order.model_copy(update={"materials": ()})
            if not draft.materials or any(order.faults(research, rules)):
                return None
        specs = Catalogue(research, rules).appraise(order.drawn("", research))
        projects: list[Order] = [
            ResearchMetaCap(name=each.name, metacap_type=each.type, caps=each.caps) for each in parts
        ]
        if draft.template not in self._research.templates:
            projects.append(ResearchTemplate(template=draft.template))
        words = [rules.templates[draft.template].name, rules.metacap_types[draft.parts[1].type].name]
        words.append(f"{draft.weapons} × {rules.metacap_types[weapon.type].name}")
        return Prototype(", ".join(words), specs, (write_text(projects), write_text([order])))

    def _parts(self, draft: _Draft, levels: int) -> Iterator[MetaCap]:
        rules = self.rules
        claims = {
            f"{index} {key}": weight * levels
            for index, part in enumerate(draft.parts)
            for key, weight in part.weights.items()
        }
        shares, carried = pro_rata(levels, claims), 0
        for index, part in enumerate(draft.parts):
            copies = 1 if index else draft.weapons
            wanted = {
                key: min(shares[f"{index} {key}"] // copies, rules.caps[key].max_level)
                for key in part.weights
            }
            caps = self._without_waste(part.type, {key: level for key, level in wanted.items() if level})
            allowed = ceil_div(sum(caps.values()), 2)
            for key, percent in part.extras.items():
                if level := min(allowed * percent // 100, rules.caps[key].max_level):
                    caps = self._without_waste(part.type, caps | {key: level})
            carried = carried or copies * metacaps.measure(part.type, caps, rules).size
            if caps or rules.metacap_types[part.type].kind in ("weapon", "propulsion"):
                yield self._metacap(part.type, caps)
        if draft.turret:
            yield self._metacap(draft.turret, self._room(draft.turret, carried))

    def _without_waste(self, metacap_type: str, caps: dict[str, int]) -> dict[str, int]:
        """Returns the caps less the last, for as long as one of them would be refused as useless."""
        while _is_wasteful(metacap_type, tuple(caps.items()), self.rules):
            caps.popitem()
        return caps

    def _room(self, turret: str, slots: int) -> dict[str, int]:
        """Returns the cap that makes a turret hold this many slots."""
        for key in self._caps(turret, "positive"):
            if room := sum(
                each.amount for each in self.rules.caps[key].modifiers if each.stat == PartStat.ROOM
            ):
                return {key: max(1, ceil_div(slots, room))}
        return {}

    def _metacap(self, metacap_type: str, caps: dict[str, int]) -> MetaCap:
        name = f"Lab {self.rules.metacap_types[metacap_type].kind.title()}"
        return MetaCap(name, name, metacap_type, dict(sorted(caps.items())), researched=True)


@lru_cache(maxsize=8192)
def _is_wasteful(metacap_type: str, caps: tuple[tuple[str, int], ...], rules: Ruleset) -> bool:
    return any(each.severity == "error" for each in wasted_in_metacap(metacap_type, dict(caps), rules))


def _choose(trial: BaseTrial, name: str, choices: Sequence[str]) -> str:
    return trial.suggest_categorical(name, choices)
