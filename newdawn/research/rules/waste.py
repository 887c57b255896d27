"""Finds the caps and materials that would be paid for and change nothing.

A design is worked out with and without each of them, and the figures that the rules read are compared.
"""

from collections.abc import Iterator, Mapping, Sequence

from newdawn.core.modifiers import Modifier
from newdawn.core.orders import Objection, error, warning
from newdawn.factions.rules.schema import FactionStat
from newdawn.research.rules.blueprint import Blueprint, Fitting, blueprint
from newdawn.research.rules.catalogue import Catalogue, specs_for
from newdawn.research.rules.schema import Material, ResearchRules
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design, Research
from newdawn.research.rules.stats import LESS_IS_BETTER, PartStat, stats_read

# By what it measures, and of which part. More is always better.
_Figures = dict[tuple[str, object], int]


def wasted_in_design(design: Design, research: Research, rules: ResearchRules) -> Iterator[Objection]:
    plan, national = blueprint(design, research.metacaps, {}), Catalogue(research, rules).national_modifiers
    wasted = {
        (research.metacaps[design.metacaps[index]].name, rules.caps[key].name): None
        for index, fitting in enumerate(plan.fittings)
        for key in _judged(fitting, rules)
        if not _cap_helps(plan, index, key, national, rules)
    }
    for metacap, cap in wasted:
        yield error(
            f"The {cap} of {metacap} would do nothing for this design: either it is of no use in such a "
            f"{rules.templates[design.template].host}, or another part already does as much."
        )
    for key in design.materials:
        if not material_helps(plan, key, national, rules):
            material = rules.materials[key]
            yield error(f"{material.name} would do nothing for this design. {material.summary}")


def wasted_in_metacap(
    metacap_type: str, caps: Mapping[str, int], rules: ResearchRules
) -> Iterator[Objection]:
    """Finds a legal Meta-Cap's caps that could do nothing in any design that it might go into."""
    return iter(_wasted_in_fitting(Fitting(metacap_type, tuple(sorted(caps.items())), (), False), rules))


def _wasted_in_fitting(fitting: Fitting, rules: ResearchRules) -> list[Objection]:
    caps, only = [rules.caps[key] for key, _ in fitting.caps], rules.metacap_types[fitting.type].templates
    hosts = {cap.host for cap in caps if cap.host}
    if len(hosts) > 1:
        return [error("Some of these caps work only in a unit, and others only in a structure.")]
    # A weapon goes beside it, since some caps help only what is armed or a turret that holds something.
    guns = [key for key, each in rules.metacap_types.items() if each.kind == "weapon"][:1]
    in_turret = rules.metacap_types[fitting.type].kind == "turret"
    plans = [
        Blueprint(key, (fitting, *(Fitting(gun, (), (), in_turret) for gun in guns)), ())
        for key, template in rules.templates.items()
        if hosts <= {template.host} and (not only or key in only)
    ]
    judged = _judged(fitting, rules)
    return [
        *(
            error(f"{rules.caps[key].name} would do nothing in this Meta-Cap, whatever it was fitted to.")
            for key in judged
            if not any(_cap_helps(plan, 0, key, (), rules) for plan in plans)
        ),
        *(
            warning(f"No rule gives {rules.caps[key].name} any effect. Only the GM can make it count.")
            for key, _ in fitting.caps
            if key not in judged and rules.caps[key].role == "positive"
        ),
    ]


def _judged(fitting: Fitting, rules: ResearchRules) -> list[str]:
    """Its caps, less the drawbacks, which are not paid for, and those that are left to the GM's rulings."""
    return [
        key
        for key, _ in fitting.caps
        if (cap := rules.caps[key]).role == "compact"
        or (cap.role == "positive" and (cap.modifiers or rules.is_warhead(key)))
    ]


def _cap_helps(
    plan: Blueprint, index: int, key: str, national: Sequence[Modifier], rules: ResearchRules
) -> bool:
    fittings = list(plan.fittings)
    # A weapon's caps stand alone, so most are settled by a small calculation that many designs share.
    stands_alone = rules.metacap_types[fittings[index].type].kind == "weapon" and not rules.is_warhead(key)
    alone = Blueprint(plan.template, (fittings[index],), ())
    if stands_alone and alone != plan and _cap_helps(alone, 0, key, national, rules):
        return True
    others = tuple(each for each in fittings[index].caps if each[0] != key)
    # A part with no cap at all may lose its own Health, which is none of the cap's doing.
    fittings[index] = fittings[index]._replace(caps=others or ((key, 0),))
    without = plan._replace(fittings=tuple(fittings))
    if rules.caps[key].role == "compact":
        sizes = [specs_for(each, national, rules).parts[index].size for each in (plan, without)]
        return sizes[0] < sizes[1]
    return _gains(plan, without, national, rules)


def material_helps(plan: Blueprint, key: str, national: Sequence[Modifier], rules: ResearchRules) -> bool:
    material = rules.materials[key]
    without = plan._replace(materials=tuple(each for each in plan.materials if each != key))
    bare = specs_for(without, national, rules)
    if material.fits and not bare.tags.intersection(material.fits):
        return False
    if material.replaces is not None and material.replaces not in bare.price:
        return False
    return _is_only_a_substitute(material) or _gains(plan, without, national, rules)


def _is_only_a_substitute(material: Material) -> bool:
    """Such as Timber, which is chosen to save Iron and promises nothing better."""
    promises = any((each.amount < 0) == (each.stat in LESS_IS_BETTER) for each in material.modifiers)
    return material.replaces is not None and not promises


def _gains(plan: Blueprint, without: Blueprint, national: Sequence[Modifier], rules: ResearchRules) -> bool:
    after, before = (_figures(each, specs_for(each, national, rules), rules) for each in (plan, without))
    return any(
        # Whether more of a national stat is good is the ruleset's affair, so any change counts.
        value != before.get(key, 0) if key[0] == "gives" else value > before.get(key, 0)
        for key, value in after.items()
    )


def _figures(plan: Blueprint, specs: Specs, rules: ResearchRules) -> _Figures:
    def signed(stat: str, value: int) -> int:
        return -value if stat in LESS_IS_BETTER else value

    mobile = specs.template.host == "unit"
    read = stats_read(specs.template.host, armed=bool(specs.weapons))
    figures: _Figures = {(stat, None): signed(stat, specs[stat]) for stat in read}
    for index, part in enumerate(specs.parts):
        if part.kind == "weapon":
            figures |= {(stat, index): signed(stat, part[stat]) for stat in PartStat if stat != PartStat.ROOM}
        elif part.kind == "turret" and any(each.in_turret for each in plan.fittings[index + 1 : index + 2]):
            figures[PartStat.ROOM, index] = part[PartStat.ROOM]
    for each in specs.provides:
        if not mobile or each.stat == FactionStat.POLICING:
            key = ("gives", (each.stat, each.op, each.when))
            figures[key] = figures.get(key, 0) + each.amount
    # Only a batch can be ordered to strike, and it fires the first warhead that it has.
    warheads = [cap for weapon in specs.weapons for cap in weapon.caps if rules.is_warhead(cap[0])]
    if mobile and warheads:
        figures["warhead", warheads[0][0]] = warheads[0][1]
    return figures
