"""Offers reaching the other side, and offers and deals coming to an early end."""

from collections.abc import Mapping

from msgspec.structs import replace

from newdawn.core.lookup import in_order
from newdawn.diplomacy.rules.deals.orders import Withdraw
from newdawn.diplomacy.rules.deals.state import Deal
from newdawn.diplomacy.rules.deals.wares import without_ids
from newdawn.diplomacy.rules.grievances import note_grievance
from newdawn.diplomacy.rules.state import DiplomacyContext
from newdawn.diplomacy.rules.treaties import DeclareWar
from newdawn.factions.rules.support import add_support_change


def cancel(context: DiplomacyContext, deal: Deal, why: str, *, at_fault: bool = False) -> None:
    """Removes a deal from one side's records. Breaking one that is in force costs Domestic Support."""
    del context.nation.deals[deal.id]
    text = f"The deal with {context.factions[deal.partner].name} ({deal.id}) is off: {why}."
    if at_fault and deal.since is not None and (change := context.rules.deals.broken):
        add_support_change(context, "Broken deal", change)
        text += f" Breaking it {'costs' if change < 0 else 'gains'} {abs(change)} Domestic Support."
    context.warn("deal_off", text, deal.id)


def cancel_by_partner(context: DiplomacyContext, deal: Deal, why: str) -> None:
    """Removes a deal that the other side has ended. If it was in force, that is a grievance."""
    cancel(context, deal, why)
    if deal.since is not None:
        note_grievance(context, deal.partner, "broken_deal")


def end_by_war(context: DiplomacyContext) -> None:
    for deal in in_order(context.nation.deals):
        if context.nation.relation(deal.partner).war:
            declared = any(order.rival(context) == deal.partner for order in context.orders(DeclareWar))
            cancel(context, deal, "you are at war", at_fault=declared)


def withdraw(contexts: Mapping[str, DiplomacyContext]) -> None:
    """Cancels the deals that either side withdrew from, even if the other accepted this month."""
    withdrawn = {
        (key, context.nation.deals[order.deal].ref)
        for key, context in contexts.items()
        for order in context.orders(Withdraw)
    }
    for key, context in contexts.items():
        for deal in in_order(context.nation.deals):
            if (key, deal.ref) in withdrawn:
                cancel(context, deal, "you withdrew", at_fault=True)
            elif (deal.partner, deal.ref) in withdrawn:
                cancel_by_partner(context, deal, "they withdrew")


def send_offers(contexts: Mapping[str, DiplomacyContext]) -> None:
    for key, context in contexts.items():
        made_now = context.month + context.rules.diplomacy.offer_months
        for deal in in_order(context.nation.deals):
            # A forecast has no context but its own.
            if deal.ours and deal.until == made_now and (reader := contexts.get(deal.partner)):
                theirs = replace(
                    deal,
                    id=reader.nation.next_id("T"),
                    partner=key,
                    ours=False,
                    give=deal.get,
                    get=without_ids(deal.give),
                )
                reader.nation.deals[theirs.id] = theirs
                reader.tell("deal_proposed", f"{context.nation.name} made you an offer ({theirs.id}).")


def let_offers_lapse(context: DiplomacyContext) -> None:
    for deal in in_order(context.nation.deals):
        if deal.since is None and deal.until <= context.month:
            cancel(context, deal, "it was not accepted in time")
