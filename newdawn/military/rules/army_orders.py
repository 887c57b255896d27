"""The base of the orders that an army can take in a batch's place."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from newdawn.core.orders import Choices, Objection, Order, error, warning
from newdawn.factions.rules.context import notes_of
from newdawn.military.rules.batch_names import BatchName, army_called, batches_called, id_of, no_such_force
from newdawn.military.rules.batches import BatchOrder, army_options, batch_options
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryView

_OWN_ORDERS = "own orders"


class Shares(NamedTuple):
    """An army's order, shared out among its batches."""

    orders: list[Any]
    """One for each batch that can carry it out."""
    warnings: list[Objection]
    left_out: dict[str, str]
    """By batch, why it cannot."""


class ArmyOrder(BatchOrder):
    batch: BatchName
    """One of your batches or armies."""

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"batch": force_options(view)}

    def army(self, view: MilitaryView) -> str | None:
        """Returns the army that the order is for, or None if it is for one batch."""
        return army_called(self.batch, view.nation)

    def whom(self, view: MilitaryView) -> str:
        return id_of(self.batch, view.nation)

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if (army := self.army(view)) is None:
            yield from super().check(view, rules)
        elif not batches_called(army, view):
            yield no_such_force(army, view.nation)
        elif (shares := self.share_out(view, rules)).orders:
            yield from dict.fromkeys(shares.warnings)
            yield from (warning(left_out(key, army, why)) for key, why in shares.left_out.items())
        elif shares.left_out:
            yield error(f"No batch of {army} can do this. {next(iter(shares.left_out.values()))}")
        else:
            yield warning(f"Every batch of {army} has an order of its own, which comes first.")

    def share_out(self, view: MilitaryView, rules: MilitaryRules) -> Shares:
        """Checks the order for each of the army's batches that has no such order of its own."""
        shares, decided = Shares([], [], {}), notes_of(view).get(_OWN_ORDERS, ())
        for batch in batches_called(self.batch, view):
            order = self.for_batch(batch, view, rules)
            if order.subject(view) in decided:
                continue
            objections = list(order.check(view, rules))
            if errors := [each.message for each in objections if each.severity == "error"]:
                shares.left_out[batch.id] = errors[0]
            else:
                shares.orders.append(order)
                shares.warnings.extend(objections)
        return shares

    def for_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Self:
        return self.model_copy(update={"batch": batch.id})

    def apply_to_army(self, context: MilitaryContext, orders: Sequence[Self]) -> None:
        """Carries out the shares of those batches that obey."""
        for order in orders:
            order.apply(context)


def force_options(view: MilitaryView) -> list[tuple[str, str]]:
    """The armies and the batches that can take an order."""
    return army_options(view) + batch_options(view)


def left_out(batch: str, army: str, why: str) -> str:
    return f"{batch} is left out of the order to {army}. {why}"


def is_for_an_army(order: Order, view: MilitaryView) -> bool:
    return isinstance(order, ArmyOrder) and order.army(view) is not None


def note_own_orders(context: MilitaryContext, subjects: Iterable[str | None]) -> None:
    """Notes what a step's orders to single batches decide, so that their armies' orders pass them by."""
    context.notes[_OWN_ORDERS] = set(subjects)
