"""One proclamation: reading it, editing it and answering it."""

from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.games.models import Seat
from newdawn.hosting.player import proclamations
from newdawn.hosting.player.messages import Reply
from newdawn.hosting.player.proclamations import Printed, Proclamation
from newdawn.hosting.turns.audit_log import note_proclamation
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import parse, reply, serve


@extend_schema(tags=["messages"])
class ProclamationView(GameView):
    onlookers = True

    def get_seat(self) -> Seat:
        if self.access.is_onlooker:
            raise Http404("You have no faction in this game.")
        return super().get_seat()

    @extend_schema(operation_id="get_proclamation", responses=Printed)
    def get(self, request: Request, proclamation: str, **path: str) -> HttpResponse:
        """Get a proclamation with its answers. The gazette gives its key."""
        return serve(request, proclamations.by_key(self.access.game, proclamation))

    @extend_schema(
        operation_id="edit_proclamation", parameters=[FACTION], request=Proclamation, responses=Printed
    )
    def put(self, request: Request, proclamation: str, **path: str) -> HttpResponse:
        """Replace one of your own proclamations. It is marked as edited."""
        seat, changed = self.get_seat(), parse(request, Proclamation)
        proclamations.edit(seat, proclamation, changed)
        note_proclamation(seat, self.user, f"{changed.title} (edited)")
        return reply(proclamations.by_key(self.access.game, proclamation))


@extend_schema(tags=["messages"], parameters=[FACTION])
class AnswersView(GameView):
    @extend_schema(operation_id="answer_proclamation", request=Reply, responses={201: Printed})
    def post(self, request: Request, proclamation: str, **path: str) -> HttpResponse:
        """Print an answer under a proclamation, in your faction's name."""
        proclamations.answer(seat := self.get_seat(), proclamation, parse(request, Reply).text)
        printed = proclamations.by_key(self.access.game, proclamation)
        note_proclamation(seat, self.user, f"An answer to {printed.title}")
        return reply(printed, 201)
