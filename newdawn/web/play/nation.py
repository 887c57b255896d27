"""How the nation stands, and what last month brought."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.goods import WEALTH
from newdawn.core.lookup import in_order
from newdawn.games.access import Access
from newdawn.hosting.models import Notice
from newdawn.hosting.notices import notices_for
from newdawn.web.play.economy import stocks
from newdawn.web.play.forces import stories
from newdawn.web.play.hexmap import draw
from newdawn.web.play.visit import Visit, seat_view


@require_safe
@seat_view
def nation(visit: Visit) -> HttpResponse:
    briefing = visit.briefing
    months = set(visit.access.game.turns.standing().values_list("number", flat=True))
    earlier, later = (
        month if month in months else None for month in (briefing.month - 1, briefing.month + 1)
    )
    return visit.render(
        "nation",
        wealth=next(stock for stock in stocks(visit) if stock.good == WEALTH),
        earlier=earlier,
        later=later,
        actions=in_order(briefing.nation.actions)[::-1],
        notices=_news(visit),
        stories=stories(visit),
        fallen=briefing.factions[visit.seat.faction].fallen,
        chart=draw(briefing, visit.rules),
        forms=visit.forms(["action"]),
    )


def _news(visit: Visit) -> list[Notice]:
    """A missed turn or a rollback, for as long as it is fresh. A GM who looks in sees the seat's own."""
    notices = notices_for(Access(visit.access.game, is_gm=False, seat=visit.seat))
    missed = notices.filter(kind=Notice.Kind.MISSED, turn__in=visit.turn.game.turns.standing())
    return [
        *notices.filter(kind=Notice.Kind.ROLLED_BACK, turn__number=visit.turn.number),
        *missed.filter(turn__number=visit.turn.number - 1)[:1],
    ]
