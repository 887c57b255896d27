"""Being away from a seat, and playing one for a friend who is."""

from datetime import datetime
from typing import Literal

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from pydantic import StrictBool
from rest_framework.request import Request

from newdawn.core.schema import Schema
from newdawn.games.models import Seat
from newdawn.hosting.seats import away, seating
from newdawn.web.api.base import AccountView, OwnSeatView
from newdawn.web.api.wire import done, parse, reply, serve


class AwayDetails(Struct):
    """`played_by` is null unless the seat's holder is away. `deputy` is who has been asked, or has agreed."""

    played_by: Literal["caretaker", "deputy"] | None
    until: datetime | None
    deputy: str | None
    deputy_reads_messages: bool


class DeputyRequests(Struct):
    requests: list[away.DeputyRequest]


class DeputyAnswer(Schema):
    agree: StrictBool


def _details(seat: Seat) -> AwayDetails:
    return AwayDetails(
        played_by="deputy" if seat.away == Seat.Away.DEPUTY else "caretaker" if seat.away else None,
        until=seat.away_until,
        deputy=seat.deputy.username if seat.deputy else None,
        deputy_reads_messages=seat.deputy_reads_messages,
    )


@extend_schema(tags=["seat"])
class AwayView(OwnSeatView):
    @extend_schema(operation_id="get_absence", responses=AwayDetails)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """See whether your seat's holder is away, and who plays it."""
        return serve(request, _details(self.seat))

    @extend_schema(operation_id="go_away", request=away.AwayPlan, responses=AwayDetails)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Hand your seat to the caretaker or to a friend until a date, or change that plan."""
        away.go_away(self.seat, parse(request, away.AwayPlan), by=self.user)
        return reply(_details(Seat.objects.get(pk=self.seat.pk)))

    @extend_schema(operation_id="come_back", responses={204: None})
    def delete(self, request: Request, **path: str) -> HttpResponse:
        """Take your seat back early. If you are its deputy, hand it to the caretaker."""
        if self.seat.has_deputy(self.user):
            seating.remove_co_player(self.seat, self.user, by=self.user)
        else:
            away.come_back(self.seat, by=self.user)
        return done()


@extend_schema(tags=["lobby"])
class DeputyRequestsView(AccountView):
    @extend_schema(operation_id="list_deputy_requests", responses=DeputyRequests)
    def get(self, request: Request) -> HttpResponse:
        """List the seats that you are asked to play while their players are away."""
        return serve(request, DeputyRequests(away.requests_to(self.user)))


@extend_schema(tags=["lobby"])
class DeputyRequestView(AccountView):
    @extend_schema(operation_id="answer_deputy_request", request=DeputyAnswer, responses={204: None})
    def post(self, request: Request, game: str, faction: str) -> HttpResponse:
        """Agree to play a seat while its player is away, or decline."""
        away.answer_request(self.user, game, faction, agrees=parse(request, DeputyAnswer).agree)
        return done()
