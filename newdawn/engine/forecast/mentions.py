"""Which of a faction's things an order names."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from newdawn.core import lookup
from newdawn.core.orders import Named, Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.orders.fields import Sort, fields_naming
from newdawn.military.rules.armies import FormArmy
from newdawn.military.rules.batch_names import army_called, id_of


class Thing(NamedTuple):
    """Something that an order can name. Its `sort` tells hex B2 from batch B2."""

    sort: Sort
    id: str


_LETTERS: dict[Sort, str] = {
    "batch": "B",
    "job": "J",
    "deal": "T",
    "design": "D",
    "metacap": "M",
    "project": "M",
}


def numbered(before: Mapping[str, int], after: Mapping[str, int]) -> Iterator[Thing]:
    """The things that were given ids between two readings of a nation's counters."""
    for sort, letter in _LETTERS.items():
        for number in range(before.get(letter, 0), after.get(letter, 0)):
            yield Thing(sort, f"{letter}{number + 1}")


def mentions(order: Order, briefing: Briefing) -> Iterator[Thing]:
    nation = briefing.nation
    by_name: dict[Sort, Mapping[str, Named]] = {
        "design": nation.research.designs,
        "metacap": nation.research.metacaps,
        "project": {project.id: project for project in nation.research.projects},
        "leader": nation.court.people,
        "faction": briefing.factions,
        "prisoner": nation.court.prisoners,
    }
    if isinstance(order, FormArmy):
        yield Thing("army", army_called(order.name, nation) or order.name)
    for _, sort, called in fields_naming(order):
        if sort == "batch":
            army = army_called(called, nation)
            yield Thing("army", army) if army else Thing(sort, id_of(called, nation))
        elif sort not in by_name:
            yield Thing(sort, called)
        elif (found := lookup.find(by_name[sort], called)) is not None:
            yield Thing(sort, next(key for key, each in by_name[sort].items() if each is found))
