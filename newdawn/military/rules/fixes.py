"""One order that researches flaws out, draws up the revised designs and refits what is in service."""

from collections.abc import Iterator
from typing import Literal

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, Order, error, unknown, warning
from newdawn.core.wording import counted, series
from newdawn.military.rules.fix_plans import FixPlan, call_of, find_flawed, fixable, forces_of, plan_fix
from newdawn.military.rules.refits import Refit
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import MilitaryContext, MilitaryView
from newdawn.research.rules.project_orders import Abandon
from newdawn.research.rules.revisions import revised, revised_name, twin_of
from newdawn.research.rules.state import Design, Fix


class FixFlaws(Order):
    """Research the known flaws out of a design or a Meta-Cap, draw up the revised designs, and refit.

    It goes on from month to month until all that is in service or on order has been refitted.
    """

    type: Literal["fix"] = "fix"
    flawed: terms.Name
    """A design, for all its flawed parts, or a Meta-Cap, for all the designs that have it."""
    doublings: terms.Amount = 0
    """Each doubling of funds doubles progress, and risks hidden flaws."""

    syntax = "fix {flawed} [rush {doublings}]"
    example = 'fix "Militia"'
    step = Step.BUILDING
    topic = "research"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"flawed": fixable(view.nation.research)}

    def subject(self, view: MilitaryView) -> str:
        found = find_flawed(self.flawed, view.nation.research)
        return f"the fix of {found[0].id if found else self.flawed}"

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        research = view.nation.research
        match find_flawed(self.flawed, research):
            case []:
                yield unknown("design or Meta-Cap", self.flawed, [name for _, name in fixable(research)])
            case [design, metacap]:
                yield error(
                    f'"{self.flawed}" is both a design and a Meta-Cap. Say {design.id} or {metacap.id}.'
                )
            case _:
                plan = self.plan(view, rules)
                yield from plan.objections
                if plan.growth_rolls:
                    yield warning(
                        f"The fix starts from a part that is not proven, so it risks "
                        f"{counted(plan.growth_rolls, 'roll')} for new flaws."
                    )

    def plan(self, view: MilitaryView, rules: MilitaryRules) -> FixPlan:
        return plan_fix(find_flawed(self.flawed, view.nation.research)[0], self.doublings, view, rules)

    def apply(self, context: MilitaryContext) -> None:
        research, plan = context.nation.research, self.plan(context, context.rules)
        started = {}
        for key, order in plan.projects.items():
            order.apply(context)
            started[key] = research.projects[-1].id
        parts = dict(sorted((plan.reused | started).items()))
        fix = Fix(plan.id, plan.name, parts, dict.fromkeys(plan.designs), tuple(sorted(started.values())))
        research.fixes[fix.id] = fix
        context.tell("fix_begun", f"Work has begun on the fix of {fix.name}.", fix.id)


class DropFix(Order):
    """Cancel a fix. Its unfinished research is lost, and what it has finished stays."""

    type: Literal["drop"] = "drop"
    fix: terms.Name
    """The design or Meta-Cap that is being fixed."""

    syntax = "drop fix {fix}"
    example = 'drop fix "Militia"'
    step = Step.BUILDING
    topic = "research"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        research = view.nation.research
        return {"fix": sorted((call_of(each, research), each.name) for each in research.fixes.values())}

    def subject(self, view: MilitaryView) -> str:
        fix = lookup.find(view.nation.research.fixes, self.fix)
        return f"the end of the fix of {fix.id if fix else self.fix}"

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if lookup.find(view.nation.research.fixes, self.fix) is None:
            yield unknown("fix of", self.fix, lookup.names(view.nation.research.fixes))

    def apply(self, context: MilitaryContext) -> None:
        research = context.nation.research
        fix = research.fixes.pop(lookup.get(research.fixes, self.fix).id)
        for key in (each.id for each in list(research.projects) if each.id in fix.started):
            if heir := next((each for each in research.fixes.values() if key in each.parts.values()), None):
                heir.started = (*heir.started, key)
            else:
                Abandon(project=key).apply(context)
        context.tell("fix_dropped", f"The fix of {fix.name} was cancelled.", fix.id)


def advance_fixes(context: MilitaryContext) -> None:
    """Draws up the designs of each fix whose research is done, and refits what can be paid for."""
    research = context.nation.research
    for fix in lookup.in_order(research.fixes):
        if reason := _lapse(context, fix):
            del research.fixes[fix.id]
            context.warn("fix_lapsed", f"The fix of {fix.name} has ended, because {reason}.", fix.id)
        elif all(research.metacaps[key].researched for key in fix.parts.values()):
            _refit_all(
                context, fix, {old: new or _draw_up(context, fix, old) for old, new in fix.designs.items()}
            )


def _lapse(context: MilitaryContext, fix: Fix) -> str | None:
    research = context.nation.research
    if not research.metacaps.keys() >= set(fix.parts.values()):
        return "its research was abandoned"
    if not research.designs.keys() >= {*fix.designs, *filter(None, fix.designs.values())}:
        return "one of its designs is gone"
    if len(research.designs) + list(fix.designs.values()).count(None) > context.rules.designs.max_designs:
        return "there is no room for more designs"
    return None


def _draw_up(context: MilitaryContext, fix: Fix, old: str) -> str:
    research = context.nation.research
    if (design := twin_of(revised(research.designs[old], fix.parts), research)) is None:
        name = revised_name(research.designs[old].name, research.designs)
        design = revised(research.designs[old], fix.parts, context.nation.next_id("D"), name)
        research.designs[design.id] = design
        context.tell("designed", f"The design {design.name} was drawn up.", design.id)
    fix.designs[old] = design.id
    return design.id


def _refit_all(context: MilitaryContext, fix: Fix, designs: dict[str, str]) -> None:
    nation = context.nation
    waiting = [
        reason
        for force in forces_of(designs, nation)
        if not force.refit
        and (reason := _refit(context, force.id, nation.research.designs[designs[force.design]]))
    ]
    if waiting:
        context.warn("fix_waiting", f"The fix of {fix.name} is waiting. {' '.join(waiting)}", fix.id)
    elif not any(job.design in designs for job in nation.economy.queue):
        del nation.research.fixes[fix.id]
        context.tell("fix_done", f"The fix of {fix.name} is finished.", fix.id)


def _refit(context: MilitaryContext, target: str, design: Design) -> str | None:
    """Refits a batch or a structure, or returns why it must wait."""
    order, rules = Refit(target=target, design=design.id), context.rules
    if objection := next((each for each in order.check(context, rules) if each.severity == "error"), None):
        return objection.message
    force = order.force(context.nation)
    assert force is not None
    bill = order.bill(context.nation, force, design, rules)
    if lacks := context.ledger.lacks(bill):
        needs = series(f"{bill[good]} {rules.goods[good].name}" for good in lacks)
        return f"{target} needs {needs} in one month."
    order.apply(context)
    return None
