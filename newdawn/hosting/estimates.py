"""What an order for a Meta-Cap would take and risk, for the faction that is thinking of it."""

from dataclasses import dataclass

from newdawn.core import lookup
from newdawn.engine.briefing import Briefing
from newdawn.engine.ruleset import Ruleset
from newdawn.engine.sheets import ProjectSheet, project_sheet
from newdawn.research.rules import metacaps
from newdawn.research.rules.evaluation import IllegalMetaCapError
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.research.rules.projects import proven_ancestor
from newdawn.research.rules.state import Project


@dataclass(frozen=True)
class Estimate:
    measures: metacaps.Measures
    paces: list[ProjectSheet]
    """By the number of doublings."""
    unproven_base: bool
    obstacles: list[str]
    """Why it cannot be ordered yet, such as missing technology."""


def estimate(order: ResearchMetaCap, briefing: Briefing, rules: Ruleset) -> Estimate:
    """Unlike `evaluate`, it knows whether the base is proven, and counts the flaws to be fixed."""
    if illegal := [each.message for each in metacaps.illegalities(order.metacap_type, order.caps, rules)]:
        raise IllegalMetaCapError(illegal)
    research = briefing.nation.research
    base = lookup.find(research.metacaps, order.base) if order.base else None
    proven = proven_ancestor(base, research, rules)
    work = metacaps.work(order.caps, base.caps if base else {}, len(set(order.fixes)), rules)
    rolls = metacaps.growth_rolls(order.caps, proven.caps if proven else {}, rules)
    return Estimate(
        metacaps.measure(order.metacap_type, order.caps, rules),
        [
            project_sheet(Project("", order.name, work, doublings, growth_rolls=rolls, novel=True), rules)
            for doublings in range(rules.projects.max_doublings + 1)
        ],
        unproven_base=base is not proven,
        obstacles=[objection.message for objection in order.check(briefing, rules)],
    )
