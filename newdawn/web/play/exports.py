"""Pages that export the report, the tables and the map."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from newdawn.hosting.player.exports import TABLE_NAMES, table_of, write_report
from newdawn.web.play.map.picture import map_picture
from newdawn.web.play.visit import Visit, seat_view


@require_safe
@seat_view
def forum(visit: Visit) -> HttpResponse:
    reports = {
        "Markdown": write_report(visit.briefing, visit.rules, "markdown"),
        "BBCode": write_report(visit.briefing, visit.rules, "bbcode"),
    }
    return visit.render("exports", tab="forum", reports=reports, tables=TABLE_NAMES)


@require_safe
@seat_view
def table(visit: Visit, name: str) -> HttpResponse:
    data = table_of(name, visit.seat, visit.briefing, visit.rules)
    return _download(visit, data, f"{name}.csv", "text/csv; charset=utf-8")


@require_safe
@seat_view
def picture(visit: Visit) -> HttpResponse:
    return _download(
        visit, map_picture(visit.seat.game_id, visit.briefing, visit.rules), "map.svg", "image/svg+xml"
    )


def _download(visit: Visit, data: bytes, name: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{visit.seat.faction}-{visit.briefing.month}-{name}")
    return HttpResponse(data, kind, headers={"Content-Disposition": disposition or ""})
