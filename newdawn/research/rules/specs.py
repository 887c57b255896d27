"""Template, then Meta-Caps, then final statistics."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from newdawn.core.goods import FUEL, INDUSTRY, Bill, multiplied, summed
from newdawn.core.modifiers import Effects, Modifier
from newdawn.core.totals import NOTHING, Total, ceil_div, scaled
from newdawn.research.rules.blueprint import Blueprint, Fitting
from newdawn.research.rules.metacaps import measure, refinement, tags_of, type_tags
from newdawn.research.rules.schema import Fitment, Flaw, Material, ResearchRules, Template
from newdawn.research.rules.stats import STAFFED, USUAL, DesignStat, PartStat

# Upkeep is reckoned in these parts of a good, and rounded up only for a whole batch or nation.
UPKEEP_SCALE = 1000

_OUTPUT = DesignStat.OUTPUT
# However many flaws and drawbacks a structure has, enough workers can run it.
_LEAST_PRODUCTIVITY = 10
_DESIGN_STATS = tuple(stat.value for stat in DesignStat)
_PART_STATS = tuple(stat.value for stat in PartStat)
_OWN_STATS = frozenset(_DESIGN_STATS + _PART_STATS)


class _Stats(dict[str, int]):
    """Indexed by stat, it gives the value of that total. The rules ask so often that a method is too slow."""

    totals: Mapping[str, Total]

    # One object stands for one design, so caches can key on it.
    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __post_init__(self) -> None:
        self.update({stat: total.value for stat, total in self.totals.items()})


@dataclass(frozen=True, eq=False)
class PartSpecs(_Stats):
    type: str
    caps: tuple[tuple[str, int], ...]
    flaws: tuple[str, ...]
    kind: str
    size: int
    tags: frozenset[str]
    totals: Mapping[str, Total]


@dataclass(frozen=True, eq=False)
class Specs(_Stats):
    template: Template
    tags: frozenset[str]
    totals: Mapping[str, Total]
    parts: tuple[PartSpecs, ...]
    slots_used: int
    provides: tuple[Modifier, ...]
    """What one structure in good repair gives its nation."""
    price: Bill
    upkeep: Bill
    inputs: tuple[Blueprint, tuple[Modifier, ...]]
    """What these figures were worked out from. Compare this to tell whether two designs are alike."""

    @cached_property
    def gives(self) -> frozenset[str]:
        return frozenset(each.stat for each in self.provides)

    @cached_property
    def weapons(self) -> tuple[PartSpecs, ...]:
        return tuple(part for part in self.parts if part.kind == "weapon")

    @cached_property
    def propulsion(self) -> str | None:
        """The type of the design's propulsion, or None for a structure."""
        return next((part.type for part in self.parts if part.kind == "propulsion"), None)

    @cached_property
    def gait(self) -> tuple[str | None, int, int]:
        """All that decides how it moves."""
        return self.propulsion, self[DesignStat.SPEED], self[DesignStat.ENDURANCE]

    @cached_property
    def holds_ground(self) -> bool:
        return "ground" in self.tags and bool(self.weapons)


def bearing_on(plan: Blueprint, national: Sequence[Modifier], rules: ResearchRules) -> tuple[Modifier, ...]:
    """The few of a nation's modifiers that can change this design."""
    tags = {rules.templates[plan.template].host, plan.template}
    tags.update(*(tags_of(each.type, dict(each.caps), rules) for each in plan.fittings))
    return tuple(each for each in national if each.stat in _OWN_STATS and each.holds(tags))


def calculate(plan: Blueprint, national: Sequence[Modifier], rules: ResearchRules) -> Specs:
    template = rules.templates[plan.template]
    materials = [rules.materials[key] for key in plan.materials]
    shared = [
        *national,
        *(each.times(1, item.name) for item in materials for each in item.modifiers if each.stat != _OUTPUT),
    ]
    own = [list(_modifiers(plan, index, rules)) for index in range(len(plan.fittings))]
    parts = tuple(_part(each, [*mine, *shared], rules) for each, mine in zip(plan.fittings, own, strict=True))
    tags = frozenset({template.host, plan.template}.union(*(part.tags for part in parts)))
    modifiers = [modifier for mine in own for modifier in mine]
    totals = _totals(plan, parts, Effects([*modifiers, *shared]), tags, rules)
    industry = ceil_div(totals[DesignStat.COST].value * template.scale, 100)
    return Specs(
        template,
        tags,
        totals,
        parts,
        slots_used=totals[DesignStat.STOWAGE].value
        + sum(part.size for part, each in zip(parts, plan.fittings, strict=True) if not each.in_turret),
        provides=tuple(_provides(plan, totals[_OUTPUT].value, tags, rules)),
        price={INDUSTRY: industry, **_materials(plan, industry, rules)},
        upkeep=_upkeep(template, totals, industry, rules),
        inputs=(plan, tuple(national)),
    )


