"""A scenario: all that a game starts from. It holds no person, message or seed.

Decoding one checks only its form. `checking.check_scenario` checks its limits and its sense.
"""

from msgspec import Struct

from newdawn.atlas import state as atlas
from newdawn.atlas.state import Hex, Place, Region
from newdawn.core.calendar import Calendar
from newdawn.engine.plot_state import Document
from newdawn.engine.world import Nation, Secrets, Victory
from newdawn.engine.worldgen.setup import Characters
from newdawn.factions.rules.custom_figures import CustomFigure
from newdawn.factions.rules.profile import Presentation
from newdawn.factions.rules.state import Role
from newdawn.military.rules.state import Wreck

FORMAT = 1

MAX_HEXES = 80_000
MAX_SIDE = 400
"""The most columns, and the most rows."""
MAX_PLACES = atlas.MAX_PLACES
MAX_REGIONS = atlas.MAX_REGIONS
MAX_STARTS = 1_000
MAX_TITLE = 80
MAX_CREDIT = 500


class Start(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a faction can begin. Whoever begins here is given all of its hexes."""

    hex: str
    """The capital."""
    home: tuple[str, ...] = ()
    """The other home hexes, in the order of the ruleset's `map.home`. For scavengers, their other camps."""

    @property
    def hexes(self) -> tuple[str, ...]:
        return self.hex, *self.home


class Purchase(Struct, frozen=True, forbid_unknown_fields=True):
    """A point buy, as the `found` order gives it."""

    preset: str | None = None
    raises: dict[str, int] = {}
    traits: tuple[str, ...] = ()


class Faction(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    role: Role = "major"
    """Each major faction has a seat."""
    start: str | None = None
    """The `hex` of one of the scenario's starts. A faction that has a nation in `state` needs none."""
    point_buy: Purchase | None = None
    """What the GM has fixed. With none, a major faction's player does the point buy in the first turn."""
    fallen: bool = False
    presentation: Presentation | None = None
    """Its colour, composed flag and factbook."""
    team: str = ""
    """Major factions with the same team win together. In a new world they begin as allies."""
    figures: dict[str, int] = {}
    """By custom figure, the value with which it begins, if that is not the figure's own `start`."""


class OnEarth(Struct, frozen=True, forbid_unknown_fields=True):
    """The part of the Earth that a map was drawn from, and the size that was asked for."""

    latitude: float
    longitude: float
    width_km: float
    height_km: float
    hexes: int | None = None


class Schedule(Struct, frozen=True, forbid_unknown_fields=True):
    """When turns run. Spans of time are in seconds."""

    cron: str = ""
    interval: int | None = None
    zone: str = "UTC"
    grace: int | None = None
    runs_when_ready: bool = False
    review: bool = False
    review_limit: int | None = None
    absence_limit: int | None = None
    absence: str = "computer"


class GameState(Struct, kw_only=True, forbid_unknown_fields=True):
    """What a game under way has besides its map."""

    nations: dict[str, Nation]
    wrecks: dict[str, list[Wreck]] = {}
    secrets: Secrets
    """Without the salt. Hidden deposits, custom figures and plot items are the scenario's own."""


class Scenario(Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = FORMAT
    title: str = ""
    opening: str = ""
    """What players are told of the setting."""
    credit: str = ""
    """Where the map's data came from."""

    hexes: dict[str, Hex]
    """By label. They may make any shape. An owner is a key of `factions`."""
    undiscovered: dict[str, dict[str, int]] = {}
    """The deposits that prospecting can find: by hex, then by resource."""
    places: dict[str, Place] = {}
    """By hex. No two have the same name."""
    regions: tuple[Region, ...] = ()
    known_geography: bool = True
    on_earth: OnEarth | None = None
    """With it, a GM can put a capital on a real city that `places` leaves out."""

    starts: tuple[Start, ...] = ()
    """There may be more than there are factions."""
    factions: dict[str, Faction] = {}
    """By id: f1, f2 and so on, with no gaps."""

    calendar: Calendar = Calendar()
    month: int = 1
    """The first month to be played. It is above 1 only for a game that was begun elsewhere."""
    house_rules: str = ""
    """TOML, laid over the standard ruleset."""
    victory: Victory = Victory("score", 40, 60)
    public_scores: bool = False
    custom_figures: dict[str, CustomFigure] = {}
    """By key, such as `legitimacy`."""
    plot: dict[str, Document] = {}
    """By id, each item as the API takes it. It names factions by their ids."""
    tech_level: int | None = None
    """The level at which every subcategory starts. With none, it is the ruleset's."""
    characters: Characters = "reflex"
    events: bool = True
    """Whether world events are drawn."""
    schedule: Schedule | None = None
    """With none, a game keeps its own."""

    state: GameState | None = None
    """With none, every faction starts with what the ruleset gives it."""

    @property
    def majors(self) -> dict[str, Faction]:
        """The factions that have seats, in the order of their ids."""
        return {key: each for key, each in self.factions_in_order().items() if each.role == "major"}

    def factions_in_order(self) -> dict[str, Faction]:
        """The factions in the order of their ids. Storage sorts f10 before f2."""
        return dict(sorted(self.factions.items(), key=lambda item: (len(item[0]), item[0])))

    def owners(self) -> dict[str, str]:
        """Who will hold each hex that is held: its owner, or else the faction whose start has it."""
        starts = {start.hex: start for start in self.starts}
        homes = {
            label: key
            for key, faction in self.factions.items()
            if faction.start in starts
            for label in starts[faction.start].hexes
        }
        return homes | {label: place.owner for label, place in self.hexes.items() if place.owner}
