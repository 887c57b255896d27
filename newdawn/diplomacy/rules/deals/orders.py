"""Offering, accepting and withdrawing from deals. Each check reads only the faction's own side."""

from collections.abc import Iterable, Iterator
from typing import Literal

from newdawn.atlas.orders import HexNames
from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, Order, error, named_options, unknown, warning
from newdawn.core.wording import counted
from newdawn.diplomacy.rules.deals import wares
from newdawn.diplomacy.rules.deals.state import Consignment, Deal
from newdawn.diplomacy.rules.gifts import not_portable, portable_goods
from newdawn.diplomacy.rules.rivals import no_such_rival, rival_options
from newdawn.diplomacy.rules.state import DiplomacyContext, DiplomacyView
from newdawn.military.rules.batches import batch_options, unavailable
from newdawn.military.rules.schema import MilitaryRules
from newdawn.research.rules.metacaps import beyond_technology
from newdawn.research.rules.project_orders import researched


class OfferDeal(Order):
    """Offer an exchange. It can be accepted from next month, and then happens whole or not at all."""

    type: Literal["offer"] = "offer"
    faction: terms.Name
    """The other faction."""
    goods: terms.Goods = {}
    """Goods and Wealth that you give."""
    hexes: HexNames = ()
    """Hexes that you give, with their structures and people."""
    batches: terms.Ids = ()
    """Batches that you give, with their crews."""
    metacaps: terms.Names = ()
    """Meta-Caps that you teach, flaws included. Those that you know of are declared."""
    price: terms.Goods = {}
    """Goods and Wealth that you get."""
    land: HexNames = ()
    """Hexes that you get."""
    months: terms.Quantity = 1
    """For how many months it is repeated. Only goods and Wealth can be."""

    syntax = (
        "offer {faction} [give {goods}] [hexes {hexes}] [batches {batches}] [metacaps {metacaps}] "
        "[for {price}] [land {land}] [months {months}]"
    )
    example = 'offer "Faction Name" give 10 iron for 30 wealth, 5 oil months 6'
    step = Step.TRADE
    topic = "diplomacy"

    @classmethod
    def choices(cls, view: DiplomacyView, rules: MilitaryRules) -> Choices:
        nation = view.nation
        abroad = [label for label, seen in nation.chart.items() if seen.owner not in (None, nation.id)]
        return {
            "faction": rival_options(view),
            "goods": portable_goods(rules),
            "hexes": [(label, view.hex_name(label)) for label in nation.territory if label != nation.capital],
            "batches": batch_options(view),
            "metacaps": named_options(researched(nation.research)),
            "price": portable_goods(rules),
            "land": [(label, view.hex_name(label)) for label in sorted(abroad)],
        }

    def check(self, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
        faults = [*no_such_rival(self.faction, view), *self._unsound(view, rules), *self._not_ours(view)]
        for good in sorted({*self.goods, *self.price}):
            faults += not_portable(good, rules)
        yield from faults or self._with_partner(view, rules)

    def _unsound(self, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
        unrepeatable = self.hexes or self.batches or self.metacaps or self.land
        if not (unrepeatable or self.goods or self.price):
            yield error("Name something to give or to get.")
        if self.months > 1 and unrepeatable:
            yield error("A monthly deal carries only goods and Wealth.")
        if self.months > rules.deals.longest:
            yield error(f"A deal runs for at most {counted(rules.deals.longest, 'month')}.")
        if sum(deal.ours for deal in view.nation.deals.values()) >= rules.deals.most:
            yield error(f"A faction can have at most {rules.deals.most} offers and deals of its own making.")

    def _not_ours(self, view: DiplomacyView) -> Iterator[Objection]:
        nation = view.nation
        for label in self.hexes:
            if label not in nation.territory or label == nation.capital:
                yield error(f"You can give any hex of yours but the capital, so not {view.hex_name(label)}.")
        for key in self.batches:
            yield from (absent := list(unavailable(key, view)))
            if not absent and not wares.is_free(nation.forces.batches[key], nation):
                yield error(f"{key} cannot change hands while it carries or is carried.")
        for name in self.metacaps:
            if (metacap := lookup.find(nation.research.metacaps, name)) is None or not metacap.researched:
                yield unknown(
                    "researched Meta-Cap", name, (each.name for each in researched(nation.research))
                )

    def _with_partner(self, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
        nation, partner = view.nation, lookup.get(view.factions, self.faction)
        if nation.relation(partner.id).war:
            yield error("You must make peace first.")
        for label in self.land:
            if label not in nation.chart or nation.chart[label].owner != partner.id:
                yield error(f"Your map does not show {view.hex_name(label)} as a hex of {partner.name}.")
        yield from _lacking(self._given(view, rules), view, rules)

    def _given(self, view: DiplomacyView, rules: MilitaryRules) -> Consignment:
        nation = view.nation
        batches = {key: nation.forces.batches[key] for key in self.batches}
        named = (lookup.get(nation.research.metacaps, name) for name in self.metacaps)
        return Consignment(
            dict(self.goods),
            tuple(sorted(set(self.hexes))),
            tuple(wares.batch_on_offer(each, nation, rules) for each in lookup.in_order(batches)),
            tuple(map(wares.metacap_on_offer, lookup.in_order({each.id: each for each in named}))),
        )

    def apply(self, context: DiplomacyContext) -> None:
        nation, partner = context.nation, lookup.get(context.factions, self.faction)
        deal = Deal(
            id=nation.next_id("T"),
            ref=nation.next_id(f"{nation.id}-{partner.id}-"),
            partner=partner.id,
            ours=True,
            give=self._given(context, context.rules),
            get=Consignment(dict(self.price), tuple(sorted(set(self.land)))),
            months=self.months,
            until=context.month + context.rules.diplomacy.offer_months,
        )
        nation.deals[deal.id] = deal
        context.tell("deal_offered", f"Your offer ({deal.id}) went to {partner.name}.")


def _lacking(consignment: Consignment, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
    for lack in wares.shortfalls(consignment, view.nation, rules, view.places):
        yield warning(f"As things stand you cannot deliver {lack}.")


def _options(deals: Iterable[Deal], view: DiplomacyView) -> Choices:
    return {"deal": [(deal.id, f"{deal.id}: {view.factions[deal.partner].name}") for deal in deals]}


class DealOrder(Order):
    deal: terms.Id
    """An offer or a deal."""

    step = Step.TRADE
    topic = "diplomacy"

    def subject(self, view: DiplomacyView) -> str:
        return f"what becomes of {self.deal}"

    def check(self, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
        if (deal := view.nation.deals.get(self.deal)) is None:
            yield error(f"You have no offer or deal {self.deal}.")
        else:
            yield from self.check_deal(deal, view, rules)

    def check_deal(self, deal: Deal, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
        yield from ()


class Accept(DealOrder):
    """Accept an offer. The first delivery is this month, from what each side has as the month begins."""

    type: Literal["accept"] = "accept"

    syntax = "accept {deal}"
    example = "accept T1"

    @classmethod
    def choices(cls, view: DiplomacyView, rules: MilitaryRules) -> Choices:
        deals = lookup.in_order(view.nation.deals)
        return _options((deal for deal in deals if not deal.ours and deal.since is None), view)

    def check_deal(self, deal: Deal, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
        if deal.since is not None:
            yield error(f"{deal.id} is already in force.")
        elif deal.ours:
            yield error(f"{deal.id} is your own offer.")
        else:
            yield from _lacking(deal.give, view, rules)
            for metacap in deal.get.metacaps:
                lacks = beyond_technology(metacap.type, metacap.caps, view.nation.research.levels, rules)
                yield from (warning(f"You cannot build with {metacap.name} yet: {lack}") for lack in lacks)


class Withdraw(DealOrder):
    """Take back or decline an offer, which is free, or break a monthly deal, which costs Domestic Support."""

    type: Literal["withdraw"] = "withdraw"

    syntax = "withdraw {deal}"
    example = "withdraw T1"
    aliases = ("decline",)

    @classmethod
    def choices(cls, view: DiplomacyView, rules: MilitaryRules) -> Choices:
        return _options(lookup.in_order(view.nation.deals), view)

    def check_deal(self, deal: Deal, view: DiplomacyView, rules: MilitaryRules) -> Iterator[Objection]:
        if deal.since is not None:
            yield warning("This breaks your word, which costs Domestic Support.")