def _counted_caps(plan: Blueprint, index: int, rules: ResearchRules) -> Iterator[tuple[str, int]]:
    """Outside weapons and turrets, which each stand alone, a positive cap counts once, at its best."""

    def stands_alone(fitting: Fitting) -> bool:
        return rules.metacap_types[fitting.type].kind in ("weapon", "turret")

    fitting = plan.fittings[index]
    if not fitting.caps or stands_alone(fitting):
        yield from fitting.caps
        return
    pooled = [{} if stands_alone(each) else dict(each.caps) for each in plan.fittings]
    for key, level in fitting.caps:
        levels = [caps.get(key, 0) for caps in pooled]
        if rules.caps[key].role != "positive" or levels.index(max(levels)) == index:
            yield key, level


def _sources(plan: Blueprint, index: int, rules: ResearchRules) -> Iterator[tuple[Fitment | Flaw, int, str]]:
    """All that gives a part its modifiers, each with its level and its label."""
    fitting = plan.fittings[index]
    metacap_type = rules.metacap_types[fitting.type]
    yield metacap_type, 1, metacap_type.name
    for key, level in _counted_caps(plan, index, rules):
        yield rules.caps[key], level, f"{rules.caps[key].name} {level}"
    for key in fitting.flaws:
        yield rules.flaws[key], 1, f"Flaw: {rules.flaws[key].name}"


def _modifiers(plan: Blueprint, index: int, rules: ResearchRules) -> Iterator[Modifier]:
    """A part's modifiers on the design's stats. Their conditions are about that part."""
    fitting = plan.fittings[index]
    tags = tags_of(fitting.type, dict(fitting.caps), rules) | {rules.templates[plan.template].host}
    for source, levels, label in _sources(plan, index, rules):
        for modifier in source.modifiers:
            if modifier.stat in _OWN_STATS and modifier.holds(tags):
                yield modifier.times(levels, label)
    if levels := _refinement(plan, index, rules):
        for modifier in rules.metacap_types[fitting.type].refinement:
            if modifier.holds(tags):
                yield modifier.times(levels, f"Refinement {levels}")


def _refinement(plan: Blueprint, index: int, rules: ResearchRules) -> int:
    """Each weapon has its own. Of other parts of one type, only that with the least Refinement counts."""
    fitting = plan.fittings[index]
    levels = refinement(dict(fitting.caps), rules)
    if not levels or rules.metacap_types[fitting.type].kind == "weapon":
        return levels
    alike = (
        (refinement(dict(each.caps), rules), at)
        for at, each in enumerate(plan.fittings)
        if each.type == fitting.type
    )
    return levels if min(alike)[1] == index else 0


def _provides(plan: Blueprint, output: int, tags: frozenset[str], rules: ResearchRules) -> Iterator[Modifier]:
    """What it gives its nation. A material raises the output only of the caps that it goes into."""
    materials = [rules.materials[key] for key in plan.materials]
    for index, fitting in enumerate(plan.fittings):
        around = type_tags(fitting.type, rules)
        for source, levels, label in _sources(plan, index, rules):
            for modifier in (each for each in source.modifiers if each.stat not in _OWN_STATS):
                used = [item for item in materials if _goes_into(item, source, around, rules)]
                effects = Effects(each for item in used for each in item.modifiers)
                percent = effects.total(_OUTPUT, ("Output", output), tags=tags).within(0).value
                yield replace(modifier.times(levels, label), amount=scaled(modifier.amount * levels, percent))


def _goes_into(material: Material, source: Fitment | Flaw, around: set[str], rules: ResearchRules) -> bool:
    """`around` has the tags of the type of Meta-Cap that the source is in."""
    tags, needs = (source.tags, source.needs) if isinstance(source, Fitment) else ((), {})
    suits = not material.fits or not {*around, *tags}.isdisjoint(material.fits)
    return suits and material.replaces in (None, *needs, *rules.designs.needs)


def _rated(fitting: Fitting, stat: str, medium: int, rules: ResearchRules, per: int = 1) -> tuple[str, int]:
    metacap_type = rules.metacap_types[fitting.type]
    word = metacap_type.ratings.get(stat)
    return metacap_type.name, ceil_div(medium * rules.words[word], 100 * per) if word else 0


def _type_cost(fitting: Fitting, rules: ResearchRules) -> tuple[str, int]:
    name, hundredths = _rated(
        fitting, DesignStat.COST, 100 * rules.designs.part_bases.get(DesignStat.COST, 0), rules
    )
    return name, ceil_div(hundredths, 100) if rules.designs.round_part_costs == "up" else hundredths // 100


