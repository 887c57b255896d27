"""One order for several batches, as the orders that a player would have typed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from newdawn.atlas.orders import with_labels
from newdawn.atlas.places import PlaceIndex
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order
from newdawn.core.terms import MAX_LISTED
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.plan import Plan
from newdawn.military.rules.armies import Detach, FormArmy
from newdawn.military.rules.army_orders import ArmyOrder
from newdawn.military.rules.batch_names import armies_of, army_called, batches_called, no_such_force
from newdawn.military.rules.rally_points import SetRallyPoint
from newdawn.military.rules.state import Batch, MilitaryNation


class GroupOrder(NamedTuple):
    orders: list[Order]
    """The whole list as it would be. It may have errors."""
    given: list[Order]
    """Those of them that are new."""
    dropped: list[Order]
    """Saved orders that could not stay, because their army is no more."""


class GroupError(ValueError):
    """The batches that were picked cannot take one order."""


def picked(called: Sequence[str], view: Briefing) -> list[Batch]:
    """Returns the batches that these ids, nicknames and armies' names stand for."""
    if not called:
        raise GroupError("Pick at least one batch.")
    if strangers := [each for each in called if not batches_called(each, view)]:
        raise GroupError(no_such_force(strangers[0], view.nation).message)
    return in_order({each.id: each for name in called for each in batches_called(name, view)})


def given_to(
    plan: Plan, kind: type[Order], called: Sequence[str], fields: Mapping[str, object]
) -> GroupOrder:
    """Lays an order for these batches over the saved list. `kind` is an ArmyOrder, FormArmy or Detach.

    An army whose batches are all picked takes the order as an army.
    """
    batches, view = picked(called, plan.briefing), plan.view(kind)
    ids = {each.id for each in batches}
    whole = {
        name: members
        for name, members in armies_of(plan.briefing.nation).items()
        if all(each.id in ids or each.broken or each.carrier in ids for each in members)
        and any(each.id in ids for each in members)
    }
    singles = [each.id for each in batches if each.army not in whole]
    if late := [key for key in singles if key not in view.nation.forces.batches]:
        raise GroupError(f"{late[0]} is split off this month, so it can take this order from the next.")
    if not issubclass(kind, ArmyOrder):
        name = FormArmy.model_validate({**fields, "batches": ()}).name if kind is FormArmy else None
        return _regrouped(plan, ids, name and (army_called(name, plan.briefing.nation) or name))
    index = PlaceIndex(view.places)
    given: list[Order] = [
        with_labels(kind.model_validate({**fields, "batch": each}), index) for each in (*whole, *singles)
    ]
    overruled = {
        str(given[0].model_copy(update={"batch": each}).subject(view)).casefold() for each in (*whole, *ids)
    }
    kept = [each for each in plan.orders if (each.subject(view) or "").casefold() not in overruled]
    return GroupOrder([*kept, *given], given, [])


def _regrouped(plan: Plan, ids: set[str], army: str | None) -> GroupOrder:
    """Writes the month's grouping orders afresh, so that a change of mind clashes with none of them."""
    start, armies = plan.start.nation, armies_of(plan.briefing.nation)
    grouped = plan.view(SetRallyPoint).nation.forces.batches
    wanted = {key: army if key in ids else each.army for key, each in grouped.items()}
    gone = {name.casefold() for name in armies if name not in wanted.values()}
    renamed = army if army not in armies and len(gone) == 1 else None
    kept: list[Order] = []
    dropped: list[Order] = []
    for order in (each for each in plan.orders if not isinstance(each, FormArmy | Detach)):
        if isinstance(order, ArmyOrder) and order.batch.casefold() in gone:
            (kept if renamed else dropped).append(order.model_copy(update={"batch": renamed or order.batch}))
        elif isinstance(order, SetRallyPoint) and renamed and (order.army or "").casefold() in gone:
            kept.append(order.model_copy(update={"army": renamed}))
        else:
            kept.append(order)
    saved = {_meaning(each): each for each in plan.orders if isinstance(each, FormArmy | Detach)}
    grouping = [saved.get(_meaning(each), each) for each in _grouping_orders(start, wanted)]
    return GroupOrder([*kept, *grouping], [each for each in grouping if each not in plan.orders], dropped)


def _meaning(order: FormArmy | Detach) -> tuple[str | None, frozenset[str]]:
    return order.name if isinstance(order, FormArmy) else None, frozenset(order.batches)


def _grouping_orders(nation: MilitaryNation, wanted: Mapping[str, str | None]) -> Iterator[FormArmy | Detach]:
    """An army that moves whole is called by its name, so that its rally point follows it."""
    by_name = {
        name
        for name, members in armies_of(nation).items()
        if name not in wanted.values() and len({wanted.get(each.id) for each in members}) == 1
    }
    movers: dict[str | None, dict[str, None]] = {}
    for batch in in_order(nation.forces.batches):
        if (army := wanted.get(batch.id, batch.army)) != batch.army:
            movers.setdefault(army, {})[batch.army if batch.army and batch.army in by_name else batch.id] = (
                None
            )
    for army, called in movers.items():
        names = tuple(called)
        for start in range(0, len(names), MAX_LISTED):
            some = names[start : start + MAX_LISTED]
            yield FormArmy(name=army, batches=some) if army else Detach(batches=some)
