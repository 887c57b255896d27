"""The civil structures that a nation could build, described by what they give."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from newdawn.core.modifiers import Modifier
from newdawn.economy.rules.schema import EconomyStat
from newdawn.economy.rules.works import plants
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.stats import capacities
from newdawn.factions.rules.schema import FactionStat
from newdawn.research.rules.blueprint import Blueprint, Fitting
from newdawn.research.rules.catalogue import specs_for
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import MetaCap
from newdawn.research.rules.stats import DesignStat, PartStat

_OF_DESIGNS = frozenset({*DesignStat, *PartStat})

# Only these stats change what a civil structure costs, holds or gives.
ECONOMIC_STATS = (
    DesignStat.PRODUCTIVITY,
    DesignStat.SLOTS,
    DesignStat.COST,
    DesignStat.UPKEEP,
    DesignStat.OUTPUT,
    DesignStat.STOWAGE,
)


class Output(NamedTuple):
    """Something that a structure gives its nation: a stat, and for extraction the resource."""

    stat: str
    resource: str = ""

    @classmethod
    def of(cls, modifier: Modifier) -> "Output":
        mined = modifier.stat == EconomyStat.EXTRACTION and modifier.when
        return cls(modifier.stat, modifier.when[0] if mined else "")

    @classmethod
    def mining(cls, resource: str) -> "Output":
        return cls(EconomyStat.EXTRACTION, resource)


class Option(NamedTuple):
    """A structure that could be built: a design that exists, or one that could be drawn around a part."""

    specs: Specs
    design: str | None = None
    part: MetaCap | None = None

    @property
    def blueprint(self) -> Blueprint:
        return self.specs.inputs[0]


def is_civil(specs: Specs) -> bool:
    """Returns whether a design is a structure that serves only the economy."""
    military = specs.weapons or specs[DesignStat.RUNWAY] or specs[DesignStat.INSTRUCTORS]
    return specs.template.host == "structure" and bool(specs.provides) and not military


@lru_cache(maxsize=4096)
def outputs_of(specs: Specs) -> Mapping[Output, list[Modifier]]:
    outputs: dict[Output, list[Modifier]] = {}
    for each in specs.provides:
        outputs.setdefault(Output.of(each), []).append(each)
    return outputs


@lru_cache(maxsize=16)
def outputs_by_cap(rules: Ruleset) -> Mapping[str, list[Output]]:
    """Returns what each cap gives the nation when it is built into a structure."""
    return {
        key: [Output.of(each) for each in cap.modifiers if each.stat not in _OF_DESIGNS]
        for key, cap in rules.caps.items()
        if cap.role == "positive" and cap.host != "unit"
    }


@lru_cache(maxsize=16)
def civil_caps(rules: Ruleset) -> Mapping[Output, list[str]]:
    """Returns, for each output, the caps that give it."""
    caps: dict[Output, list[str]] = {}
    for key, outputs in outputs_by_cap(rules).items():
        for output in () if rules.is_a_rivals("caps", key) else dict.fromkeys(outputs):
            caps.setdefault(output, []).append(key)
    return caps


@lru_cache(maxsize=16)
def planned_stats(rules: Ruleset) -> frozenset[str]:
    """Returns the stats of which a nation builds as much as it needs, and has no use for more."""
    named = (EconomyStat.INDUSTRY, EconomyStat.RESEARCH, EconomyStat.EXTRACTION, FactionStat.HOUSING)
    return frozenset({*named, *capacities(rules)})


@lru_cache(maxsize=16)
def drafts(rules: Ruleset) -> Mapping[Output, int]:
    """Returns the workers that a point of each output usually needs, for those that need any."""
    found = {
        **{Output(each.capacity): rules.power.draft for each in rules.power.sources.values()},
        **{Output(each.capacity): each.draft for each in rules.processes.values()},
        **{Output.mining(good): mine.draft for good, mine in rules.mines.items()},
        **{Output(flow): plant.draft for flow, plant in plants(rules).items()},
    }
    return {output: draft for output, draft in found.items() if draft}


def fitting_of(part: MetaCap) -> Fitting:
    flaws = tuple(dict.fromkeys(defect.flaw for defect in part.flaws))
    return Fitting(part.type, tuple(part.caps.items()), flaws, in_turret=False)


@lru_cache(maxsize=4096)
def draft(
    fitting: Fitting,
    templates: tuple[str, ...],
    materials: tuple[str, ...],
    technology: tuple[Modifier, ...],
    rules: Ruleset,
) -> Specs | None:
    """Returns the figures of the part in the first of these templates that can hold it, if one can."""
    allowed = rules.metacap_types[fitting.type].templates or templates
    for template in (each for each in templates if each in allowed):
        specs = specs_for(Blueprint(template, (fitting,), materials), technology, rules)
        if specs.slots_used <= specs[DesignStat.SLOTS]:
            return specs if is_civil(specs) else None
    return None


def substitutes(rules: Ruleset) -> Iterator[str]:
    """Yields the materials that any structure can use in place of a good that every design needs."""
    return (
        key
        for key, each in rules.materials.items()
        if each.replaces in rules.designs.needs and not each.fits and not rules.is_a_rivals("materials", key)
    )
