"""One order for the batches that were ticked on the Forces page, or picked on the map."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django_htmx.http import retarget

from newdawn.core.orders import Choices, Order
from newdawn.core.syntax import write_order
from newdawn.engine.forecast.group_orders import GroupError, GroupOrder, given_to, picked
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.military.rules.armies import Detach, FormArmy
from newdawn.military.rules.army_orders import ArmyOrder
from newdawn.military.rules.batch_names import armies_of
from newdawn.web.play.orders.saving import NotSavedError, confirm, go_back, of_saved, require_fresh, save
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.order_reference import ENTRIES, Entry

_ENTRIES = {
    verb: each for verb, each in ENTRIES.items() if issubclass(each.kind, ArmyOrder | FormArmy | Detach)
}
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")
_MOST_WARNINGS = 3


class GroupForm(OrderForm):
    """An order's form, less the field that says whom it is for."""

    def __init__(
        self, entry: Entry, choices: Choices, data: QueryDict | None, initial: dict[str, str]
    ) -> None:
        super().__init__(entry, choices, data, initial, prefix_id="several")
        self._whom = "batch" if "batch" in self.fields else "batches"
        self.fields.pop(self._whom)
        if "name" in self.fields:
            self.fields["name"].widget.attrs["list"] = "army-names"

    def clean(self) -> None:
        # Any batch will do to validate the other fields.
        self.cleaned_data[self._whom] = "B1" if self._whom == "batch" else ["B1"]
        super().clean()


@reads_and_writes
@seat_view
def order_several(visit: Visit) -> HttpResponse:
    """Show the form of the order in `verb` for each `batch`, and save it for them all in one step."""
    asked = visit.sent or visit.request.GET
    entry, called = _ENTRIES.get(asked.get("verb", ""), _ENTRIES["move"]), asked.getlist("batch")
    data = visit.sent and _with_waypoints(visit.sent)
    form = GroupForm(entry, visit.plan.choices(entry.kind), data, {"name": free_army_name(visit)})
    context: dict[str, Any] = {
        "form": form,
        "called": called,
        "back": asked.get("back") or visit.url("forces"),
    }
    try:
        if visit.request.method == "POST":
            require_fresh(visit)
        elif not visit.is_open:
            raise GroupError(f"{visit.briefing.date} takes no more orders.")
        context["batches"] = picked(called, visit.planned)
        if visit.request.method == "POST":
            _save(visit, form, called, asked.get("verb") == entry.verb)
            return go_back(visit)
    except GroupError as fault:
        context |= {"obstacle": fault, "status": 400 if visit.request.method == "POST" else 200}
    except NotSavedError as refusal:
        context |= {"refusal": refusal, "status": refusal.status}
    context["armies"] = list(armies_of(visit.planned.nation))
    # The map asks for its panel, but a refusal is shown over it.
    if visit.wanted in ("dialog", "survey"):
        return retarget(visit.fragment("forces/several_card", in_dialog=True, **context), "#dialog")
    return visit.render("forces/several", tab="forces", **context)


def _with_waypoints(sent: QueryDict) -> QueryDict:
    """The map sends waypoints as `via`, which may have commas. The form has a row for each."""
    data = sent.copy()
    for waypoint in (each.strip() for listed in sent.getlist("via") for each in listed.split(",")):
        data.appendlist("via-item", waypoint)
    return data


def free_army_name(visit: Visit) -> str:
    taken = {name.casefold() for name in armies_of(visit.planned.nation)}
    return next((name for each in _ORDINALS if (name := f"{each} Army").casefold() not in taken), "")


def _save(visit: Visit, form: GroupForm, called: list[str], is_known: bool) -> None:
    if not is_known:
        raise GroupError("Choose an order to give.")
    if not form.is_valid() or form.order is None:
        raise NotSavedError("This order has errors, so nothing was saved.", 400)
    fields = form.order.model_dump(exclude={"batch", "batches"})
    group = given_to(visit.plan, form.entry.kind, called, fields)
    try:
        checked = save(visit, ParsedOrders.of(group.orders))
    except NotSavedError as refusal:
        errors = (each for each in refusal.problems if each.severity == "error")
        for message in dict.fromkeys(
            each.message if _is_new(each.line, group) else of_saved(visit, each, group.orders)
            for each in errors
        ):
            form.add_error(None, message)
        raise
    confirm(visit, f"Saved: {_as_text(group.given)}" if group.given else "Saved.")
    if group.dropped:
        messages.warning(visit.request, f"Also removed, as its army is no more: {_as_text(group.dropped)}")
    warnings = list(dict.fromkeys(each.message for each in checked.problems if _is_new(each.line, group)))
    for warning in warnings[:_MOST_WARNINGS]:
        messages.warning(visit.request, warning)
    if more := len(warnings[_MOST_WARNINGS:]):
        messages.warning(visit.request, f"The saved orders show {more} more.")


def _is_new(line: int, group: GroupOrder) -> bool:
    return not line or group.orders[line - 1] in group.given


def _as_text(orders: list[Order]) -> str:
    return "; ".join(map(write_order, orders))
