"""The month's deliveries. Each deal is carried out whole, or not at all."""

import dataclasses
from collections.abc import Mapping
from typing import NamedTuple

from newdawn.core.dice import SEALED
from newdawn.core.goods import WEALTH, Ledger, summed
from newdawn.core.lookup import in_order
from newdawn.diplomacy.rules.deals import offers, wares
from newdawn.diplomacy.rules.deals.orders import Accept
from newdawn.diplomacy.rules.deals.state import Consignment, Deal
from newdawn.diplomacy.rules.state import DiplomacyContext
from newdawn.economy.rules.state import Economy
from newdawn.military.rules.conquest import civilians_by_hex
from newdawn.military.rules.duties.blockade import is_shut_off
from newdawn.military.rules.state import Forces, MilitaryNation
from newdawn.military.rules.theatre import Military, Theatre
from newdawn.research.rules.state import Research

_LOTS = 2**30


class _Side(NamedTuple):
    context: DiplomacyContext
    deal: Deal


def settle_deals(contexts: Mapping[str, DiplomacyContext], theatre: Theatre) -> None:
    if not any(context.nation.deals for context in contexts.values()):
        return
    offers.withdraw(contexts)
    due = _due(contexts)
    deliverable = _deliverable(theatre, due)
    _deliver(theatre.militaries, [side for ref in sorted(deliverable) for side in due[ref]])
    offers.send_offers(contexts)
    for context in contexts.values():
        offers.let_offers_lapse(context)


def _due(contexts: Mapping[str, DiplomacyContext]) -> dict[str, list[_Side]]:
    """Returns the sides of each deal that is due, by ref. A forecast has only its own side."""
    accepted = {
        deal.ref
        for context in contexts.values()
        for order in context.orders(Accept)
        if (deal := context.nation.deals.get(order.deal))
    }
    due: dict[str, list[_Side]] = {}
    for context in contexts.values():
        for deal in in_order(context.nation.deals):
            if deal.since is not None or deal.ref in accepted:
                due.setdefault(deal.ref, []).append(_Side(context, deal))
    return due


def _deliverable(theatre: Theatre, due: Mapping[str, list[_Side]]) -> list[str]:
    """Returns the refs of the deals that both sides can deliver, and cancels the others.

    What was promised twice goes to the oldest deal. Those of one age draw lots.
    """

    def precedence(ref: str) -> tuple[int, int]:
        context, deal = due[ref][0]
        cup = theatre.dice.cup(SEALED, "deal", context.nation.id, deal.partner)
        return deal.since or context.month, cup.below(ref, "Which deal is served first", _LOTS)

    pledged: dict[str, list[Consignment]] = {}
    deliverable = []
    for ref in sorted(sorted(due), key=precedence):
        if any(map(_is_blockaded, due[ref])):
            for context, deal in due[ref]:
                offers.cancel(context, deal, "a blockade keeps its goods from crossing the sea")
            continue
        lacks = [_lacks(side, pledged.get(side.context.nation.id, [])) for side in due[ref]]
        for (context, deal), own in zip(due[ref], lacks, strict=True):
            if own:
                offers.cancel(context, deal, f"you could not deliver {', '.join(own)}", at_fault=True)
            elif any(lacks):
                offers.cancel_by_partner(context, deal, "they did not deliver")
            else:
                pledged.setdefault(context.nation.id, []).append(deal.give)
        deliverable += [] if any(lacks) else [ref]
    return deliverable


def _is_blockaded(side: _Side) -> bool:
    goods = {*side.deal.give.goods, *side.deal.get.goods} - {WEALTH}
    return bool(goods) and is_shut_off(side.context.nation, side.deal.partner)


def _lacks(side: _Side, pledged: list[Consignment]) -> list[str]:
    give, nation, rules = side.deal.give, side.context.nation, side.context.rules
    if lacks := list(wares.shortfalls(give, nation, rules, side.context.places)):
        return lacks
    goods = summed(each.goods for each in (give, *pledged))
    twice = any(goods[good] > nation.economy.stocks[good] for good in give.goods) or any(
        set(give.hexes) & set(each.hexes) or set(give.batches) & set(each.batches) for each in pledged
    )
    return ["what another deal had first call on"] if twice else []


def _deliver(militaries: Mapping[str, Military], sides: list[_Side]) -> None:
    # People are counted before any hex changes hands, so that the order of the deals decides nothing.
    people = {
        context.nation.id: civilians_by_hex(militaries[context.nation.id])
        for context, deal in sides
        if deal.give.hexes
    }
    for context, deal in sides:
        military, partner = militaries[context.nation.id], context.factions[deal.partner].name
        context.ledger.pay(deal.give.goods, f"Deal: to {partner}")
        context.ledger.receive(deal.get.goods, f"Deal: from {partner}")
        taker = militaries.get(deal.partner) or _placeholder(military, deal.partner)
        wares.hand_over(military, taker, deal.give, people.get(context.nation.id, {}))
        if received := wares.itemise(deal.get, context.places, context.rules):
            context.tell(
                "deal_done", f"Under your deal ({deal.id}), {partner} delivered {', '.join(received)}."
            )
        deal.since, deal.months = deal.since or context.month, deal.months - 1
        if not deal.months:
            del context.nation.deals[deal.id]
            context.tell("deal_fulfilled", f"The deal with {partner} ({deal.id}) is fulfilled.", deal.id)


def _placeholder(giver: Military, partner: str) -> Military:
    """Makes an empty nation to receive what is handed over, since a forecast has no rivals."""
    nation = MilitaryNation(
        id=partner,
        name=partner,
        capital="",
        citizens=0,
        support=0,
        research=Research({}),
        economy=Economy({}),
        forces=Forces(),
    )
    context = dataclasses.replace(giver.context, nation=nation, ledger=Ledger({}, 0), events=[], figures={})
    return Military(context, giver.catalogue)
