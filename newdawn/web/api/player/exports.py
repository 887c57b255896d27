"""Routes that export the summary, the report, the tables and the map."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from newdawn.hosting.player.exports import TABLE_NAMES, Markup, table_of, write_report
from newdawn.hosting.player.summary.summary import write_summary
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION, query_parameters
from newdawn.web.api.wire import MARKDOWN, TEXT, Query, parse_query, serve
from newdawn.web.play.map.picture import map_picture

CSV = "text/csv"
SVG = "image/svg+xml"


class ReportQuery(Query):
    markup: Markup = "markdown"


@extend_schema(tags=["play"], parameters=[FACTION])
class SummaryView(GameView):
    costly = {"GET": "suggestions"}

    @extend_schema(operation_id="get_summary", responses={(200, MARKDOWN): str})
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get your position, what needs attention and last month, as Markdown to write text orders from."""
        turn, seat = self.get_turn(), self.get_seat()
        return serve(
            request, write_summary(briefing_for(turn, seat), rules_for(turn, seat)).encode(), MARKDOWN
        )


@extend_schema(tags=["forum"], parameters=[FACTION])
class ReportView(GameView):
    @extend_schema(
        operation_id="get_report", parameters=query_parameters(ReportQuery), responses={(200, TEXT): str}
    )
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Export the nation as the turn starts, and the report of the month before, in Markdown or BBCode."""
        turn, seat, markup = self.get_turn(), self.get_seat(), parse_query(request, ReportQuery).markup
        report = write_report(briefing_for(turn, seat), rules_for(turn, seat), markup)
        return serve(request, report.encode(), TEXT)


@extend_schema(tags=["forum"], parameters=[FACTION])
class TableView(GameView):
    @extend_schema(
        operation_id="get_table",
        parameters=[OpenApiParameter("table", location="path", enum=TABLE_NAMES)],
        responses={(200, CSV): str},
    )
    def get(self, request: Request, table: str, **path: str) -> HttpResponse:
        """Export one of your tables as CSV."""
        turn, seat = self.get_turn(), self.get_seat()
        return serve(request, table_of(table, seat, briefing_for(turn, seat), rules_for(turn, seat)), CSV)


@extend_schema(tags=["forum"], parameters=[FACTION])
class MapView(GameView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="get_map", responses={(200, SVG): str})
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Export your map as an SVG picture, without this month's orders."""
        turn, seat = self.get_turn(), self.get_seat()
        return serve(request, map_picture(turn.game_id, briefing_for(turn, seat), rules_for(turn, seat)), SVG)
