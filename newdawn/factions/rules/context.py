"""What an order may read, and what a month's steps work with.

Each package extends the nation, the ruleset and the secrets of the one below, so a higher
package's context can be handed to a lower package's rules.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from newdawn.atlas.old_world import OldMap
from newdawn.atlas.places import Places, place_name
from newdawn.atlas.state import Extent, Hex, MapSecrets
from newdawn.core.calendar import Calendar
from newdawn.core.dice import SEALED, Cup, Dice
from newdawn.core.events import Event
from newdawn.core.goods import Bill, Ledger
from newdawn.core.modifiers import Effects
from newdawn.core.orders import Order
from newdawn.core.totals import Total
from newdawn.factions.rules.schema import FactionRules
from newdawn.factions.rules.state import BaseNation, Rival

NationT = TypeVar("NationT", bound=BaseNation, covariant=True)
RulesT = TypeVar("RulesT", bound=FactionRules, covariant=True)
SecretsT = TypeVar("SecretsT", bound=MapSecrets, covariant=True)
OrderT = TypeVar("OrderT", bound=Order)


class View(Protocol[NationT]):
    """What an order's check may read: only what the faction knows. A Briefing is one."""

    @property
    def month(self) -> int: ...
    @property
    def nation(self) -> NationT: ...
    @property
    def factions(self) -> Mapping[str, Rival]: ...
    @property
    def extent(self) -> Extent: ...
    @property
    def calendar(self) -> Calendar: ...
    @property
    def old_map(self) -> OldMap: ...
    @property
    def places(self) -> Places: ...
    def hex_name(self, label: str, *, near: bool = False) -> str: ...
    def capacity(self, flow: str) -> int:
        """Returns the faction's points of Industry or of Research."""


@dataclass(frozen=True)
class MonthContext(Generic[NationT, RulesT, SecretsT]):
    """One faction's month in progress."""

    month: int
    nation: NationT
    factions: Mapping[str, Rival]
    extent: Extent
    rules: RulesT
    hexes: dict[str, Hex]
    secrets: SecretsT
    dice: Dice
    effects: Effects
    ledger: Ledger
    calendar: Calendar
    old_map: OldMap
    places: Places
    """The names that the faction knew as the month began."""
    dues: dict[str, Bill] = field(default_factory=dict)
    """By sector, the bills still to come, which earlier steps must leave room for."""
    accepted: list[Order] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    figures: dict[str, Total] = field(default_factory=dict)
    notes: dict[Hashable, Any] = field(default_factory=dict)
    """What has been worked out for this step's orders, such as routes. Each step starts with none."""

    @property
    def open_dice(self) -> Cup:
        return self.dice.cup(self.nation.id, self.nation.id, self.nation.id)

    @property
    def secret_dice(self) -> Cup:
        return self.dice.cup(SEALED, self.nation.id, self.nation.id)

    def capacity(self, flow: str) -> int:
        return self.effects.total(flow).within(0).value

    def hex_name(self, label: str, *, near: bool = False) -> str:
        return place_name(label, self.places, near=near)

    def orders(self, kind: type[OrderT]) -> list[OrderT]:
        return [order for order in self.accepted if isinstance(order, kind)]

    def tell(
        self,
        kind: str,
        text: str,
        subject: str | None = None,
        *,
        hex: str | None = None,
        batches: Iterable[str] = (),
    ) -> None:
        self.events.append(Event(kind, text, self.nation.id, False, subject, hex, tuple(batches)))

    def warn(
        self,
        kind: str,
        text: str,
        subject: str | None = None,
        *,
        hex: str | None = None,
        batches: Iterable[str] = (),
    ) -> None:
        self.events.append(Event(kind, text, self.nation.id, True, subject, hex, tuple(batches)))

    def tell_gm(self, kind: str, text: str) -> None:
        self.events.append(Event(kind, f"{self.nation.name}: {text}"))


FactionContext = MonthContext[BaseNation, FactionRules, MapSecrets]
FactionView = View[BaseNation]


def notes_of(view: FactionView) -> dict[Hashable, Any]:
    """The view's cache of what has been worked out in this step. A Briefing keeps none."""
    return getattr(view, "notes", {})
