"""Which of a faction's things an order names."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from newdawn.core import lookup
from newdawn.core.orders import Named, Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.military.rules.armies import FormArmy
from newdawn.military.rules.batch_names import army_called, id_of

Sort = Literal[
    "batch",
    "army",
    "structure",
    "job",
    "deal",
    "design",
    "metacap",
    "project",
    "leader",
    "faction",
    "hex",
    "contact",
    "prisoner",
]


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

# What a field of that name may hold, in any order.
_FIELDS: dict[str, tuple[Sort, ...]] = {
    **dict.fromkeys(["batch", "batches", "into", "carrier"], ("batch",)),
    **dict.fromkeys(["project", "template"], ("project",)),
    **dict.fromkeys(["leader", "tutor", "team"], ("leader",)),
    **dict.fromkeys(["faction", "to"], ("faction",)),
    **dict.fromkeys(["hex", "hexes", "land"], ("hex",)),
    **dict.fromkeys(["flawed", "fix"], ("design", "metacap")),
    "metacap": ("metacap", "project"),
    "target": ("batch", "structure"),
    "prisoner": ("leader", "prisoner"),
    "structure": ("structure",),
    "job": ("job",),
    "deal": ("deal",),
    "design": ("design",),
    "contact": ("contact",),
}


def numbered(before: Mapping[str, int], after: Mapping[str, int]) -> Iterator[Thing]:
    """The things that were given ids between two readings of a nation's counters."""
    for sort, letter in _LETTERS.items():
        for number in range(before.get(letter, 0), after.get(letter, 0)):
            yield Thing(sort, f"{letter}{number + 1}")


def fields_naming(order: Order) -> Iterator[tuple[str, Sort, str]]:
    """Returns each field that may name a thing, the sort of thing, and what the order calls it."""
    for field, value in order:
        for sort in _FIELDS.get(field, ()) if value else ():
            for called in value if isinstance(value, tuple) else (value,):
                yield field, sort, called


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
