"""The form of any one order, with what it would change shown as it is filled in."""

from typing import Any

from django.http import Http404, HttpResponse

from newdawn.core.orders import Order
from newdawn.engine.checking import check
from newdawn.engine.forecast import Forecast
from newdawn.engine.reading import Draft
from newdawn.engine.ruleset import Ruleset
from newdawn.web.play.saving import NotSavedError, add_order, concerning_last, go_back, with_order
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.doors import reads_and_writes
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.manual import ENTRIES


@reads_and_writes
@seat_view
def give(visit: Visit, verb: str) -> HttpResponse:
    if verb not in ENTRIES:
        raise Http404("There is no such order.")
    request = visit.request
    if request.method != "POST":
        return _show(visit, visit.form(verb, **_initial(visit, verb)), back=request.GET.get("back"))
    form = visit.form(verb, request.POST)
    if visit.wanted == "preview":
        order = form.order if form.is_valid() else None
        return visit.fragment("orders/preview", **_preview(visit, order) if order else {})
    try:
        add_order(visit, form)
    except NotSavedError as refusal:
        return _show(visit, form, status=refusal.status, refusal=refusal, back=request.POST.get("back"))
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


def _preview(visit: Visit, order: Order) -> dict[str, Any]:
    if visit.forecast is None:
        return {}
    listed = with_order(visit, order)
    checked = check(Draft.of(listed), visit.briefing, visit.rules)
    preview: dict[str, Any] = {"order": order, "problems": concerning_last(checked.problems, listed)}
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
