"""Taking one order out of the saved list."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from newdawn.engine.forecast.replanning import withdrawn
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.web.play.orders.saving import (
    NotSavedError,
    confirm,
    go_back,
    require_fresh,
    save,
    tell_of_dropped,
)
from newdawn.web.play.visit import Visit, seat_view


@require_POST
@seat_view
def remove(visit: Visit, line: int) -> HttpResponse:
    """Removes the order, and those that cannot stand without it. One Undo brings them all back."""
    try:
        require_fresh(visit)
        if not 1 <= line <= len(visit.saved):
            raise Http404("There is no such saved order.")
        revised = withdrawn(visit.plan, line)
        save(visit, ParsedOrders.of(revised.orders))
    except NotSavedError as refusal:
        messages.error(visit.request, f"Nothing was removed. {refusal}")
    else:
        confirm(visit, f"Removed: {visit.quote(visit.saved[line - 1])}")
        tell_of_dropped(visit, revised)
    return go_back(visit)
