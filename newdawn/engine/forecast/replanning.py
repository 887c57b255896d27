"""Adding, changing or withdrawing one order, so that the others still mean what they meant."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from newdawn.core.orders import Order
from newdawn.engine.forecast.mentions import Thing
from newdawn.engine.forecast.plan import Plan
from newdawn.engine.orders.fields import fields_naming
from newdawn.research.rules.designs import DrawUp


class Revised(NamedTuple):
    orders: list[Order]
    line: int
    """Where the new or changed order is among them, from 1. It is 0 after a withdrawal."""
    replaced: list[Order]
    """The saved orders that were meant to go."""
    dropped: list[Order]
    """Those that could not stay without them."""


def added(plan: Plan, order: Order, instead_of: Collection[Order]) -> Revised:
    """Puts the order last, and takes out those that it overrules. The result may have errors."""
    gone = [each.line for each in plan.listed if each.order in instead_of]
    return _with(plan, len(plan.orders) + 1, order, _all_but(plan, gone), gone)


def changed(plan: Plan, line: int, order: Order) -> Revised:
    """Puts the order in the place of the one on that line. The result may have errors."""
    return _with(plan, line, order, _all_but(plan, [line]) | _renamed(plan, line, order), [line])


def withdrawn(plan: Plan, line: int) -> Revised:
    """Takes out the order on that line, and every order that would then be refused."""
    kept = _all_but(plan, [line])
    while True:
        trial = _rehearsed(plan, kept)
        # Ids are always mapped from the first list, so that none is renumbered twice.
        renumbered = _renumbered(plan, {each: plan.orders[each - 1] for each in kept}, trial)
        if renumbered != kept:
            trial = _rehearsed(plan, renumbered)
        lines = list(renumbered)
        refused = {lines[each.line - 1] for each in trial.checked.problems if each.severity == "error"}
        if not refused and len(renumbered) == len(kept):
            return _revised(plan, renumbered, 0, [line])
        kept = {each: order for each, order in renumbered.items() if each not in refused}


def without(plan: Plan, line: int) -> Plan:
    return _rehearsed(plan, _all_but(plan, [line]))


def _all_but(plan: Plan, lines: Collection[int]) -> dict[int, Order]:
    return {each.line: each.order for each in plan.listed if each.line not in lines}


def _with(plan: Plan, line: int, order: Order, others: Mapping[int, Order], gone: Collection[int]) -> Revised:
    orders = dict(sorted({**others, line: order}.items()))
    if any(plan.created.values()):
        trial = _rehearsed(plan, orders)
        # An order that is refused makes nothing, and the others must not be dropped for that.
        if all(each.severity != "error" for each in trial.listed[list(orders).index(line)].problems):
            orders = dict(sorted(({line: order} | _renumbered(plan, orders, trial)).items()))
    return _revised(plan, orders, list(orders).index(line) + 1, gone)


def _renamed(plan: Plan, line: int, order: Order) -> dict[int, Order]:
    """The orders that use a new design, which follow it to its new name."""
    if not isinstance(order, DrawUp):
        return {}
    return {
        each.line: each.order.model_copy(update={"design": order.name})
        for thing in plan.created.get(line, ())
        for each in plan.about[thing]
        if each.line != line
    }


def _revised(plan: Plan, orders: Mapping[int, Order], line: int, gone: Collection[int]) -> Revised:
    """`orders` are by the lines that they had in the plan."""
    replaced = [each.order for each in plan.listed if each.line in gone]
    dropped = [order for was, order in _all_but(plan, gone).items() if was not in orders]
    return Revised(list(orders.values()), line, replaced, dropped)


def _rehearsed(plan: Plan, orders: Mapping[int, Order]) -> Plan:
    return Plan(plan.start, list(orders.values()), plan.rules)


def _renumbered(plan: Plan, orders: Mapping[int, Order], trial: Plan) -> dict[int, Order]:
    """New things are numbered as they are made, so taking out job J4 makes J5 into J4.

    An order that names a new thing by its id follows it, or goes if the thing is no longer made.
    """
    made = {line: trial.created.get(place, ()) for place, line in enumerate(orders, 1)}
    ids: dict[Thing, str | None] = {
        thing: next((each.id for each in made.get(line, ()) if each.sort == thing.sort), None)
        for line, things in plan.created.items()
        for thing in things
    }
    renumbered = {}
    for line, order in orders.items():
        updates = {
            field: ids[thing]
            for field, sort, called in fields_naming(order)
            if (thing := Thing(sort, called.upper())) in ids and getattr(order, field) == called
        }
        if None not in updates.values():
            renumbered[line] = order.model_copy(update=updates)
    return renumbered
