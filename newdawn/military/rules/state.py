"""A nation's armed forces, and what it has seen of others'."""

from typing import Literal

from msgspec import Struct

from newdawn.atlas.hexes import distance
from newdawn.core.wording import counted
from newdawn.economy.rules.state import EconomyNation
from newdawn.factions.rules.context import MonthContext, View
from newdawn.military.rules.schema import Drill, Layer, MilitaryRules, Stance
from newdawn.research.rules.state import ResearchSecrets

DutyKind = Literal["bombard", "blockade", "supply"]
LaneState = Literal["open", "blockaded", "raided", "too_far"]


class Duty(Struct, frozen=True):
    """What a ship or an aircraft does to a hex every month, once it is there."""

    kind: DutyKind
    hex: str


class Batch(Struct):
    id: str
    design: str
    hex: str
    units: int
    """The units that are fit to fight."""
    morale: int
    retreat_at: int
    """The percent of losses at which it leaves a battle."""
    formed: int
    training: int = 0
    veterancy: int = 0
    disabled: int = 0
    damage: int = 0
    """The damage on the unit that is next to fall."""
    stance: Stance = "defend"
    layer: Layer | None = None
    drill: Drill = "none"
    destination: str | None = None
    route: tuple[str, ...] = ()
    progress: int = 0
    """Points of Speed spent toward the next hex."""
    hexes_run: int = 0
    """The hexes that it has moved since it last refuelled."""
    rounds_fired: int = 0
    """The rounds that it has fired since it last rearmed."""
    carrier: str | None = None
    refit: str | None = None
    moved: bool = False
    fought: bool = False
    duty: Duty | None = None
    name: str | None = None
    """Its nickname."""
    army: str | None = None
    """The name of its army."""
    waypoints: tuple[str, ...] = ()
    """The hexes that it has yet to pass on the way to its destination."""
    in_step: bool = False
    """Whether it marches on its army's order, and so arrives with the others that do."""
    holding: bool = False
    """Whether it was ordered to halt where it is."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    @property
    def experience(self) -> int:
        return self.training + self.veterancy

    @property
    def heads(self) -> int:
        return self.units + self.disabled

    @property
    def broken(self) -> bool:
        return self.morale == 0


class RallyPoint(Struct, frozen=True):
    """Where new units go, and the army that they join. With no hex, they go to that army."""

    design: str | None
    """None for every design that has no rally point of its own."""
    hex: str | None
    army: str | None


class Contact(Struct, frozen=True):
    """A rival's batch or structure, as it looks from outside."""

    tag: str
    faction: str
    template: str
    propulsion: str | None
    armed: bool
    units: int
    refinement: int = 0
    """How modern its arms look: the average Refinement of its best weapon and its best armour."""


class Observation(Struct, frozen=True):
    month: int
    contacts: tuple[Contact, ...]
    wrecks: int


class Wreck(Struct, frozen=True):
    faction: str
    design: str
    disabled: int
    destroyed: int


class ClosedCoast(Struct, frozen=True):
    """The blockade that a faction is under."""

    by: tuple[str, ...]
    waters: tuple[str, ...]
    """Where the blockading ships are."""
    closed: int
    coast: int
    """Its hexes that touch water, of which `closed` are closed."""
    trade: int
    """The percent of its Trade that it loses."""
    support: int
    """The change of its Domestic Support each month."""
    ports_shut: bool
    """Whether it can send no goods and no supply by sea."""


class Lane(Struct, frozen=True):
    """The sea lane that a batch keeps to a shore."""

    batch: str
    shore: str
    state: LaneState
    hexes: tuple[str, ...] = ()
    """The water that it crosses if it is open, from the home port on."""


class Rumour(Struct, frozen=True, order=True):
    """Word of a relic within `radius` of a hex. It was true when it was heard."""

    hex: str
    radius: int
    guards: int

    def covers(self, label: str) -> bool:
        return distance(self.hex, label) <= self.radius

    def in_words(self, place: str) -> str:
        where = f"within {counted(self.radius, 'hex')} of" if self.radius else "at"
        guards = f"guards of strength {self.guards}" if self.guards else "no guards"
        return f"A relic is said to lie in ruins {where} {place}, with {guards}."


class Relic(Struct, frozen=True):
    """Intact systems from before the war, all of one Meta-Cap."""

    name: str
    type: str
    caps: dict[str, int]
    count: int
    guards: int = 0
    rumour: Rumour | None = None
    """What is said of it, which its finder then knows to be spent."""


class Forces(Struct):
    batches: dict[str, Batch] = {}
    observations: dict[str, Observation] = {}
    """What was last seen in each hex. It stays until the hex is seen again."""
    systems: dict[str, int] = {}
    """The systems that were salvaged intact, by Meta-Cap."""
    insight: dict[str, int] = {}
    """The technology points already drawn from each Meta-Cap."""
    rumours: list[Rumour] = []
    searches: dict[str, int] = {}
    """By hex, how many searches for a relic have found nothing."""
    relics_found: dict[str, str] = {}
    """By hex, the Meta-Cap that a search found there."""
    hoard: int = 0
    """The points that scavengers have gained by plunder and salvage. Their bands grow with it."""
    blockade: ClosedCoast | None = None
    lanes: list[Lane] = []
    cut_off: list[str] = []
    """Its hexes that give no supply, being overseas on land shared with an enemy that no sea lane reaches."""
    rally_points: list[RallyPoint] = []


class MilitaryNation(EconomyNation, kw_only=True):
    forces: Forces


class Promise(Struct, frozen=True):
    """What failed rolls have added to a batch's next ones."""

    training: int = 0
    veterancy: int = 0


class Direction(Struct, frozen=True):
    """What the GM has a Broken batch do, in place of the computer."""

    hex: str | None = None
    """Where it marches. In its own hex, or with none, it stands still."""
    defect_to: str | None = None


class MilitarySecrets(ResearchSecrets, kw_only=True):
    promise: dict[str, dict[str, Promise]] = {}
    """By faction, then by batch."""
    directions: dict[str, dict[str, Direction]] = {}
    """The GM's orders for Broken batches, by faction and then by batch."""
    relics: dict[str, Relic] = {}
    """By hex, those that nobody has found."""


MilitaryContext = MonthContext[MilitaryNation, MilitaryRules, MilitarySecrets]
MilitaryView = View[MilitaryNation]
