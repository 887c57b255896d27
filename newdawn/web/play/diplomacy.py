"""Relations and offers, and covert operations."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.diplomacy.rules.deals.wares import itemise
from newdawn.diplomacy.rules.treaties import Decline, Propose
from newdawn.engine.forecast.mentions import Thing
from newdawn.engine.forecast.plan import Planned
from newdawn.factions.rules.state import Offer
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.order_reference import entries_of


@require_safe
@seat_view
def diplomacy(visit: Visit) -> HttpResponse:
    nation, factions = visit.planned.nation, visit.planned.factions
    # An offer that is answered stays on the page beside its answer.
    received = [offer for offer in visit.briefing.nation.offers if offer.to == nation.id]
    made = [offer for offer in nation.offers if offer.by == nation.id]
    return visit.render(
        "diplomacy",
        offers=[(offer, factions[offer.by], _orders_on(offer, visit)) for offer in (*received, *made)],
        deals=[
            (deal, *(itemise(side, visit.briefing.places, visit.rules) for side in (deal.give, deal.get)))
            for deal in in_order(nation.deals)
        ],
        rivals=[(rival, nation.relation(rival.id)) for rival in in_order(factions) if rival.id != nation.id],
        entries=entries_of("diplomacy", but=("action", "accept", "decline", "withdraw")),
    )


def _orders_on(offer: Offer, visit: Visit) -> list[Planned]:
    """The saved orders that make this offer or answer it."""
    rival = offer.to if offer.by == visit.seat.faction else offer.by
    about = visit.plan.about.get(Thing("faction", rival), []) if visit.is_pending else []
    return [
        each
        for each in about
        if isinstance(each.order, Propose | Decline) and each.order.treaty == offer.treaty
    ]


@require_safe
@seat_view
def covert(visit: Visit) -> HttpResponse:
    dossiers = sorted(visit.briefing.nation.dossiers.items(), key=lambda item: -item[1].month)
    operations = [(entry, getattr(visit.rules.covert, entry.verb)) for entry in entries_of("covert")]
    return visit.render("diplomacy/covert", tab="diplomacy", dossiers=dossiers, operations=operations)
