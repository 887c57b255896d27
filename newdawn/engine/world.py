"""The whole state of a game, as one document."""

from typing import Literal

from msgspec import Struct, field

from newdawn.atlas.old_world import OldWorld
from newdawn.atlas.state import Extent, Hex, Place, Region
from newdawn.core.calendar import Calendar
from newdawn.core.storage import FORMAT
from newdawn.engine.plot_state import HeldObjective, OpenDilemma, Plot, PublicNews
from newdawn.engine.schema import Ruleset
from newdawn.factions.rules.context import MonthContext, View
from newdawn.factions.rules.custom_figures import CustomFigure, FigureValues
from newdawn.factions.rules.state import Rival
from newdawn.leaders.rules.state import LeaderNation, LeaderSecrets
from newdawn.leaders.rules.systems.registry import SystemKey
from newdawn.military.rules.state import Wreck

VictoryKind = Literal["score", "land", "last_standing", "objectives", "none"]


class Victory(Struct, frozen=True):
    """How the game is won. Each number counts for one kind: land, score and objectives, in that order."""

    kind: VictoryKind = "none"
    land_share: int = 100
    last_month: int = 0
    objectives: int = 3


class Verdict(Struct, frozen=True):
    winners: tuple[str, ...]
    month: int
    why: str


class Incident(Struct, frozen=True):
    """A world event that strikes as the coming month begins."""

    event: str
    hex: str
    announced: bool = False


class Nation(LeaderNation, kw_only=True):
    """One faction's whole state. It holds only what its owner may know."""

    creation_points: int | None = None
    """The points that it has to spend on its creation. Null once it has been created."""
    incidents: list[Incident] = []
    dilemmas: dict[str, OpenDilemma] = {}
    objectives: dict[str, HeldObjective] = {}

    @property
    def objectives_achieved(self) -> int:
        return sum(each.state == "achieved" for each in self.objectives.values())


class Secrets(LeaderSecrets, kw_only=True):
    """What only the GM may know."""

    custom_figures: dict[str, CustomFigure] = {}
    figure_values: FigureValues = {}
    """A briefing takes from these two the figures that are shown."""
    plot: Plot = field(default_factory=Plot)


class World(Struct, kw_only=True):
    format: int = FORMAT
    month: int
    """The month that is about to be played."""
    factions: dict[str, Rival]
    nations: dict[str, Nation]
    extent: Extent
    hexes: dict[str, Hex]
    places: dict[str, Place] = {}
    """By hex."""
    regions: tuple[Region, ...] = ()
    known_geography: bool = False
    """Whether every faction knows the terrain and the names of the hexes that it has not seen."""
    old_world: OldWorld = OldWorld()
    """What `known_geography` gives every faction."""
    calendar: Calendar = Calendar()
    title: str = ""
    opening: str = ""
    credit: str = ""
    """These three are its scenario's."""
    wrecks: dict[str, list[Wreck]] = {}
    secrets: Secrets
    tech_level: int = 1
    """The technology level at which a new faction starts."""
    characters: SystemKey | None = None
    """The character system, if the game has leaders."""
    eventful: bool = False
    victory: Victory = Victory()
    verdict: Verdict | None = None
    public_news: list[PublicNews] = []
    public_scores: bool = False
    """Whether every faction is told the score of every major faction."""


NationContext = MonthContext[Nation, Ruleset, Secrets]
NationView = View[Nation]
