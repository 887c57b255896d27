"""The armies and batches that still have nothing to do, once the saved orders are counted."""

from collections.abc import Iterable

from msgspec import Struct

from newdawn.core.calendar import Step
from newdawn.core.lookup import in_order
from newdawn.engine.forecast.mentions import Thing
from newdawn.engine.forecast.plan import Plan
from newdawn.military.rules.batch_names import armies_of, title_of
from newdawn.military.rules.relics.search import Search
from newdawn.military.rules.state import Batch


class Idle(Struct, frozen=True):
    """An army or a batch with no march, duty, training or order to hold."""

    called: str
    """What an order calls it: an army's name or a batch's id."""
    title: str
    hex: str
    """Where it stands. For an army, it is where the largest batch does."""
    batches: tuple[str, ...]
    is_army: bool


def idle_forces(plan: Plan) -> list[Idle]:
    """Returns the armies in which every batch is idle, and then all other idle batches."""
    nation = plan.briefing.nation
    searched = {each.hex for each in plan.orders if isinstance(each, Search)}
    idle = {
        each.id: each
        for each in in_order(nation.forces.batches)
        if _takes_orders(each) and not _is_busy(each, plan) and each.hex not in searched
    }
    found = []
    for name, batches in armies_of(nation).items():
        if (able := [each.id for each in batches if _takes_orders(each)]) and idle.keys() >= set(able):
            main = max((idle.pop(key) for key in able), key=lambda each: each.units)
            found.append(Idle(name, name, main.hex, tuple(able), is_army=True))
    for key, batch in idle.items():
        found.append(Idle(key, title_of(batch, nation), batch.hex, (key,), is_army=False))
    return found


def in_stacks(idle: Iterable[Idle]) -> list[list[Idle]]:
    """Returns each army alone, and together the other batches of each hex."""
    stacks: dict[str | tuple[str], list[Idle]] = {}
    for each in idle:
        stacks.setdefault((each.called,) if each.is_army else each.hex, []).append(each)
    return list(stacks.values())


def _takes_orders(batch: Batch) -> bool:
    return batch.units > 0 and not (batch.broken or batch.carrier)


def _is_busy(batch: Batch, plan: Plan) -> bool:
    """Naming, grouping or splitting a batch, or setting its stance, still leaves it with nothing to do."""
    orders = (each.order for each in plan.about.get(Thing("batch", batch.id), ()))
    given_work = any(each.step not in (Step.ORGANISATION, Step.MUSTER) for each in orders)
    return bool(batch.destination or batch.duty or batch.holding or batch.drill != "none" or given_work)
