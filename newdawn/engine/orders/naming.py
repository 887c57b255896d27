"""Names for the ids in an order, and in what is said of it, since nobody remembers which rival is f3."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from newdawn.core import lookup
from newdawn.core.orders import Named, Order, Problem
from newdawn.engine.orders.fields import Sort, fields_naming
from newdawn.engine.world import Nation
from newdawn.military.rules.batch_names import armies_of, army_called, id_of
from newdawn.research.rules.designs import Placement

OrderT = TypeVar("OrderT", bound=Order)


class View(Protocol):
    @property
    def nation(self) -> Nation: ...

    @property
    def factions(self) -> Mapping[str, Named]: ...


def with_names(order: OrderT, view: View) -> OrderT:
    """Returns the same order with a name for each id, wherever an order can give a name."""
    research, court = view.nation.research, view.nation.court
    tables: dict[Sort, Mapping[str, Named]] = {
        "faction": view.factions,
        "design": research.designs,
        "metacap": research.metacaps,
        "project": {each.id: each for each in research.projects},
        "leader": court.people,
    }
    named = {field: tables[sort] for field, sort, key in fields_naming(order) if key in tables.get(sort, ())}
    # These name parts of what the order makes, and not things that the order is about.
    named |= dict.fromkeys({"base", "parts", "metacaps"} & type(order).model_fields.keys(), research.metacaps)
    return order.model_copy(update={field: _renamed(getattr(order, field), named[field]) for field in named})


def _renamed(value: Any, things: Mapping[str, Named]) -> Any:
    if isinstance(value, Placement):
        return Placement(metacap=_renamed(value.metacap, things), holds=_renamed(value.holds, things))
    if isinstance(value, tuple):
        return tuple(_renamed(each, things) for each in value)
    # An old game can have a name that is also another thing's id or name, and would mean that one.
    thing = things.get(value)
    return thing.name if thing is not None and lookup.find(things, thing.name) is thing else value


def names_of_ids(order: Order, view: View) -> dict[str, str]:
    """Returns, by id, what to call each batch, structure, job or deal that the order gives by its id."""
    things = ((called, name_of(sort, called, view)) for _, sort, called in fields_naming(order))
    return {key: name for key, name in things if name}


def titled(text: str, orders: Sequence[Order], view: View) -> str:
    """Names each thing that the orders are about where a text first gives its id, as in "Militia (B1)"."""
    unnamed: dict[str, str] = {}
    hexes: set[str] = set()
    for order in orders:
        unnamed |= names_of_ids(order, view) | dict(_batches_behind_names(order, view))
        hexes.update(called for _, sort, called in fields_naming(order) if sort == "hex")
        hexes.update(getattr(order, "via", ()))

    def title(found: re.Match[str]) -> str:
        name = unnamed.pop(found["id"], None)
        # An id that is also the label of one of the orders' hexes may stand for the hex.
        if not name or found["bracket"] or found[0] in hexes:
            return found[0]
        return f"{name} ({found[0]})"

    return re.sub(r"(?P<bracket>\()?\b(?P<id>[BJST]\d+)\b", title, text)


def titled_problems(problems: Iterable[Problem], orders: Sequence[Order], view: View) -> list[Problem]:
    """Each problem's `line` must be its order's place in the list."""
    return [replace(each, message=titled(each.message, [orders[each.line - 1]], view)) for each in problems]


def _batches_behind_names(order: Order, view: View) -> Iterator[tuple[str, str]]:
    nation = view.nation
    for called in (called for _, sort, called in fields_naming(order) if sort == "batch"):
        army = army_called(called, nation)
        keys = [each.id for each in armies_of(nation).get(army, [])] if army else [id_of(called, nation)]
        yield from ((key, name) for key in keys if (name := name_of("batch", key, view)))


def name_of(sort: Sort, key: str, view: View) -> str | None:
    """Returns what to call a batch, a structure, a job or a deal, if the faction has it."""
    nation, designs = view.nation, view.nation.research.designs
    if sort == "batch" and (batch := nation.forces.batches.get(key)):
        return batch.name or designs[batch.design].name
    if sort == "structure" and (structure := nation.economy.structures.get(key)):
        return designs[structure.design].name
    if sort == "job" and (job := next((each for each in nation.economy.queue if each.id == key), None)):
        return f"{job.count} × {designs[job.design].name}"
    if sort == "deal" and (deal := nation.deals.get(key)):
        return f"Deal with {view.factions[deal.partner].name}"
    return None
