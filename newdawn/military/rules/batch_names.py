"""Finding batches by what a player calls them: an id, a nickname or an army's name.

An army is only a name that its batches carry, so it needs no upkeep as they split, merge, fall or are sold.
"""

import re
from functools import cache
from typing import Annotated, TypeVar

from pydantic import AfterValidator, WithJsonSchema

from newdawn.core import schema, terms
from newdawn.core.lookup import in_order
from newdawn.core.orders import Objection, Order, error, nearest
from newdawn.military.rules.state import Batch, MilitaryNation, MilitaryView

OrderT = TypeVar("OrderT", bound=Order)

_ID = re.compile(r"[Bb][0-9]+")


def _is_id(called: str) -> bool:
    return _ID.fullmatch(called) is not None


_MAY_BE_A_NICKNAME = object()
# The API's schema shows no limit, so that it plainly allows all that it did when only ids served.
_Called = Annotated[
    schema.Name,
    AfterValidator(lambda called: called.upper() if _is_id(called) else called),
    WithJsonSchema({"type": "string"}),
]

BatchName = Annotated[_Called, terms.NAME, _MAY_BE_A_NICKNAME]
BatchNames = Annotated[tuple[_Called, ...], *terms.NAMES]


def title_of(batch: Batch, nation: MilitaryNation) -> str:
    """Names a batch for its owner: "Old Guard (B1)", or by its design if it has no nickname."""
    return f"{batch.name or nation.research.designs[batch.design].name} ({batch.id})"


def armies_of(nation: MilitaryNation) -> dict[str, list[Batch]]:
    """Returns the batches of each army by its name. The army with the oldest batch comes first."""
    armies: dict[str, list[Batch]] = {}
    for batch in in_order(nation.forces.batches):
        if batch.army:
            armies.setdefault(batch.army, []).append(batch)
    return armies


def army_called(called: str, nation: MilitaryNation) -> str | None:
    """Returns an army's name as it is spelt, given it in any letter case. A rally point may be raising it."""
    forces = nation.forces
    if called in forces.batches:
        return None
    folded = called.casefold()
    names = [*(each.army for each in forces.batches.values()), *(each.army for each in forces.rally_points)]
    return next((name for name in names if name and name.casefold() == folded), None)


def id_of(called: str, nation: MilitaryNation) -> str:
    """Returns the id of the batch with this nickname. Anything else is returned as it is."""
    batches = nation.forces.batches
    if called in batches or _is_id(called):
        return called.upper()
    folded = called.casefold()
    return next(
        (key for key, each in batches.items() if each.name and each.name.casefold() == folded), called
    )


def batches_called(called: str, view: MilitaryView) -> list[Batch]:
    """Returns the batch with this id or nickname, or this army's. Any raised this month are left out."""
    nation = view.nation
    if batch := nation.forces.batches.get(id_of(called, nation)):
        found = [batch]
    else:
        found = armies_of(nation).get(army_called(called, nation) or "", [])
    return [each for each in found if each.formed != view.month]


def with_ids(order: OrderT, nation: MilitaryNation) -> OrderT:
    """Returns the order with an id for each nickname."""
    for name in _batch_fields(type(order)):
        called = getattr(order, name)
        if (key := id_of(called, nation)) != called:
            order = order.model_copy(update={name: key})
    return order


# Pydantic is slow to list a class's fields, and every order of a month is asked.
@cache
def _batch_fields(kind: type[Order]) -> tuple[str, ...]:
    return tuple(name for name, field in kind.model_fields.items() if _MAY_BE_A_NICKNAME in field.metadata)


def no_such_force(called: str, nation: MilitaryNation) -> Objection:
    if _is_id(called):
        return error(f"You have no batch {called}.")
    if army := army_called(called, nation):
        return error(f"{army} has no batches yet.")
    nicknames = (each.name for each in nation.forces.batches.values() if each.name)
    meant = nearest(called, [*armies_of(nation), *nicknames])
    hint = f' Did you mean "{meant}"?' if meant else ""
    return error(f'You have no batch or army called "{called}".{hint}')
