"""Special projects: works that a GM has priced for one faction, and that it pays for month by month."""

from collections.abc import Iterator
from typing import Annotated, Literal

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, Order, error, named_options, unknown, word_options
from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted, series
from newdawn.economy.rules.schema import EconomyRules
from newdawn.economy.rules.state import (
    MONTH_OF_WORK,
    EconomyContext,
    EconomyView,
    ProjectStatus,
    SpecialProject,
)

Decision = Literal["pause", "resume", "cancel"]


def ledger_key(project: str) -> str:
    return f"special_project/{project}"


def cost_in_words(cost: dict[str, int], rules: EconomyRules) -> str:
    return series([f"{amount:,} {rules.goods[good].name}" for good, amount in cost.items()])


def run_special_projects(context: EconomyContext) -> None:
    """Pays for a month of each running project, oldest first."""
    for project in lookup.in_order(context.nation.economy.special_projects):
        if project.status == "running":
            _work_on(context, project)
            if project.progress >= project.work:
                _finish(context, project)


def _work_on(context: EconomyContext, project: SpecialProject) -> None:
    """The scarcest good sets the pace, and the others are paid in the same proportion."""
    ledger, paid = context.ledger, project.paid
    aim = min(project.progress + MONTH_OF_WORK, project.work)
    within_means = {
        good: (paid[good] + ledger.available(good)) * MONTH_OF_WORK // monthly
        for good, monthly in project.cost.items()
    }
    reached = min(aim, *within_means.values())
    if reached < aim:
        scarce = min(within_means, key=lambda good: (within_means[good], good))
        needed = ceil_div(project.cost[scarce] * aim, MONTH_OF_WORK) - paid[scarce]
        share = 100 * (reached - project.progress) // (aim - project.progress)
        text = (
            f"{project.name} goes at {share}% of its pace: it needs {needed:,} "
            f"{context.rules.goods[scarce].name}, and has {ledger.available(scarce):,}."
        )
        context.warn("special_project_short", text, scarce)
    project.progress = reached
    bill = {good: amount - paid[good] for good, amount in project.paid.items()}
    ledger.pay(bill, project.name, ledger_key(project.id))


def _finish(context: EconomyContext, project: SpecialProject) -> None:
    """A hidden flaw comes to light only now, when the work should be over."""
    hidden = context.secrets.project_flaws.get(context.nation.id, {})
    if flaw := hidden.pop(project.id, None):
        if not hidden:
            del context.secrets.project_flaws[context.nation.id]
        project.months, project.flaw = project.months + flaw.months, flaw.text
        delay = f" It needs {counted(flaw.months, 'more month')}." if flaw.months else ""
        text = f"A flaw has come to light in {project.name}. {flaw.text}{delay}"
        context.warn("special_project_flaw", text, project.id)
    if project.progress >= project.work:
        project.status = "finished"
        context.tell("special_project_finished", f"{project.name} is finished.", project.id)


class SteerProject(Order):
    """Pause, resume or cancel a special project. A pause keeps its progress. Nothing paid comes back."""

    type: Literal["project"] = "project"
    special_project: terms.Name
    """A special project that the GM has priced for you."""
    decision: Annotated[Decision, *terms.WORD]
    """Pause, resume or cancel."""

    syntax = "project {special_project} {decision}"
    example = 'project "Channel Tunnel" pause'
    step = Step.BUILDING
    topic = "economy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        projects = view.nation.economy.special_projects.values()
        return {
            "special_project": named_options(each for each in projects if each.is_open),
            "decision": word_options(Decision),
        }

    def subject(self, view: EconomyView) -> str:
        project = lookup.find(view.nation.economy.special_projects, self.special_project)
        return f"what happens to {project.name if project else self.special_project}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        projects = view.nation.economy.special_projects
        if (project := lookup.find(projects, self.special_project)) is None:
            yield unknown("special project", self.special_project, lookup.names(projects))
        elif not project.is_open or project.status == _STATUS[self.decision]:
            yield error(f"{project.name} is already {project.status}.")

    def apply(self, context: EconomyContext) -> None:
        project = lookup.get(context.nation.economy.special_projects, self.special_project)
        project.status = _STATUS[self.decision]
        context.tell("special_project_changed", f"{project.name} is now {project.status}.", project.id)


_STATUS: dict[Decision, ProjectStatus] = {"pause": "paused", "resume": "running", "cancel": "cancelled"}
