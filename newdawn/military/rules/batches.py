"""Raising, finding and removing batches."""

from collections.abc import Iterator

from newdawn.core.lookup import in_order
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.core.wording import counted
from newdawn.military.rules.batch_names import BatchName, armies_of, army_called, no_such_force
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation, MilitaryView, Promise
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat


def muster(
    nation: MilitaryNation, design: str, label: str, units: int, month: int, rules: MilitaryRules
) -> Batch:
    batch = Batch(
        nation.next_id("B"), design, label, units, rules.morale.start, rules.combat.retreat_at, month
    )
    nation.forces.batches[batch.id] = batch
    return batch


def remove_batch(context: MilitaryContext, batch: Batch) -> None:
    del context.nation.forces.batches[batch.id]
    set_promise(context, batch.id, Promise())
    context.secrets.directions.get(context.nation.id, {}).pop(batch.id, None)


def promise_of(context: MilitaryContext, batch: str) -> Promise:
    return context.secrets.promise.get(context.nation.id, {}).get(batch, Promise())


def set_promise(context: MilitaryContext, batch: str, promise: Promise) -> None:
    if promise != Promise():
        context.secrets.promise.setdefault(context.nation.id, {})[batch] = promise
    else:
        context.secrets.promise.get(context.nation.id, {}).pop(batch, None)


def crews(nation: MilitaryNation, catalogue: Catalogue) -> int:
    return sum(
        batch.heads * catalogue[batch.design][DesignStat.CREW] for batch in nation.forces.batches.values()
    )


def cargo_of(nation: MilitaryNation, carrier: Batch) -> list[Batch]:
    return in_order({key: each for key, each in nation.forces.batches.items() if each.carrier == carrier.id})


def unavailable(key: str, view: MilitaryView) -> Iterator[Objection]:
    batch = view.nation.forces.batches.get(key)
    if batch is None or batch.formed == view.month:
        army = army_called(key, view.nation)
        yield (
            error(f"{army} is an army, and this is for one batch.")
            if army
            else no_such_force(key, view.nation)
        )
    elif batch.broken:
        yield error(f"{key} is Broken, and takes no orders until it rallies.")


def batch_options(view: MilitaryView, broken: bool = False) -> list[tuple[str, str]]:
    """The batches that can take an order and, if asked for, the Broken ones."""
    designs, batches = view.nation.research.designs, in_order(view.nation.forces.batches)
    return [
        (each.id, f"{each.title}: {each.units} × {designs[each.design].name} at {view.hex_name(each.hex)}")
        for each in batches
        if each.formed != view.month and (broken or not each.broken)
    ]


def army_options(view: MilitaryView) -> list[tuple[str, str]]:
    return [(name, f"{name}: {counted(len(each), 'batch')}") for name, each in armies_of(view.nation).items()]


def specs_of(batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Specs:
    return Catalogue(view.nation.research, rules)[batch.design]


class BatchOrder(Order):
    batch: BatchName
    """One of your batches."""

    topic = "military"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"batch": batch_options(view)}

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if absent := list(unavailable(self.batch, view)):
            return iter(absent)
        return self.check_batch(self.its_batch(view), view, rules)

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        yield from ()

    def its_batch(self, view: MilitaryView) -> Batch:
        return view.nation.forces.batches[self.batch]
