"""What a Meta-Cap or a design would be and would take, for the faction that is thinking of it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from newdawn.core import lookup
from newdawn.core.cloning import clone
from newdawn.core.orders import Order
from newdawn.core.totals import Total
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.briefing.figures import DesignSheet, ProjectSheet, design_sheet, project_sheet
from newdawn.engine.effects import national_effects
from newdawn.engine.schema import Ruleset
from newdawn.research.rules import metacaps
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import DrawUp
from newdawn.research.rules.evaluation import IllegalMetaCapError
from newdawn.research.rules.project_orders import ResearchMetaCap, ResearchTemplate
from newdawn.research.rules.projects import proven_ancestor
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design, MetaCap, Mount, Research
from newdawn.research.rules.stats import DesignStat


class Estimate(Struct, frozen=True):
    """The figures of a proposed Meta-Cap.

    `paces` are by the number of doublings. `obstacles` say why it cannot be ordered yet.
    """

    size: int
    cost: int
    rating: int
    work: Total
    """In months at the normal pace, with the credit for the base as a part."""
    paces: list[ProjectSheet]
    stats: dict[str, Total]
    """What a weapon or a turret does, and what a system gives."""
    unproven_base: bool
    obstacles: list[str]


class DesignEstimate(Struct, frozen=True):
    """The figures of a proposed design.

    `faults` make it illegal. `to_research` is what must be finished before it can be drawn up, by name.
    """

    sheet: DesignSheet
    stats: dict[str, Total]
    weapons: list[tuple[str, dict[str, Total]]]
    gives: dict[str, Total]
    faults: list[str]
    to_research: dict[str, ProjectSheet]


class IllegalDesignError(ValueError):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def estimate(order: ResearchMetaCap, briefing: Briefing, rules: Ruleset) -> Estimate:
    """Works out a proposed Meta-Cap.

    Unlike `evaluate`, it knows whether the base is proven, and counts the flaws to be fixed.
    """
    if illegal := [each.message for each in metacaps.illegalities(order.metacap_type, order.caps, rules)]:
        raise IllegalMetaCapError(illegal)
    research = briefing.nation.research
    base = lookup.find(research.metacaps, order.base) if order.base else None
    project = order.project(research, rules)
    afresh = order.model_copy(update={"base": None, "fixes": ()}).project(research, rules).work
    flaws = tuple(each for each in base.flaws if each.flaw not in order.fixes) if base else ()
    effects = national_effects(briefing.nation, rules)
    return Estimate(
        *metacaps.measure(order.metacap_type, order.caps, rules),
        work=Total.of([("From nothing", afresh), (f"Starting from {order.base}", project.work - afresh)]),
        paces=[
            project_sheet(replace(project, doublings=doublings), rules, effects)
            for doublings in range(rules.projects.max_doublings + 1)
        ],
        stats=part_stats(
            MetaCap("", order.name, order.metacap_type, dict(order.caps), flaws=flaws), research, rules
        ),
        unproven_base=base is not proven_ancestor(base, research, rules),
        obstacles=[each.message for each in order.check(briefing, rules) if each.severity == "error"],
    )


def part_stats(metacap: MetaCap, research: Research, rules: Ruleset) -> dict[str, Total]:
    """A Meta-Cap's own stats, found by fitting it alone to a template, whose size does not affect them."""
    hosts = {rules.caps[key].host for key in metacap.caps}
    host = "structure" if "structure" in hosts else "unit"
    template = next((key for key, each in rules.templates.items() if each.host == host), min(rules.templates))
    catalogue = Catalogue(replace(research, metacaps={metacap.id: metacap}), rules)
    specs = catalogue.appraise(Design("", "", template, (Mount(metacap.id),)))
    own = specs.parts[0].totals if specs.parts[0].kind in ("weapon", "turret") else {}
    own = {**own, DesignStat.PRODUCTIVITY.value: specs.totals[DesignStat.PRODUCTIVITY]}
    return {stat: total for stat, total in own.items() if total.value} | _gives(specs)


