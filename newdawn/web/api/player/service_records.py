"""The route that gives the service record of a design or a Meta-Cap."""

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.engine.forecast.service_records import ServiceRecord, ServiceRecords
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import serve


@extend_schema(tags=["play"], parameters=[FACTION])
class ServiceRecordView(GameView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="get_service_record", responses=ServiceRecord)
    def get(self, request: Request, subject: str, **path: str) -> HttpResponse:
        """Get the trials, odds of a hidden flaw and price of a fix of a design or a Meta-Cap, by its id."""
        turn, seat = self.get_turn(), self.get_seat()
        records = ServiceRecords(briefing_for(turn, seat), rules_for(turn, seat))
        if (thing := records.subject(subject)) is None:
            raise Http404("You have no such design or Meta-Cap.")
        return serve(request, records.record(thing))
