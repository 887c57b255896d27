"""The saved list with its forecast, and the ways of changing it as a whole."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from newdawn.hosting.errors import OrdersChangedError, RefusedError, TurnStateError
from newdawn.hosting.player.kept_orders import kept_orders
from newdawn.hosting.player.orders import can_undo, set_ready, undo_orders
from newdawn.web.play.economy.stocks import stocks
from newdawn.web.play.frame import tabs_for
from newdawn.web.play.orders.saving import (
    NotSavedError,
    go_back,
    require_fresh,
    require_same_turn,
)
from newdawn.web.play.orders.text_editor import left_unsaved
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.order_reference import ENTRIES, TOPICS, Entry, chapters


@require_safe
@seat_view
def orders(visit: Visit) -> HttpResponse:
    problems = visit.checked.problems if visit.checked else []
    return visit.render(
        "orders",
        listed=[
            (order, ENTRIES[order.verb()], [problem for problem in problems if problem.line == line])
            for line, order in enumerate(visit.saved, 1)
        ],
        stocks=stocks(visit),
        kept=[] if visit.is_past else kept_orders(visit.turn, visit.seat),
        chapters=_chapters(visit) if visit.is_open else {},
        undoable=visit.is_open and can_undo(visit.turn, visit.seat),
        unsent=visit.is_open and bool(left_unsaved(visit)),
    )


def _chapters(visit: Visit) -> dict[str, list[Entry]]:
    """Without those of which this faction could give no order."""
    applies = {
        TOPICS["founding"]: visit.briefing.nation.creation_points is not None,
        TOPICS["leaders"]: "leaders" in tabs_for(visit.briefing),
    }
    return {title: entries for title, entries in chapters().items() if applies.get(title, True)}


@require_POST
@seat_view
def undo(visit: Visit) -> HttpResponse:
    try:
        require_fresh(visit)
        undo_orders(visit.turn, visit.seat, if_match={visit.version}, by=visit.user)
    except (NotSavedError, OrdersChangedError, RefusedError, TurnStateError) as refusal:
        messages.error(visit.request, str(refusal))
    else:
        messages.success(visit.request, "The last change to your orders was undone.")
    return go_back(visit)


@require_POST
@seat_view
def ready(visit: Visit) -> HttpResponse:
    try:
        require_same_turn(visit)
        set_ready(visit.turn, visit.seat, visit.request.POST.get("ready") == "yes", by=visit.user)
    except (NotSavedError, TurnStateError) as refusal:
        messages.error(visit.request, str(refusal))
    return go_back(visit) if "back" in visit.request.POST else redirect(visit.url("nation"))
