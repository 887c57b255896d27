"""Giving a name to a hex that one holds."""

from collections.abc import Iterable, Iterator
from typing import Literal

from newdawn.atlas.orders import HexName
from newdawn.atlas.places import plain_name, reads_as_hex, search_key, told_apart
from newdawn.atlas.state import Place
from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.names import name_fault
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.core.schema import MAX_NAME
from newdawn.factions.rules.context import FactionContext, FactionView, notes_of
from newdawn.factions.rules.schema import FactionRules

MAX_RENAMES = 10
"""In one faction's month. Each new name is compared with every name on the map."""
MAX_PLACE_NAME = MAX_NAME - len(" (AAA1000)")
"""It leaves room for the label that tells two places of one name apart."""


class Rename(Order):
    """Name or rename a hex that you hold. Others learn the name when they see the hex."""

    type: Literal["rename"] = "rename"
    hex: HexName
    """Which of your hexes."""
    name: terms.Name
    """Its name from next month."""

    syntax = "rename {hex} to {name}"
    example = 'rename K12 to "New Hope"'
    step = Step.FIELDWORK
    topic = "economy"

    @classmethod
    def choices(cls, view: FactionView, rules: FactionRules) -> Choices:
        return {"hex": [(label, view.hex_name(label)) for label in view.nation.territory]}

    def subject(self, view: FactionView) -> str:
        return f"the name of {self.hex}"

    def check(self, view: FactionView, rules: FactionRules) -> Iterator[Objection]:
        given = notes_of(view).get(Rename, [])
        if self.hex not in view.nation.territory:
            yield error(f"{view.hex_name(self.hex)} is not your territory.")
        elif len(given) >= MAX_RENAMES:
            yield error(f"You can name at most {MAX_RENAMES} hexes a month.")
        elif len(self.name) > MAX_PLACE_NAME:
            yield error(f"A place's name has at most {MAX_PLACE_NAME} characters.")
        elif reads_as_hex(self.name):
            yield error(f'"{self.name}" would be mistaken for a hex\'s label. Choose another name.')
        else:
            known = (plain_name(label, place) for label, place in view.places.items() if label != self.hex)
            if fault := _clash(self.name, [*known, *given]):
                yield error(fault)

    def apply(self, context: FactionContext) -> None:
        context.notes.setdefault(Rename, []).append(self.name)


def _clash(name: str, others: list[str]) -> str | None:
    """Orders find a place without its accents, so two names must differ by more than those."""
    key = search_key(name)
    if alike := next((other for other in others if search_key(other) == key), None):
        return f'The name "{alike}" is taken.'
    return name_fault(name, others)


def renamed_places(places: dict[str, Place], contexts: Iterable[FactionContext]) -> dict[str, Place]:
    """The world's places once the month's new names are given.

    A name that is in use somewhere that its giver does not know of is allowed, as a refusal would tell of
    that place. The label is added to it instead, for the GM and for whoever comes to know both.
    """
    new: dict[str, Place] = {}
    for context in contexts:
        for order in context.orders(Rename):
            old = places.get(order.hex)
            new[order.hex] = Place(order.name, old.population if old else 0)
            context.tell(
                "renamed",
                f"{context.hex_name(order.hex)} is now called {order.name}.",
                order.hex,
                hex=order.hex,
            )
    return told_apart(places | new, new) if new else places
