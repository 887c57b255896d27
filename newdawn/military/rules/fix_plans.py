"""What fixing a design or a Meta-Cap would take: its research, its revised designs and its refits."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from newdawn.core import lookup
from newdawn.core.goods import Bill
from newdawn.core.orders import Objection, error, warning
from newdawn.core.wording import counted
from newdawn.economy.rules.state import Structure
from newdawn.military.rules.refits import Refit
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryNation, MilitaryView
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.research.rules.revisions import fixed_version, revised, revised_name, twin_of
from newdawn.research.rules.state import Design, Fix, MetaCap, Research


class FixPlan(NamedTuple):
    id: str
    name: str
    projects: dict[str, ResearchMetaCap]
    """By flawed Meta-Cap, the research to start."""
    reused: dict[str, str]
    """By flawed Meta-Cap, a revision that the nation has or is researching."""
    designs: list[str]
    growth_rolls: int
    objections: list[Objection]


def find_flawed(called: str, research: Research) -> list[Design | MetaCap]:
    """Returns what an id or a name could mean. A design and a Meta-Cap can share a name."""
    both = (lookup.find(research.designs, called), lookup.find(research.metacaps, called))
    return [each for each in both if each]


def parts_of(subject: Design | MetaCap) -> list[str]:
    return list(dict.fromkeys(subject.flaw_bearers)) if isinstance(subject, Design) else [subject.id]


def flawed_parts(subject: Design | MetaCap, research: Research) -> list[MetaCap]:
    return [research.metacaps[key] for key in parts_of(subject) if research.metacaps[key].flaws]


def call_of(subject: Design | MetaCap | Fix, research: Research) -> str:
    """Returns what an order should call it: its name, or its id if the name is shared."""
    return subject.name if len(find_flawed(subject.name, research)) == 1 else subject.id


def fixable(research: Research) -> list[tuple[str, str]]:
    subjects: list[Design | MetaCap] = [*research.designs.values(), *research.metacaps.values()]
    return sorted((call_of(each, research), each.name) for each in subjects if flawed_parts(each, research))


def forces_of(designs: Collection[str], nation: MilitaryNation) -> list[Batch | Structure]:
    forces: list[Batch | Structure] = [
        *lookup.in_order(nation.forces.batches),
        *lookup.in_order(nation.economy.structures),
    ]
    return [each for each in forces if each.design in designs]


def plan_fix(subject: Design | MetaCap, doublings: int, view: MilitaryView, rules: MilitaryRules) -> FixPlan:
    research = view.nation.research
    projects: dict[str, ResearchMetaCap] = {}
    objections: list[Objection] = []
    reused, rolls = {}, 0
    for part in flawed_parts(subject, research):
        if version := fixed_version(part, research):
            reused[part.id] = version.id
            continue
        order = projects[part.id] = ResearchMetaCap(
            name=revised_name(part.name, research.metacaps, (each.name for each in projects.values())),
            metacap_type=part.type,
            caps=part.caps,
            base=part.id,
            fixes=tuple(defect.flaw for defect in part.flaws),
            doublings=doublings,
        )
        objections += order.check(view, rules)
        rolls += order.project(research, rules).growth_rolls
    designs = []
    for design in _designs_of(subject, view.nation):
        if reason := _obstacle(design, research, rules):
            objections.append((error if design is subject else warning)(reason))
        else:
            designs.append(design.id)
    plan = FixPlan(subject.id, subject.name, projects, reused, designs, rolls, [])
    return plan._replace(objections=[*_objections(plan, view.nation, rules), *dict.fromkeys(objections)])


def _designs_of(subject: Design | MetaCap, nation: MilitaryNation) -> list[Design]:
    if isinstance(subject, Design):
        return [subject]
    designs = lookup.in_order(nation.research.designs)
    having = (each for each in designs if subject.id in each.flaw_bearers)
    return [each for each in having if not each.retired or _in_service([each.id], nation)]


def _in_service(designs: Collection[str], nation: MilitaryNation) -> bool:
    return bool(forces_of(designs, nation)) or any(job.design in designs for job in nation.economy.queue)


def _obstacle(design: Design, research: Research, rules: MilitaryRules) -> str | None:
    """Returns why a design cannot be revised now, if it cannot."""
    if busy := next((each for each in research.fixes.values() if design.id in each.designs), None):
        return f"{design.name} is already part of the fix of {busy.name}."
    if design.template not in research.templates:
        return f"{design.name} cannot be revised until {rules.templates[design.template].name} is researched."
    if unstudied := next((key for key in design.metacaps if not research.metacaps[key].researched), None):
        return f"{design.name} cannot be revised until {research.metacaps[unstudied].name} is studied."
    return None


def _objections(plan: FixPlan, nation: MilitaryNation, rules: MilitaryRules) -> Iterator[Objection]:
    research = nation.research
    if plan.id in research.fixes:
        yield error(f"{plan.name} is already being fixed.")
    elif not plan.projects and not plan.reused:
        yield error(f"{plan.name} has no known flaw.")
    elif not plan.projects and not _in_service(plan.designs, nation):
        revisions = (revised(research.designs[key], plan.reused) for key in plan.designs)
        if all(twin_of(each, research) for each in revisions):
            yield error(f"{plan.name} has a fixed version already, and there is nothing left to refit.")
    if len(research.metacaps) + len(plan.projects) > rules.projects.max_metacaps:
        yield error(f"A faction can have at most {counted(rules.projects.max_metacaps, 'Meta-Cap')}.")
    if len(research.designs) + len(plan.designs) > rules.designs.max_designs:
        yield error(f"A faction can have at most {counted(rules.designs.max_designs, 'design')}.")


def refit_bills(
    parts: Collection[str], designs: Collection[str], nation: MilitaryNation, rules: MilitaryRules
) -> Mapping[str, Bill]:
    """Returns, by batch or structure, the price of its refit once these parts have no flaws."""
    research = nation.research
    fixed = {f"{key}+": replace(research.metacaps[key], id=f"{key}+", flaws=()) for key in parts}
    swaps = {key: f"{key}+" for key in parts}
    drawn = {f"{key}+": revised(research.designs[key], swaps, f"{key}+") for key in designs}
    future = replace(
        nation,
        research=replace(research, metacaps=research.metacaps | fixed, designs=research.designs | drawn),
    )
    return {
        force.id: Refit(target=force.id, design=force.design).bill(
            future, force, drawn[f"{force.design}+"], rules
        )
        for force in forces_of(designs, nation)
    }
