"""Saving a list from a page that may have been open for a long time."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRefresh

from newdawn.atlas.orders import with_labels
from newdawn.atlas.places import PlaceIndex
from newdawn.core.orders import Order, Problem
from newdawn.engine.forecast.checking import Checked
from newdawn.engine.forecast.plan import Planned
from newdawn.engine.forecast.replanning import Revised, added, changed
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.hosting.errors import OrdersChangedError, OrdersRefusedError, TurnStateError
from newdawn.hosting.player.orders import overruled, submit_orders
from newdawn.web.play.visit import Visit
from newdawn.web.ui.forms import OrderForm


class NotSavedError(Exception):
    def __init__(self, message: str, status: int = 409, problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.status, self.problems = status, problems


def require_same_turn(visit: Visit) -> None:
    if visit.request.POST.get("turn") != visit.turn.pk:
        raise NotSavedError(
            "The turn that you were writing for has closed, so nothing was saved. "
            f"The game is now at {visit.briefing.date}."
        )


def require_fresh(visit: Visit) -> None:
    """Refuse a form whose page showed another turn, or another version of the saved list.

    It must come before any other refusal, whose page would renew the stamp with no word of this.
    """
    require_same_turn(visit)
    if visit.request.POST.get("version") != visit.version:
        raise NotSavedError(f"{OrdersChangedError()} Look at the saved list before you send this again.")


def save(visit: Visit, parsed: ParsedOrders) -> Checked:
    try:
        return submit_orders(visit.turn, visit.seat, parsed, if_match={visit.version}, by=visit.user)
    except OrdersRefusedError as refusal:
        raise NotSavedError(str(refusal), 400, refusal.checked.problems) from refusal
    except (OrdersChangedError, TurnStateError) as refusal:
        raise NotSavedError(str(refusal)) from refusal


def with_order(visit: Visit, order: Order, old: Planned | None = None) -> Revised:
    """Return the saved list with this order in the place of the old one, or else last."""
    order = with_labels(order, PlaceIndex(visit.briefing.places))
    if old:
        return changed(visit.plan, old.line, order)
    return added(visit.plan, order, overruled(visit.saved, [order], visit.briefing))


def add_order(visit: Visit, form: OrderForm, old: Planned | None = None) -> None:
    """Saves the form's order, or has the form say why it was refused."""
    require_fresh(visit)
    if not form.is_valid() or form.order is None:
        raise NotSavedError("This order has errors, so nothing was saved.", 400)
    revised = with_order(visit, form.order, old)
    try:
        checked = save(visit, ParsedOrders.of(revised.orders))
    except NotSavedError as refusal:
        for problem in concerning(visit, revised, refusal.problems):
            form.add_error(None, problem.message)
        raise
    instead = "".join(f" (in place of: {visit.quote(each)})" for each in revised.replaced)
    confirm(visit, f"Saved: {visit.quote(form.order)}{instead}")
    tell_of_dropped(visit, revised)
    for problem in concerning(visit, revised, checked.problems):
        messages.warning(visit.request, problem.message)


def tell_of_dropped(visit: Visit, revised: Revised) -> None:
    if revised.dropped:
        dropped = "; ".join(map(visit.quote, revised.dropped))
        messages.warning(visit.request, f"Also removed, because it could no longer be carried out: {dropped}")


def concerning(visit: Visit, revised: Revised, problems: Sequence[Problem]) -> list[Problem]:
    """Pick out the new order's problems, and the errors that it brings on the others."""
    own = (0, revised.line)
    return [
        each if each.line in own else Problem(each.line, "error", of_saved(visit, each, revised.orders))
        for each in problems
        if each.line in own or each.severity == "error"
    ]


def of_saved(visit: Visit, problem: Problem, listed: Sequence[Order]) -> str:
    if not problem.line:
        return problem.message
    return f"A saved order would fail: {visit.quote(listed[problem.line - 1])}. {problem.message}"


def confirm(visit: Visit, text: str) -> None:
    """Show a confirmation on the next page, with a button to undo the change."""
    messages.success(visit.request, text, extra_tags="undoable")


def go_back(visit: Visit) -> HttpResponse:
    """Go back to the page that the form was on. A reload keeps the reader's place in it.

    The map's script follows the redirect instead, and is given a new panel.
    """
    if "HX-Request" in visit.request.headers and visit.wanted != "survey":
        return HttpResponseClientRefresh()
    back = visit.request.POST.get("back", "")
    return redirect(back if back.startswith(visit.root) and back.isprintable() else visit.url("orders"))
