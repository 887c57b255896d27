"""Which fields of an order name a thing, and what sort of thing."""

from collections.abc import Iterator
from typing import Literal

from newdawn.core.orders import Order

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


def fields_naming(order: Order) -> Iterator[tuple[str, Sort, str]]:
    """Returns each field that may name a thing, the sort of thing, and what the order calls it."""
    for field, value in order:
        for sort in _FIELDS.get(field, ()) if value else ():
            for called in value if isinstance(value, tuple) else (value,):
                yield field, sort, called
