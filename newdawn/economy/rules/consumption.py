"""Feeding the people, paying upkeep, and goods for civilians."""

from collections.abc import Iterator
from typing import Literal

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.goods import FOOD, WATER, Bill, percent_paid
from newdawn.core.orders import Choices, Objection, Order, unknown
from newdawn.economy.rules.rationing import share_out
from newdawn.economy.rules.schema import COMFORTS, FORCES, PEOPLE, POWER, STRUCTURES, EconomyRules
from newdawn.economy.rules.state import EconomyContext, EconomyView
from newdawn.economy.rules.treasury import charge_interest
from newdawn.factions.rules.population import Want
from newdawn.factions.rules.support import add_support_change, in_proportion


def pay_dues(context: EconomyContext, fuels: Bill) -> dict[str, Bill]:
    """Pays interest and the month's bills as far as stocks allow, and returns what each sector got.

    The power stations' share of `fuels` stays in stock.
    """
    solvent = charge_interest(context)
    paid: dict[str, dict[str, int]] = {sector: {} for sector in context.dues}
    for good in sorted({good for bill in context.dues.values() for good in bill}):
        claims = {sector: bill[good] for sector, bill in context.dues.items() if good in bill}
        shares = share_out(context, context.ledger.available(good), claims | {POWER: fuels.get(good, 0)}, {})
        for sector in sorted(claims):
            name, share = context.rules.sectors[sector].name, shares[sector]
            paid[sector][good] = share
            context.ledger.post(good, -share, name)
            if share < claims[sector]:
                text = f"{name} got {share} of the {claims[sector]} {context.rules.goods[good].name} due."
                context.warn("unpaid", text, sector)
    worst = min(percent_paid(context.dues[sector], paid[sector]) for sector in (FORCES, STRUCTURES))
    if worst == 100 and solvent:
        add_support_change(context, "Bills paid in full", context.rules.support.bills_paid)
    else:
        add_support_change(
            context, "Unpaid bills", in_proportion(context.rules.support.bills_unpaid, max(1, 100 - worst))
        )
    _enjoy(context, paid[COMFORTS])
    return dict(paid)


def want_of(context: EconomyContext, paid: Bill) -> Want:
    due = context.dues[PEOPLE]
    return Want(*(100 - percent_paid({good: due[good]}, paid) for good in (FOOD, WATER)))


def _enjoy(context: EconomyContext, goods: Bill) -> None:
    """Nobody can be contented twice by one resource, so variety counts."""
    citizens, rules = context.nation.citizens, context.rules.comforts
    contented = sum(
        min(citizens, amount * context.rules.goods[good].appeal) for good, amount in goods.items()
    )
    context.nation.economy.prosperity = rules.prosperity * contented // max(1, citizens)
    add_support_change(
        context, "Civilian goods", min(rules.max_support, rules.support * contented // max(1, citizens))
    )


class Allocate(Order):
    """Hand a resource to civilians every month, which raises Domestic Support and Trade."""

    type: Literal["allocate"] = "allocate"
    amount: terms.Amount
    """How much a month. 0 ends it."""
    good: terms.Key
    """The resource."""

    syntax = "allocate {amount} {good}"
    example = "allocate 5 timber"
    step = Step.WORKFORCE
    topic = "economy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        return {"good": [(key, good.name) for key, good in rules.goods.items() if good.appeal]}

    def subject(self, view: EconomyView) -> str:
        return f"the allocation of {self.good}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        wanted = [key for key, good in rules.goods.items() if good.appeal]
        if self.good not in wanted:
            yield unknown("civilian good", self.good, wanted)

    def apply(self, context: EconomyContext) -> None:
        allocations = context.nation.economy.allocations
        allocations[self.good] = self.amount
        if not self.amount:
            del allocations[self.good]
