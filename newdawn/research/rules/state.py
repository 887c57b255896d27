"""What a nation has researched and designed, and what it does not know about that."""

from msgspec import Struct

from newdawn.atlas.state import MapSecrets
from newdawn.factions.rules.context import MonthContext, View
from newdawn.factions.rules.state import BaseNation
from newdawn.research.rules.history import Discovery, Provenance, Trial
from newdawn.research.rules.schema import ResearchRules


class Defect(Struct, frozen=True):
    """A flaw, and the Meta-Cap that had it first. Once found, it is known in all that inherited it."""

    flaw: str
    origin: str


class MetaCap(Struct):
    id: str
    name: str
    type: str
    caps: dict[str, int]
    base: str | None = None
    fixes: tuple[str, ...] = ()
    researched: bool = False
    service: int = 0
    """Months in service or on exercise."""
    flaws: tuple[Defect, ...] = ()
    """The flaws that have been found."""
    origin: str | None = None
    """If it was captured, a tag for the original."""
    frame_of: str | None = None
    """If it is the frame of a rushed template, that template. A frame has no caps, only flaws."""
    provenance: Provenance | None = None
    """It is null if the game kept no records when the nation came by the Meta-Cap."""


class Project(Struct):
    """A research project. Progress is in point-months: a full team adds `team` a month, unrushed."""

    id: str
    """A Meta-Cap's id, or a template's key."""
    name: str
    work: int
    doublings: int = 0
    novel: bool = False
    """Whether it is a new Meta-Cap, rather than a template or the study of a captured one."""
    growth_rolls: int = 0
    progress: int = 0
    rushed: list[int] = []
    """The progress made with at least one doubling, with at least two, and so on."""


class Mount(Struct, frozen=True):
    metacap: str
    holds: tuple[str, ...] = ()


class Design(Struct, frozen=True):
    id: str
    name: str
    template: str
    parts: tuple[Mount, ...]
    materials: tuple[str, ...] = ()
    retired: bool = False
    origin: str | None = None
    frame: str | None = None
    """If its template was rushed, the Meta-Cap that holds the template's flaws. It is not a part."""

    @property
    def metacaps(self) -> list[str]:
        return [each for mount in self.parts for each in (mount.metacap, *mount.holds)]

    @property
    def flaw_bearers(self) -> list[str]:
        """The Meta-Caps whose flaws it has: its parts, and its frame."""
        return [*self.metacaps, self.frame] if self.frame else self.metacaps


class Fix(Struct):
    """A fix under way. It has the id and the name of the design or Meta-Cap that is being fixed."""

    id: str
    name: str
    parts: dict[str, str]
    """By flawed Meta-Cap, its revision."""
    designs: dict[str, str | None]
    """By flawed design, its revision, once that has been drawn up."""
    started: tuple[str, ...] = ()
    """The projects that end if it is cancelled."""


class Research(Struct):
    levels: dict[str, int]
    points: dict[str, int] = {}
    """The points gained toward each subcategory's next level."""
    commitment: int = 0
    commitment_floor: int = 0
    point_months: int = 0
    focus: str | None = None
    templates: list[str] = []
    metacaps: dict[str, MetaCap] = {}
    projects: list[Project] = []
    designs: dict[str, Design] = {}
    trials: tuple[Trial, ...] = ()
    discoveries: tuple[Discovery, ...] = ()
    fixes: dict[str, Fix] = {}


class ResearchNation(BaseNation, kw_only=True):
    research: Research


class ProjectFlaw(Struct, frozen=True):
    """What the GM has hidden in a special project: its story, and the months of work that it adds."""

    text: str
    months: int


class ResearchSecrets(MapSecrets, kw_only=True):
    flaws: dict[str, dict[str, tuple[Defect, ...]]] = {}
    """Hidden flaws by faction, then by Meta-Cap."""
    project_flaws: dict[str, dict[str, ProjectFlaw]] = {}
    """Hidden flaws by faction, then by special project."""


ResearchContext = MonthContext[ResearchNation, ResearchRules, ResearchSecrets]
ResearchView = View[ResearchNation]
