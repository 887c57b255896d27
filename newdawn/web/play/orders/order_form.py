"""The form of any one order, with what it would change shown as it is filled in."""

from typing import Any

from django.http import Http404, HttpResponse

from newdawn.core.orders import Order
from newdawn.engine.forecast.checking import check
from newdawn.engine.forecast.forecast import Forecast
from newdawn.engine.forecast.plan import Planned
from newdawn.engine.forecast.replanning import without
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.web.play.orders.saving import (
    NotSavedError,
    add_order,
    concerning,
    go_back,
    with_order,
)
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.order_reference import ENTRIES

_GONE = "The order that you meant to change is no longer saved."


@reads_and_writes
@seat_view
def give(visit: Visit, verb: str) -> HttpResponse:
    """Show an order's form, and save the order.

    With `replaces`, the key of a saved order, the form changes that order and keeps its place.
    """
    if verb not in ENTRIES:
        raise Http404("There is no such order.")
    request, kind = visit.request, ENTRIES[verb].kind
    asked = visit.sent or request.GET
    key = asked.get("replaces", "")
    old = found if (found := visit.plan.find(key)) and isinstance(found.order, kind) else None
    context = {"back": asked.get("back"), "replaces": old.key if old else ""}
    # The order that is being changed must not use up what its own menus offer.
    plan = without(visit.plan, old.line) if old else visit.plan
    if request.method != "POST":
        initial = old.order.model_dump() if old else _initial(visit, verb)
        form = OrderForm(ENTRIES[verb], plan.offered(kind), None, initial)
        if not visit.is_open:
            return _show(visit, form, obstacle=f"{visit.briefing.date} takes no more orders.", **context)
        if key and not old:
            return _show(visit, form, obstacle=_GONE, **context)
        return _show(visit, form, obstacle=None if old else plan.obstacle(kind, {}), **context)
    form = OrderForm(ENTRIES[verb], plan.offered(kind), request.POST)
    if visit.wanted == "preview":
        order = form.order if form.is_valid() else None
        return visit.fragment("orders/preview", **_preview(visit, order, old) if order else {})
    try:
        if key and not old:
            raise NotSavedError(f"{_GONE} Nothing was saved. Save again to give this as a new order.")
        add_order(visit, form, old)
    except NotSavedError as refusal:
        return _show(visit, form, status=refusal.status, refusal=refusal, **context)
    return go_back(visit)


def _initial(visit: Visit, verb: str) -> dict[str, Any]:
    """A link may fill in the fields that hold one value."""
    kind, asked = ENTRIES[verb].kind, visit.request.GET
    named = (name for name in ENTRIES[verb].fields if name in asked)
    return {
        name: asked[name] for name in named if kind.term(name).shape in ("number", "limit", "name", "key")
    }


def _show(visit: Visit, form: OrderForm, **context: Any) -> HttpResponse:
    if visit.wanted == "dialog":
        return visit.fragment("orders/form", form=form, in_dialog=True, **context)
    return visit.render("orders/give", tab="orders", form=form, **context)


def _preview(visit: Visit, order: Order, old: Planned | None) -> dict[str, Any]:
    if visit.forecast is None:
        return {}
    revised = with_order(visit, order, old)
    checked = check(ParsedOrders.of(revised.orders), visit.briefing, visit.rules)
    preview: dict[str, Any] = {"order": order, "problems": concerning(visit, revised, checked.problems)}
    if checked.ok:
        before, after = visit.forecast, checked.forecast
        preview["events"] = [event for event in after.report.events if event not in before.report.events]
        preview["changes"] = _changes(before, after, visit.rules)
    return preview


def _changes(before: Forecast, after: Forecast, rules: Ruleset) -> dict[str, int]:
    changes = {
        "Domestic Support": after.support - before.support,
        "Citizens": after.citizens - before.citizens,
        **{
            good.name: after.stocks.get(key, 0) - before.stocks.get(key, 0)
            for key, good in rules.goods.items()
        },
    }
    return {name: change for name, change in changes.items() if change}
