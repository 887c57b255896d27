"""A faction as a people and a territory."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from newdawn.atlas.state import Place, Sighting
from newdawn.core.modifiers import Modifier
from newdawn.core.names import looks_like_id
from newdawn.core.wording import counted

Role = Literal["major", "minor", "rebels", "scavengers"]
Treaty = Literal["peace", "alliance", "trade"]
Wrong = Literal["attack", "treachery", "attack_on_ally", "broken_deal", "plot"]
InventionKind = Literal["cap", "project"]


class Rival(Struct, frozen=True):
    """What everyone knows of a faction."""

    id: str
    name: str
    role: Role = "major"
    fallen: bool = False
    team: str = ""
    """The name of its team, if it is in one. A team wins together."""

    @property
    def reference(self) -> str:
        """What to write in an order to mean it: its name, unless that would be read as an id."""
        return self.id if looks_like_id(self.name) else self.name


class Relation(Struct, frozen=True):
    """How two factions stand with each other. With nothing set, they are at peace."""

    war: bool = False
    alliance: bool = False
    parting: bool = False
    """The alliance ends with this month."""
    trade: bool = False
    truce_until: int = 0

    def holds(self, treaty: Treaty) -> bool:
        return {"peace": not self.war, "alliance": self.alliance, "trade": self.trade}[treaty]


class Offer(Struct, frozen=True, order=True):
    by: str
    to: str
    treaty: Treaty
    until: int
    terms: str = ""
    """What the two sides would promise, in Markdown. No rule enforces it."""


class Terms(Struct, frozen=True, order=True):
    """The written terms of a treaty that is in force."""

    partner: str
    treaty: Treaty
    text: str
    signed: int


class Remark(Struct, frozen=True, order=True):
    """What one faction told another with its orders, in plain text."""

    month: int
    by: str
    to: str
    text: str


class Grievance(Struct, frozen=True, order=True):
    """A wrong that another faction did.

    `attack` is a declaration of war, and `treachery` one that broke a truce or a treaty. `plot` is a covert
    operation, other than spying, whose agents were caught.
    """

    month: int
    by: str
    wrong: Wrong


class CivilWar(Struct, frozen=True):
    against: str
    since: int


class Condition(Struct, frozen=True):
    """Modifiers that last for some months."""

    id: str
    label: str
    modifiers: tuple[Modifier, ...]
    until: int
    """The last month in which they count."""


_PEACE = Relation()


class Proposal(Struct, frozen=True):
    """An invention that a player asks for. `months` and the monthly `cost` are what they suggest."""

    kind: InventionKind
    name: str
    months: int | None = None
    cost: dict[str, int] = {}

    def __str__(self) -> str:
        cost = ", ".join(f"{amount:,} {good.replace('_', ' ').title()}" for good, amount in self.cost.items())
        price = f", at {cost} a month" if cost else ""
        length = f", for {counted(self.months, 'month')}" if self.months else ""
        return f"Proposed {self.kind}: {self.name}{price}{length}"


class FreeAction(Struct):
    id: str
    month: int
    text: str
    ruling: str | None = None
    ruled: int | None = None
    proposal: Proposal | None = None
    ruling_markdown: bool = False
    """Otherwise the ruling is plain text."""


class BaseNation(Struct, kw_only=True):
    id: str
    name: str
    capital: str
    citizens: int
    support: int
    province: str = ""
    """The name of the province that it began in, which tells what resources it is rich in."""
    conquered: dict[str, int] = {}
    """The citizens who were taken in war and have not yet settled, by the faction that lost them."""
    traits: list[str] = []
    conditions: dict[str, Condition] = {}
    territory: list[str] = []
    chart: dict[str, Sighting] = {}
    places_seen: dict[str, Place | None] = {}
    """By hex, the names that it has seen and that the old map does not give. Null if a name has gone."""
    actions: dict[str, FreeAction] = {}
    relations: dict[str, Relation] = {}
    offers: list[Offer] = []
    """The offers of treaties that it has made and received."""
    treaty_terms: list[Terms] = []
    remarks: list[Remark] = []
    """The latest that it has sent to each faction and had from each, the oldest first."""
    grievances: list[Grievance] = []
    civil_war: CivilWar | None = None
    counters: dict[str, int] = {}

    def next_id(self, prefix: str) -> str:
        """Takes the next id with this prefix.

        Each faction numbers its own things, because a shared counter would show what rivals do.
        """
        self.counters[prefix] = self.counters.get(prefix, 0) + 1
        return f"{prefix}{self.counters[prefix]}"

    def relation(self, other: str) -> Relation:
        return self.relations.get(other, _PEACE)

    def revise(self, other: str, **changes: bool | int) -> bool:
        """Changes this side's record of a relation, and returns whether anything changed."""
        before = self.relations.pop(other, _PEACE)
        if (after := replace(before, **changes)) != _PEACE:
            self.relations[other] = after
        self.treaty_terms = [
            each for each in self.treaty_terms if each.partner != other or after.holds(each.treaty)
        ]
        return after != before

    @property
    def unsettled(self) -> int:
        """How many of its citizens are conquered people."""
        return min(self.citizens, sum(self.conquered.values()))

    @property
    def enemies(self) -> set[str]:
        return {other for other, relation in self.relations.items() if relation.war}

    @property
    def friends(self) -> set[str]:
        """The ids of this faction and its allies."""
        return {self.id, *(other for other, relation in self.relations.items() if relation.alliance)}

    def may_enter(self, owner: str | None) -> bool:
        if owner is None or owner == self.id:
            return True
        relation = self.relation(owner)
        return relation.war or relation.alliance
