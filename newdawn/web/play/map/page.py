"""The map page: the chart, and the panel from which orders are given on it."""

from collections.abc import Sequence
from functools import partial

from django.http import HttpResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from newdawn.hosting.store.briefings import first_month, forces_known_in
from newdawn.web.play.frame import headlines
from newdawn.web.play.map.charting import SIGNS, chart_of, home_view
from newdawn.web.play.map.panel import panel
from newdawn.web.play.map.pieces import known_moves
from newdawn.web.play.map.selection import Stack, idle_stacks
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.maps.chart import Chart
from newdawn.web.ui.maps.terrain import VARIANTS
from newdawn.web.ui.maps.view import MapView, asked_view


@require_safe
@seat_view
def atlas(visit: Visit) -> HttpResponse:
    """Show the map.

    A script asks for the panel alone as things are picked, and with the chart as the slider moves.
    It asks for the chart alone after an order and, on a large map, for each part that comes into view.
    """
    idle = idle_stacks(visit)
    if visit.wanted == "survey":
        figures = headlines(visit.briefing, visit.forecast, visit.rules)
        return visit.fragment("map/answer", headlines=figures, **panel(visit, idle))
    view = asked_view(visit.request)
    context = {} if view else panel(visit, idle)
    # With no script, a hex's link is what carries the selection on.
    kept = visit.parameters | (context["selection"].parameters if context else {}) | {"hex": ""}
    context |= {
        "chart": _chart(visit, view, idle),
        "link": f"{visit.url('map')}?{urlencode(kept, doseq=True)}",
    }
    if view:
        return visit.fragment("map/layers", **context)
    if visit.wanted == "atlas":
        return visit.fragment("map/atlas", **context)
    grounds = visit.rules.terrain | visit.rules.features
    return visit.render(
        "map", first_month=first_month(visit.seat), reliefs=VARIANTS, grounds=grounds, signs=SIGNS, **context
    )


def _chart(visit: Visit, view: MapView | None, idle: Sequence[Stack]) -> Chart:
    briefing = visit.briefing
    chart = chart_of(
        visit.planned,
        visit.rules,
        () if visit.is_past else visit.saved,
        view=view,
        home=home_view(briefing),
        idle={key for stack in idle for key in stack.batches},
        battle_link=partial(visit.link, "battle"),
    )
    chart.source, chart.has_preview = visit.link("map"), True
    if before := forces_known_in(briefing.month - 1, visit.seat):
        for move in sorted(set(known_moves(before, briefing))):
            chart.add_trail(*move)
    return chart
