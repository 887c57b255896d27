"""The research queue: teams, haste, and what a finished project brings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from newdawn.core.goods import PROJECTS, RESEARCH, WEALTH
from newdawn.core.modifiers import Effects
from newdawn.core.orders import Objection, error, warning
from newdawn.core.totals import Total, ceil_div
from newdawn.core.wording import counted
from newdawn.research.rules.flaws import inherit_flaws, roll_for_flaws
from newdawn.research.rules.frames import add_frame
from newdawn.research.rules.inventions import add_flaws_of_caps
from newdawn.research.rules.metacaps import Caps, growth_rolls, months_to_prove, work
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.state import MetaCap, Project, Research, ResearchContext
from newdawn.research.rules.stats import ResearchStat
from newdawn.research.rules.technology import multiplier
from newdawn.research.rules.trials import provenance


def research_price(rules: ResearchRules, effects: Effects) -> Total:
    return effects.total(ResearchStat.RESEARCH_PRICE, ("Price", rules.projects.price)).within(0)


def metacap_project(
    caps: Caps, base: Caps, proven: Caps, fixes: int, doublings: int, rules: ResearchRules
) -> Project:
    """The project that would research these caps, as yet with no id or name.

    `base` are the caps that it starts from, and `proven` those of its latest proven ancestor.
    """
    labour, rolls = work(caps, base, fixes, rules), growth_rolls(caps, proven, rules)
    return Project("", "", labour, doublings, novel=True, growth_rolls=rolls)


def too_many_doublings(doublings: int, rules: ResearchRules) -> Iterator[Objection]:
    if doublings > rules.projects.max_doublings:
        yield error(f"Funds can be doubled at most {counted(rules.projects.max_doublings, 'time')}.")


def haste_objections(project: Project, rules: ResearchRules) -> Iterator[Objection]:
    if errors := list(too_many_doublings(project.doublings, rules)):
        yield from errors
    elif (useful := useful_doublings(project, rules)) < project.doublings:
        pace = f"with {counted(useful, 'doubling')}" if useful else "with no rush"
        yield warning(
            f"A full team finishes {project.name} in one month {pace}. "
            "A doubling that saves no month is not paid for, and risks nothing."
        )


def useful_doublings(project: Project, rules: ResearchRules) -> int:
    """How many of its doublings save a full team any time."""
    return _doublings_needed(_work_left(project, rules), rules.projects.team, project.doublings)


def months_left(project: Project, rules: ResearchRules) -> int:
    """The months that a full team needs to finish the project at its present pace."""
    return ceil_div(_work_left(project, rules), rules.projects.team << project.doublings)


def haste_rolls(project: Project, rules: ResearchRules) -> int:
    """The secret rolls that its haste will bring, if a full team finishes it at its present pace."""
    team, left, rushed = rules.projects.team, _work_left(project, rules), project.rushed
    if left > 0:
        last_month = (left - 1) % (team << project.doublings) + 1
        rushed = _with_progress(rushed, project.doublings, left - last_month)
        rushed = _with_progress(rushed, _doublings_needed(last_month, team, project.doublings), last_month)
    return sum(ceil_div(progress, rules.projects.work_per_rush_roll * team) for progress in rushed)


def _work_left(project: Project, rules: ResearchRules) -> int:
    return project.work * rules.projects.team - project.progress


def _doublings_needed(left: int, points: int, most: int) -> int:
    """A doubling saves no month exactly when this month's points finish the work without it."""
    return next((doublings for doublings in range(most) if points << doublings >= left), most)


def _with_progress(rushed: Sequence[int], doublings: int, gain: int) -> list[int]:
    return [before + more for before, more in zip_longest(rushed, [gain] * doublings, fillvalue=0)]


def is_proven(metacap: MetaCap, rules: ResearchRules) -> bool:
    return metacap.service >= months_to_prove(metacap.caps, rules)


def proven_ancestor(base: MetaCap | None, research: Research, rules: ResearchRules) -> MetaCap | None:
    while base is not None and not is_proven(base, rules):
        base = research.metacaps[base.base] if base.base else None
    return base


def count_service(research: Research, designs: Iterable[str]) -> None:
    for metacap in {each for design in designs for each in research.designs[design].flaw_bearers}:
        research.metacaps[metacap].service += 1


def run_projects(context: ResearchContext) -> None:
    research, team = context.nation.research, context.rules.projects.team
    for project in list(research.projects):
        points = context.ledger.pay_up_to(RESEARCH, team, "Projects", PROJECTS)
        if points < team:
            context.warn(
                "short_team", f"{project.name} had {points} of the {team} Research that a team needs."
            )
        left = _work_left(project, context.rules)
        doublings = _fund_haste(context, project, points, _doublings_needed(left, points, project.doublings))
        gain = min(points << doublings, left)
        if 0 < gain < left and not project.progress:
            context.tell("project_begun", f"Research on {project.name} has begun.", project.id)
        project.progress += gain
        project.rushed = _with_progress(project.rushed, doublings, gain)
        if gain == left:
            research.projects.remove(project)
            _finish(context, project)


def _fund_haste(context: ResearchContext, project: Project, points: int, wanted: int) -> int:
    """Pays for as many of the wanted doublings as there is Wealth for."""
    price = research_price(context.rules, context.effects).value
    times = multiplier(context.nation.research, context.rules)
    costs = [ceil_div(points * price * ((1 << each) - 1), times) for each in range(wanted + 1)]
    doublings = sum(cost <= context.ledger.available(WEALTH) for cost in costs) - 1
    context.ledger.post(WEALTH, -costs[doublings], "Rushed research")
    if doublings < wanted:
        context.warn("rush_unfunded", f"There was not enough Wealth to rush {project.name} as ordered.")
    return doublings


def _finish(context: ResearchContext, project: Project) -> None:
    research, rolls = context.nation.research, haste_rolls(project, context.rules)
    context.tell("researched", f"Research on {project.name} is finished.", project.id)
    if (metacap := research.metacaps.get(project.id)) is None:
        research.templates = sorted([*research.templates, project.id])
        if not rolls:
            return
        metacap = add_frame(context.nation, project.id, context.rules)
        metacap.provenance = provenance("researched", context.rules)
        text = f"{project.name} was rushed, so designs on it share any flaws of {metacap.name}."
        context.tell("frame_added", text, metacap.id)
    metacap.researched = True
    if project.novel:
        metacap.provenance = provenance("researched", context.rules)
        inherit_flaws(context, metacap)
        add_flaws_of_caps(context, metacap)
        roll_for_flaws(context, metacap, "growth", project.growth_rolls)
    roll_for_flaws(context, metacap, "haste", rolls)