def _part(fitting: Fitting, modifiers: list[Modifier], rules: ResearchRules) -> PartSpecs:
    caps, effects = dict(fitting.caps), Effects(modifiers)
    tags = frozenset(tags_of(fitting.type, caps, rules))
    bases = rules.designs.part_bases
    totals = dict.fromkeys(_PART_STATS, NOTHING)
    for stat in totals.keys() & {*rules.metacap_types[fitting.type].ratings, *effects.stats}:
        base = _rated(fitting, stat, bases.get(stat, 0), rules)
        totals[stat] = effects.total(stat, base, tags=tags).within(0)
    return PartSpecs(
        fitting.type,
        fitting.caps,
        fitting.flaws,
        rules.metacap_types[fitting.type].kind,
        measure(fitting.type, caps, rules).size,
        tags,
        totals,
    )


def _totals(
    plan: Blueprint, parts: Sequence[PartSpecs], effects: Effects, tags: frozenset[str], rules: ResearchRules
) -> dict[str, Total]:
    template, designs = rules.templates[plan.template], rules.designs

    def shares(stat: DesignStat, whole: int) -> list[tuple[str, int]]:
        return [
            _rated(each, stat, whole * designs.part_shares.get(stat, 0), rules, 100)
            for each in plan.fittings
            if each.caps or not rules.metacap_types[each.type].needs_cap
        ]

    bases: dict[str, list[tuple[str, int]]] = {
        DesignStat.COST: [
            (template.name, template.cost),
            *(_type_cost(each, rules) for each in plan.fittings),
            *(("Caps", measure(each.type, dict(each.caps), rules).cost) for each in plan.fittings),
        ],
        DesignStat.SLOTS: [(template.name, template.slots)],
        DesignStat.HEALTH: [(template.name, template.health), *shares(DesignStat.HEALTH, template.health)],
        DesignStat.PROFILE: [
            (template.name, template.profile),
            *shares(DesignStat.PROFILE, template.profile),
        ],
        DesignStat.ARMOR: [(template.name, template.armor)],
        DesignStat.WEIGHT: [("Load", sum(part.size for part in parts) * 100 // template.slots)],
        DesignStat.SPEED: shares(DesignStat.SPEED, template.speed),
        DesignStat.MANEUVER: [(template.name, template.maneuver)],
        DesignStat.CREW: [(template.name, template.crew)],
        DesignStat.FUEL_USE: shares(DesignStat.FUEL_USE, template.fuel),
        DesignStat.ENDURANCE: [("Usual range", 100)],
        DesignStat.UPKEEP: [("Usual upkeep", 100)],
        DesignStat.OUTPUT: [("Usual output", 100)],
    }
    totals = {stat: effects.total(stat, *bases.get(stat, ()), tags=tags).within(0) for stat in _DESIGN_STATS}
    totals[DesignStat.PRODUCTIVITY] = (
        effects.total(DesignStat.PRODUCTIVITY, ("Usual", USUAL), tags=tags).within(_LEAST_PRODUCTIVITY)
        if STAFFED in tags
        else NOTHING
    )
    # Players see only what Weight does.
    penalty = totals.pop(DesignStat.WEIGHT).value * designs.weight_penalty // 100
    for stat in (DesignStat.SPEED, DesignStat.MANEUVER):
        totals[stat] = totals[stat].plus("Weight", -scaled(totals[stat].value, penalty)).within(0)
    for stat in (DesignStat.COST, DesignStat.HEALTH, DesignStat.PROFILE):
        totals[stat] = totals[stat].within(1)
    return totals


def _materials(plan: Blueprint, industry: int, rules: ResearchRules) -> Bill:
    materials = [rules.materials[key] for key in plan.materials]
    needs = summed(
        [
            multiplied(rules.designs.needs, industry),
            *(multiplied(material.needs, industry) for material in materials),
            *(rules.metacap_types[each.type].needs for each in plan.fittings),
            *(multiplied(rules.caps[key].needs, level) for each in plan.fittings for key, level in each.caps),
        ]
    )
    for material in materials:
        if material.replaces in needs:
            instead = ceil_div(needs.pop(material.replaces) * material.ratio, 100)
            needs = summed([needs, {material.good: instead}])
    return multiplied(needs, 1, per=100)


def _upkeep(template: Template, totals: Mapping[str, Total], industry: int, rules: ResearchRules) -> Bill:
    usual = multiplied(
        rules.designs.upkeep.get(template.host, {}), industry * totals[DesignStat.UPKEEP].value, 100
    )
    return multiplied(summed([usual, {FUEL: totals[DesignStat.FUEL_USE].value}]), 1)