def imagined(briefing: Briefing, sketches: Sequence[Order], rules: Ruleset) -> Research:
    """The faction's research, were every template, project and legal sketch of its own finished."""
    research = clone(briefing.nation.research)
    research.templates = list(rules.templates)
    for metacap in research.metacaps.values():
        metacap.researched = True
    keyed = {f"X{number}": sketch for number, sketch in enumerate(sketches)}
    for key, sketch in keyed.items():
        if isinstance(sketch, ResearchMetaCap) and not (
            lookup.find(research.metacaps, sketch.name)
            or any(metacaps.illegalities(sketch.metacap_type, sketch.caps, rules))
        ):
            research.metacaps[key] = MetaCap(
                key, sketch.name, sketch.metacap_type, dict(sketch.caps), researched=True
            )
    for key, sketch in keyed.items():
        if isinstance(sketch, DrawUp) and not (
            lookup.find(research.designs, sketch.name) or any(sketch.faults(research, rules))
        ):
            research.designs[key] = sketch.drawn(key, research)
    return research


def appraise(order: DrawUp, briefing: Briefing, sketches: Sequence[Order], rules: Ruleset) -> DesignEstimate:
    """Works out a proposed design. Its parts may be unfinished projects, or among the `sketches`."""
    research = imagined(briefing, [each for each in sketches if isinstance(each, ResearchMetaCap)], rules)
    faults = [objection.message for objection in order.faults(research, rules)]
    names = [name for part in order.parts for name in (part.metacap, *part.holds)]
    known = order.template in rules.templates and set(order.materials) <= rules.materials.keys()
    if not known or not all(lookup.find(research.metacaps, name) for name in names):
        raise IllegalDesignError(faults)
    design = order.drawn("", research)
    to_research = _to_research(design, research, briefing, sketches, rules)
    return replace(appraisal_of(design, research, rules), faults=faults, to_research=to_research)


def appraisal_of(design: Design, research: Research, rules: Ruleset) -> DesignEstimate:
    specs = Catalogue(research, rules).appraise(design)
    weapons = [
        (research.metacaps[key].name, {stat: total for stat, total in part.totals.items() if total.value})
        for key, part in zip(design.metacaps, specs.parts, strict=True)
        if part.kind == "weapon"
    ]
    stats = {stat: total for stat, total in specs.totals.items() if total.value}
    return DesignEstimate(design_sheet(specs), stats, weapons, _gives(specs), faults=[], to_research={})


def _gives(specs: Specs) -> dict[str, Total]:
    """By stat, with any condition: `extraction_iron`."""
    parts: dict[str, list[tuple[str, int]]] = {}
    for each in specs.provides:
        if each.op == "add":
            parts.setdefault("_".join([*each.when, each.stat]), []).append((each.label, each.amount))
    return {stat: Total.of(amounts) for stat, amounts in parts.items()}


def _to_research(
    design: Design, research: Research, briefing: Briefing, sketches: Sequence[Order], rules: Ruleset
) -> dict[str, ProjectSheet]:
    waiting = {}
    if design.template not in briefing.nation.research.templates:
        effects = national_effects(briefing.nation, rules)
        project = ResearchTemplate(template=design.template).project(rules)
        waiting[project.name] = briefing.projects.get(design.template, project_sheet(project, rules, effects))
    planned = {each.name: each for each in reversed(sketches) if isinstance(each, ResearchMetaCap)}
    for metacap in (research.metacaps[key] for key in design.metacaps):
        if metacap.id in briefing.projects:
            waiting[metacap.name] = briefing.projects[metacap.id]
        elif metacap.id not in briefing.nation.research.metacaps:
            paces = estimate(planned[metacap.name], briefing, rules).paces
            waiting[metacap.name] = paces[min(planned[metacap.name].doublings, len(paces) - 1)]
    return waiting
