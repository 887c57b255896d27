"""One faction's orders, each checked and carried out when its step comes."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from newdawn.atlas.orders import unknown_places, with_labels
from newdawn.atlas.places import PlaceIndex
from newdawn.core.calendar import Step
from newdawn.core.orders import Objection, Order, Problem, error, warning
from newdawn.core.syntax import write_order
from newdawn.engine.known_rules import known_rules
from newdawn.engine.orders.fields import fields_naming
from newdawn.engine.orders.naming import titled, with_names
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.engine.world import NationContext
from newdawn.factions.rules.actions import Action
from newdawn.military.rules.army_orders import ArmyOrder, is_for_an_army, left_out, note_own_orders
from newdawn.military.rules.batch_names import with_ids
from newdawn.military.rules.batches import BatchOrder
from newdawn.military.rules.refusals import refused
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import MilitaryView

_SEQUENCE = {kind: place for place, kind in enumerate(ORDER_TYPES)}

_Entry = tuple[int, Order]


def rank(kind: type[Order]) -> int:
    """The place of this kind of order within its step. Those that join a queue share the last."""
    return len(_SEQUENCE) if kind.queued else _SEQUENCE[kind]


def _turn_in_line(entry: _Entry) -> tuple[int, int, str]:
    """But for queues it ignores the position, so that the order of a list decides nothing."""
    position, order = entry
    place = rank(type(order))
    return (place, position, "") if order.queued else (place, 0, order.model_dump_json())


def objections_to(order: Order, view: MilitaryView, rules: MilitaryRules) -> Iterable[Objection]:
    if view.factions[view.nation.id].fallen and not isinstance(order, Action):
        return [error("Your faction has fallen. It can only write to the GM, with an action.")]
    if unknown := [objection for _, objection in unknown_places(order, view.places)]:
        return unknown
    return with_ids(order, view.nation).check(view, rules)


class OrderRunner:
    def __init__(
        self,
        context: NationContext,
        orders: Sequence[Order],
        watch: Callable[[Step, int | None], None] | None = None,
    ) -> None:
        self.problems: list[Problem] = []
        """`line` is the order's position."""
        self._context, self._watch = context, watch
        self._by_step: dict[Step, list[_Entry]] = {}
        index = PlaceIndex(context.places)
        for position, order in enumerate(orders, 1):
            self._by_step.setdefault(order.step, []).append((position, with_labels(order, index)))

    def carry_out(self, step: Step) -> None:
        self._carry_out(step)
        if self._watch:
            self._watch(step, None)

    def _carry_out(self, step: Step) -> None:
        context, entries = self._context, self._by_step.get(step)
        context.notes.clear()
        if not entries:
            return
        # A refusal goes into the report, and could suggest a private rule as the word that was meant.
        rules = known_rules(context.rules, context.nation)
        entries = [(position, with_ids(order, context.nation)) for position, order in entries]
        subjects = {position: order.subject(context) for position, order in entries}
        note_own_orders(context, (subjects[at] for at, order in entries if isinstance(order, BatchOrder)))
        clashes: dict[int, Objection] = {}
        if len(entries) > 1:
            entries.sort(key=_turn_in_line)
            clashes.update(_clashes(entries, subjects))
        for position, order in entries:
            if self._watch:
                self._watch(step, position)
            objections = [clashes[position]] if position in clashes else []
            # An army's order is checked for each batch, which would be slow for a long list of clashing ones.
            if not (objections and is_for_an_army(order, context)):
                objections += objections_to(order, context, rules)
            if not objections:
                self._apply(order, rules)
                continue
            self.problems += [Problem(position, *objection) for objection in objections]
            if errors := [each.message for each in objections if each.severity == "error"]:
                self._tell_skipped(order, errors)
            elif position not in clashes:
                self._apply(order, rules)

    def _tell_skipped(self, order: Order, errors: Sequence[str]) -> None:
        """Quotes the order with names for its ids. The report names the batches, which may be gone."""
        context = self._context
        given = (called for _, sort, called in fields_naming(order) if sort == "batch")
        batches = [key for key in given if re.fullmatch(r"B\d+", key)]
        quoted = titled(write_order(with_names(order, context)), [order], context)
        text = f"Skipped: {quoted}. {' '.join(errors)}"
        context.warn("order_skipped", text, batches=batches)

    def _apply(self, order: Order, rules: MilitaryRules) -> None:
        context = self._context
        if isinstance(order, ArmyOrder) and (army := order.army(context)):
            shares = order.share_out(context, rules)
            for key, why in shares.left_out.items():
                context.warn("left_out", left_out(key, army, why), batches=[key])
            obeyed = [each for each in shares.orders if not refused(each, context)]
            order.apply_to_army(context, obeyed)
            context.accepted.extend(obeyed)
        elif not refused(order, context):
            order.apply(context)
            context.accepted.append(order)


def _clashes(entries: list[_Entry], subjects: Mapping[int, str | None]) -> Iterator[tuple[int, Objection]]:
    deciding: dict[str, list[_Entry]] = {}
    for position, order in entries:
        if subject := subjects[position]:
            deciding.setdefault(subject.casefold(), []).append((position, order))
    for rivals in (each for each in deciding.values() if len(each) > 1):
        (_, first), *others = rivals
        if all(order == first for _, order in others):
            yield from ((position, warning("This repeats another order.")) for position, _ in others)
            continue
        for position, _ in rivals:
            yield position, error(f"Another order also decides {subjects[position]}. Keep only one.")
