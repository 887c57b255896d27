"""The plan for the month, the ledger, and charts of the months before."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from newdawn.core.calendar import Calendar
from newdawn.core.charts import LineChart, line_chart, round_steps, years_along
from newdawn.core.goods import FLOWS, UNUSED, Account
from newdawn.core.lookup import in_order
from newdawn.core.totals import Total
from newdawn.engine.forecast.production_chain import production_chain
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.hosting.store.history import history_of
from newdawn.web.play.economy import planner
from newdawn.web.play.economy.build_list import build_list
from newdawn.web.play.economy.flowchart import lay_out
from newdawn.web.play.economy.special_projects import rows_of
from newdawn.web.play.economy.stocks import accounts, stocks
from newdawn.web.play.frame import headlines
from newdawn.web.play.orders.saving import NotSavedError, go_back, require_fresh, save
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.order_reference import entries_of

_STATUS = {"score": "Score", "support": "Domestic Support", "citizens": "Citizens", "hexes": "Hexes held"}


@require_safe
@seat_view
def economy(visit: Visit) -> HttpResponse:
    return visit.render(
        "economy",
        mobilisation=list(planner.mobilisation(visit)),
        priorities=list(planner.priorities(visit)),
        ranks=planner.RANKS,
        builds=build_list(visit),
        **_outlook(visit),
    )


def _outlook(visit: Visit) -> dict[str, Any]:
    """All that changes with the settings. A month that is over shows the one before it."""
    briefing, forecast = visit.planned, visit.forecast
    month = forecast.report if forecast else briefing.report
    queue = forecast.queue if forecast else briefing.nation.economy.queue
    chain = production_chain(month, visit.rules) if month else None
    left = {job.id: job for job in queue}
    return {
        "month": month,
        "chain": chain,
        "flowchart": lay_out(chain, visit.rules) if chain else None,
        # Each job as it is ordered, what will be left of it, and how many of it will be finished.
        "jobs": [
            (job, left.get(job.id), job.count - (left[job.id].count if job.id in left else 0))
            for job in briefing.nation.economy.queue
        ],
        "special_projects": rows_of(visit),
        "products": visit.rules.goods | visit.rules.processes,
        "settings": entries_of(
            "economy", but=("mobilise", "priority", "build", "queue", "cancel", "project")
        ),
        "stocks": stocks(visit),
    }


@require_POST
@seat_view
def plan(visit: Visit) -> HttpResponse:
    """Save the economy's plan.

    A script sends it at every change, and is sent back the parts of the page that depend on it.
    """
    try:
        require_fresh(visit)
        checked = save(visit, ParsedOrders.of(planner.planned(visit, visit.request.POST)))
    except NotSavedError as refusal:
        causes = [each.message for each in refusal.problems if each.severity == "error"]
        reason = " ".join([str(refusal), *causes])
        if visit.wanted:
            return visit.fragment("economy/saved", status=refusal.status, reason=reason)
        messages.error(visit.request, reason)
        return go_back(visit)
    if not visit.wanted:
        return go_back(visit)
    visit.note_saved(checked.orders)
    figures = headlines(visit.briefing, visit.forecast, visit.rules)
    response = visit.fragment("economy/saved", headlines=figures, **_outlook(visit))
    return trigger_client_event(
        response, "orders-saved", {"version": visit.version, "count": len(visit.saved)}
    )


@require_safe
@seat_view
def ledger(visit: Visit) -> HttpResponse:
    # The first month has no report yet.
    month = visit.briefing.report or (visit.forecast.report if visit.forecast else None)
    structures = in_order(visit.planned.nation.economy.structures)
    return visit.render(
        "economy/ledger",
        tab="economy",
        stocks=stocks(visit),
        month=month,
        spare={key: _before_lapsing(each) for key, each in accounts(month).items() if key in FLOWS},
        structures=sorted(structures, key=lambda structure: structure.hex),
    )


def _before_lapsing(flow: Account) -> Total:
    """What is left of a flow is written off as the month ends, which would make every one add up to 0."""
    return Total.joining(line for line in flow.lines if line.key != UNUSED)


@require_safe
@seat_view
def trends(visit: Visit) -> HttpResponse:
    past = history_of(visit.seat, before=visit.briefing.month)
    series = {(key, title): past.status[key] for key, title in _STATUS.items()}
    series |= {
        (key, good.name): past.stocks[key]
        for key, good in visit.rules.goods.items()
        if any(past.stocks.get(key, ()))
    }
    months = past.months
    calendar = visit.briefing.calendar
    charts = [
        (key, title, values, _chart(months, values, calendar))
        for (key, title), values in series.items()
        if months[1:]
    ]
    return visit.render("economy/trends", tab="economy", months=months, trends=charts)


def _chart(months: Sequence[int], values: Sequence[int], calendar: Calendar) -> LineChart:
    years = years_along(months, calendar)
    return line_chart(months, {"": values}, across=years, up=round_steps(values), size=(268, 100))
