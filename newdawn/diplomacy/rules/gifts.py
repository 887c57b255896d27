"""Gifts between factions."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import FLOWS, WEALTH
from newdawn.core.orders import Choices, Objection, Order, error, options, unknown
from newdawn.core.shares import pro_rata
from newdawn.diplomacy.rules.rivals import no_such_rival, rival_options
from newdawn.economy.rules.schema import EconomyRules
from newdawn.economy.rules.state import EconomyView
from newdawn.economy.rules.treasury import beyond_stock
from newdawn.military.rules.duties.blockade import is_shut_off
from newdawn.military.rules.state import MilitaryContext


def portable_goods(rules: EconomyRules) -> list[tuple[str, str]]:
    return [option for option in options(rules.goods) if option[0] not in FLOWS]


def not_portable(good: str, rules: EconomyRules) -> list[Objection]:
    if good not in rules.goods:
        return [unknown("good", good, rules.goods)]
    return [error(f"{rules.goods[good].name} is not stored, so it cannot be given.")] if good in FLOWS else []


class Give(Order):
    """Send goods or Wealth to another faction, once. Nothing can be given on credit."""

    type: Literal["give"] = "give"
    to: terms.Name
    """The faction that receives it."""
    amount: terms.Quantity
    """How much to send."""
    good: terms.Key
    """What to send."""

    syntax = "give {to} {amount} {good}"
    example = 'give "Faction Name" 5 iron'
    step = Step.TRADE
    topic = "diplomacy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        return {"to": rival_options(view), "good": portable_goods(rules)}

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        yield from no_such_rival(self.to, view)
        yield from not_portable(self.good, rules) or beyond_stock(self.amount, self.good, view, rules)


def deliver_gifts(contexts: Mapping[str, MilitaryContext]) -> None:
    """Delivers every gift. All leave before any arrives, so none can be passed on within the month."""
    gifts = [(giver, *gift) for giver in contexts.values() for gift in _send(giver, contexts)]
    for giver, to, good, amount in gifts:
        # A forecast has no context but its own.
        if amount and (receiver := contexts.get(to)):
            receiver.ledger.post(good, amount, f"Gift from {giver.nation.name}")
            receiver.tell(
                "gift_received", f"{giver.nation.name} sent {amount} {giver.rules.goods[good].name}."
            )


def _send(
    context: MilitaryContext, contexts: Mapping[str, MilitaryContext]
) -> Iterator[tuple[str, str, int]]:
    promises: dict[str, Counter[str]] = {}
    for order in context.orders(Give):
        taker = lookup.get(context.factions, order.to)
        if order.good != WEALTH and (
            is_shut_off(context.nation, taker.id)
            or (taker.id in contexts and is_shut_off(contexts[taker.id].nation, context.nation.id))
        ):
            goods = f"{order.amount} {context.rules.goods[order.good].name}"
            context.warn("gift_short", f"A blockade kept your {goods} from reaching {taker.name}.")
        else:
            promises.setdefault(order.good, Counter())[taker.id] += order.amount
    for good, promised in sorted(promises.items()):
        name = context.rules.goods[good].name
        tiebreak = partial(context.open_dice.shuffled, f"gift/{good}", f"Who gets the last of the {name}")
        for to, amount in sorted(pro_rata(max(0, context.ledger.held(good)), promised, tiebreak).items()):
            rival = context.factions[to].name
            context.ledger.post(good, -amount, f"Gift to {rival}")
            if amount < promised[to]:
                context.warn(
                    "gift_short", f"You sent {rival} {amount} of the {promised[to]} {name} promised."
                )
            else:
                context.tell("gift_sent", f"You sent {amount} {name} to {rival}.")
            yield to, good, amount
