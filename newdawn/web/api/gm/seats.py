"""A GM's choice of the seats that the computer plays."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.hosting.seats.computer_seats import ComputerChoice, choose_computers
from newdawn.web.api.gm.turns import GmView
from newdawn.web.api.wire import parse, reply


class ComputerSeatView(GmView):
    @extend_schema(operation_id="choose_computer", request=ComputerChoice, responses=ComputerChoice)
    def put(self, request: Request, faction: str, **path: str) -> HttpResponse:
        """Choose the computer's strategy and level for a seat that has no player. Every player is told."""
        seat, choice = self.access.seat_of(faction), parse(request, ComputerChoice)
        choose_computers(self.access.game, {seat.faction: choice}, by=self.gm)
        return reply(choice)
