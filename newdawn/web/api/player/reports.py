"""The routes that give last month's news in order of weight, the standings, and the end of a game."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.engine.debrief.debrief import Debrief, debrief
from newdawn.engine.standings.standings import Standings, standings
from newdawn.hosting.gazette.ending import Ending, ending_for, finished_turn
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import serve


@extend_schema(tags=["play"], parameters=[FACTION])
class DebriefView(GameView):
    @extend_schema(operation_id="get_debrief", responses=Debrief)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get what mattered most in the month before, the rest by topic, and the reasons for each battle."""
        turn, seat = self.get_turn(), self.get_seat()
        return serve(request, debrief(briefing_for(turn, seat), rules_for(turn, seat)))


@extend_schema(tags=["play"], parameters=[FACTION])
class ScoresView(GameView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="get_scores", responses=Standings)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get every major faction's score: exact if scores are public, or else your estimate."""
        turn, seat = self.get_turn(), self.get_seat()
        return serve(request, standings(briefing_for(turn, seat), rules_for(turn, seat)))


@extend_schema(tags=["play"], parameters=[FACTION])
class EndingView(GameView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="get_ending", responses=Ending)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the end of a finished game, with its secrets if it is unsealed. Any other game gives a 404."""
        return serve(request, ending_for(finished_turn(self.access.game), self.get_seat()))
