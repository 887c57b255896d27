"""The report, the tables and the map, to take away."""

from importlib.resources import files

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from newdawn.engine.briefing import Briefing
from newdawn.engine.ruleset import Ruleset
from newdawn.hosting.dispatches import TABLE_NAMES, table_of, write_report
from newdawn.web.play.charting import chart_of
from newdawn.web.play.visit import Visit, seat_view


@require_safe
@seat_view
def forum(visit: Visit) -> HttpResponse:
    reports = {
        "Markdown": write_report(visit.briefing, visit.rules, "markdown"),
        "BBCode": write_report(visit.briefing, visit.rules, "bbcode"),
    }
    return visit.render("forum", reports=reports, tables=TABLE_NAMES)


@require_safe
@seat_view
def table(visit: Visit, name: str) -> HttpResponse:
    data = table_of(name, visit.seat, visit.briefing, visit.rules)
    return _download(visit, data, f"{name}.csv", "text/csv; charset=utf-8")


@require_safe
@seat_view
def picture(visit: Visit) -> HttpResponse:
    return _download(visit, map_picture(visit.briefing, visit.rules), "map.svg", "image/svg+xml")


def map_picture(briefing: Briefing, rules: Ruleset) -> bytes:
    """It leaves out the month's orders, which a player would not mean to post."""
    context = {
        "chart": chart_of(briefing, rules),
        "briefing": briefing,
        "stylesheet": (files("newdawn.web.ui") / "static/ui/css/atlas.css").read_text(),
    }
    return render_to_string("play/map/picture.svg", context).encode()


def _download(visit: Visit, data: bytes, name: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{visit.seat.faction}-{visit.briefing.month}-{name}")
    return HttpResponse(data, kind, headers={"Content-Disposition": disposition or ""})
