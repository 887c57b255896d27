"""The report, the tables and the map, to take away."""

from importlib.resources import files

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from newdawn.hosting.dispatches import TABLES, as_csv, history_rows, write_report
from newdawn.hosting.history import history_of
from newdawn.web.play.charting import chart_of
from newdawn.web.play.visit import Visit, seat_view

HISTORY = "history"


@require_safe
@seat_view
def forum(visit: Visit) -> HttpResponse:
    reports = {
        "Markdown": write_report(visit.briefing, visit.rules, "markdown"),
        "BBCode": write_report(visit.briefing, visit.rules, "bbcode"),
    }
    return visit.render("forum", reports=reports, tables=[*TABLES, HISTORY])


@require_safe
@seat_view
def table(visit: Visit, name: str) -> HttpResponse:
    if name == HISTORY:
        rows = history_rows(history_of(visit.seat, before=visit.briefing.month), visit.rules)
    elif name in TABLES:
        rows = TABLES[name](visit.briefing, visit.rules)
    else:
        raise Http404("There is no such table.")
    return _download(visit, as_csv(rows), f"{name}.csv", "text/csv; charset=utf-8")


@require_safe
@seat_view
def picture(visit: Visit) -> HttpResponse:
    """It leaves out the month's orders, which a player would not mean to post."""
    context = {
        "chart": chart_of(visit.briefing, visit.rules),
        "briefing": visit.briefing,
        "stylesheet": (files("newdawn.web.ui") / "static/ui/css/atlas.css").read_text(),
    }
    return _download(
        visit, render_to_string("play/map/picture.svg", context).encode(), "map.svg", "image/svg+xml"
    )


def _download(visit: Visit, data: bytes, name: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{visit.seat.faction}-{visit.briefing.month}-{name}")
    return HttpResponse(data, kind, headers={"Content-Disposition": disposition or ""})
