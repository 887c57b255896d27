"""Creating a faction: its order's form, priced as it is filled in."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from newdawn.engine.worldgen.point_buy import Found, Quote, quote, raise_price
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.web.play.orders.saving import NotSavedError, add_order
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.widgets import Notch, Steppers


@reads_and_writes
@seat_view
def founding(visit: Visit) -> HttpResponse:
    if visit.briefing.nation.creation_points is None and not visit.sent:
        return redirect(visit.link("nation"))
    preset = visit.request.GET.get("preset", "")
    saved = next((order for order in visit.saved if isinstance(order, Found)), None)
    if preset not in visit.rules.presets:
        preset = "" if saved else visit.rules.creation.default
    purchase = Found(preset=preset) if preset or not saved else saved
    form = _form(visit, visit.sent, _price(visit, purchase))
    if form.is_bound:
        purchase = form.order if form.is_valid() and isinstance(form.order, Found) else Found()
    context: dict[str, Any] = {"form": form, "quote": _price(visit, purchase), "preset": preset}
    if visit.wanted == "quote":
        return visit.fragment("point_buy/quote", **context)
    if form.is_bound:
        try:
            add_order(visit, form)
            return redirect(visit.url("nation"))
        except NotSavedError as refusal:
            context |= {"refusal": refusal, "status": refusal.status}
    traits = visit.rules.traits.items()
    context["trait_groups"] = {
        "Advantages, which cost points": {key: trait for key, trait in traits if trait.cost >= 0},
        "Disadvantages, which give some back": {key: trait for key, trait in traits if trait.cost < 0},
    }
    return visit.render("point_buy", tab="nation", **context)


def _price(visit: Visit, purchase: Found) -> Quote:
    nation = visit.briefing.nation
    return quote(purchase, visit.rules, nation.research.levels, nation.creation_points or 0)


def _form(visit: Visit, sent: QueryDict | None, start: Quote) -> OrderForm:
    """A preset is spelt out, so that any part of it can be changed."""
    rules, levels = visit.rules, visit.briefing.nation.research.levels
    raises = {key: level - levels[key] for key, level in start.levels.items()}
    form = visit.form(Found.verb(), sent, raises=raises, traits=list(start.traits))
    notches = []
    for key, technology in rules.technology.items():
        most = min(len(rules.creation.level_prices), MAX_TECH_LEVEL - levels[key])
        prices = (f"TL{levels[key] + by} for {raise_price(key, by, rules)}" for by in range(1, most + 1))
        notches.append(Notch(key, technology.name, ", ".join(prices), most))
    form.fields["raises"].widget = Steppers(notches)
    return form
