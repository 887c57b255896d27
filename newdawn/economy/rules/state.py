"""A nation's stocks, structures, settings and build queue."""

from typing import Literal

from msgspec import Struct

from newdawn.core.goods import multiplied
from newdawn.core.totals import ceil_div
from newdawn.economy.rules.schema import EconomyRules
from newdawn.factions.rules.context import MonthContext, View
from newdawn.research.rules.state import ResearchNation, ResearchSecrets

MONTH_OF_WORK = 1000
"""A special project's progress in a month that is paid in full."""

ProjectStatus = Literal["running", "paused", "finished", "cancelled"]


class Structure(Struct):
    id: str
    design: str
    hex: str
    damage: int = 0
    formed: int = 0
    refit: str | None = None
    """The design that it takes at the end of the month."""


class Item(Struct):
    """One unit or structure that has been begun."""

    industry: int = 0
    months: int = 0


class Job(Struct):
    id: str
    design: str
    hex: str
    waiting: int
    begun: list[Item] = []
    repeat: int = 0
    """How many it starts again with, at the end of the queue, each time that it is finished."""

    @property
    def count(self) -> int:
        return self.waiting + len(self.begun)


class SpecialProject(Struct):
    """A work that the GM has priced for this faction alone."""

    id: str
    name: str
    cost: dict[str, int]
    """By good, for each month."""
    months: int
    text: str = ""
    status: ProjectStatus = "running"
    progress: int = 0
    """In thousandths of a month's work."""
    flaw: str | None = None
    """A flaw that has come to light."""

    @property
    def work(self) -> int:
        return self.months * MONTH_OF_WORK

    @property
    def months_left(self) -> int:
        """If each is paid in full."""
        return ceil_div(self.work - self.progress, MONTH_OF_WORK)

    @property
    def is_open(self) -> bool:
        return self.status in ("running", "paused")

    @property
    def paid(self) -> dict[str, int]:
        """It follows from the progress, so many short months cost exactly what one full month does."""
        return dict.fromkeys(self.cost, 0) | multiplied(self.cost, self.progress, MONTH_OF_WORK)


class Economy(Struct):
    stocks: dict[str, int]
    mobilised: dict[str, int] = {}
    ranks: dict[str, int] = {}
    """Each sector's priority, where it differs from the ruleset's."""
    limits: dict[str, int] = {}
    """Limits on output, by resource or process. What has no entry runs at full capacity."""
    burn_limits: dict[str, int] = {}
    allocations: dict[str, int] = {}
    prosperity: int = 0
    """The percent that last month's civilian goods add to Trade."""
    outputs: tuple[int, ...] = ()
    """The Industry and Research that had workers in each of the last months, if the score counts them."""
    scrap: int = 0
    """Industry from last month's salvage."""
    structures: dict[str, Structure] = {}
    queue: list[Job] = []
    special_projects: dict[str, SpecialProject] = {}


class EconomyNation(ResearchNation, kw_only=True):
    economy: Economy


EconomyContext = MonthContext[EconomyNation, EconomyRules, ResearchSecrets]
EconomyView = View[EconomyNation]
