"""Edits that give a faction a special project, and change one."""

from typing import Annotated, Literal

from pydantic import Field

from newdawn.core import lookup, terms
from newdawn.core.names import name_fault
from newdawn.core.orders import Choices, named_options
from newdawn.core.schema import Key, Name, Positive, Prose, Schema
from newdawn.core.wording import counted
from newdawn.economy.rules.proposals import MAX_PROJECT_MONTHS, payable_goods
from newdawn.economy.rules.special_projects import cost_in_words
from newdawn.economy.rules.state import ProjectStatus, SpecialProject
from newdawn.engine.gm.edits.base import EditRefusedError, NationEdit, Workspace, found, require_keys
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.research.rules.state import ProjectFlaw

MAX_SPECIAL_PROJECTS = 100
"""For one faction, counting those that are over."""

Months = Annotated[int, Field(strict=True, ge=1, le=MAX_PROJECT_MONTHS)]


class ProjectTerms(Schema):
    name: Name
    text: Prose | None = None
    """What it is, and what it will bring. The faction reads this."""
    cost: Annotated[dict[Key, Positive], Field(min_length=1, max_length=terms.MAX_LISTED)]
    """What it costs each month."""
    months: Months
    """How long it takes if each month is paid in full."""
    paused: bool = False
    """Nothing is paid until the player chooses to start it."""
    flaw: Prose | None = None
    """A hidden flaw. The faction reads this only when the work should be over."""
    overrun: Annotated[int, Field(strict=True, ge=0, le=MAX_PROJECT_MONTHS)] = 0
    """The months of work that the hidden flaw adds."""


class GrantSpecialProject(NationEdit, ProjectTerms):
    """Give a faction a special project, which it pays for month by month."""

    type: Literal["special_project"] = "special_project"

    title = "Special project"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"cost": payable_goods(rules)}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        projects, rules = nation.economy.special_projects, workspace.rules
        require_keys("good to pay with", self.cost, dict(payable_goods(rules)), "cost")
        if fault := name_fault(self.name, lookup.names(projects), letters="P"):
            raise EditRefusedError(fault, field="name")
        if len(projects) >= MAX_SPECIAL_PROJECTS:
            raise EditRefusedError(f"A faction can have at most {MAX_SPECIAL_PROJECTS} special projects.")
        if self.overrun and not self.flaw:
            raise EditRefusedError("Say what the flaw is that adds these months.", field="flaw")
        key, cost = nation.next_id("P"), dict(sorted(self.cost.items()))
        status: ProjectStatus = "paused" if self.paused else "running"
        projects[key] = SpecialProject(key, self.name, cost, self.months, self.text or "", status)
        if self.flaw:
            hidden = workspace.world.secrets.project_flaws.setdefault(nation.id, {})
            hidden[key] = ProjectFlaw(self.flaw, self.overrun)
        start = "It waits for you to start it." if self.paused else "It runs until you pause or cancel it."
        price = f"{cost_in_words(cost, rules)} a month for {counted(self.months, 'month')}"
        text = f"You have a new special project: {self.name}, at {price}. {start}"
        workspace.faction_month(nation).context.tell("special_project_granted", text, key)


class ChangeSpecialProject(NationEdit):
    """Change how long a special project takes, or whether it runs. What is left out stays."""

    type: Literal["change_special_project"] = "change_special_project"
    special_project: Name
    months: Months | None = None
    """All the months that it takes, counting those that are done."""
    status: ProjectStatus | None = None
    """Marking it finished brings its reward at the end of the month."""

    title = "Change a special project"

    @classmethod
    def choices(cls, world: World, nation: Nation, rules: Ruleset) -> Choices:
        return {"special_project": named_options(nation.economy.special_projects.values())}

    def apply_to(self, nation: Nation, workspace: Workspace) -> None:
        project = found(
            "special project", self.special_project, nation.economy.special_projects, "special_project"
        )
        project.months, project.status = self.months or project.months, self.status or project.status
        if project.progress > project.work:
            raise EditRefusedError(f"More work than that has been done on {project.name}.", field="months")
