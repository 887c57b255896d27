"""Routes about a game as a whole."""

from datetime import datetime

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from newdawn.games.access import games_of
from newdawn.hosting.briefings import briefing_for, rules_for
from newdawn.hosting.models import Notice
from newdawn.hosting.notices import notices_for
from newdawn.hosting.overview import GameOverview, TurnSummary, overview, summarise
from newdawn.military.rules.wargame import Odds, WarGameQuery, war_game
from newdawn.research.rules.evaluation import Evaluation, MetaCapQuery, evaluate
from newdawn.web.api.base import GameView, token_of
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import parse, reply, serve

LATEST_NOTICES = 100


class GameName(Struct):
    id: str
    name: str


class GameList(Struct):
    games: list[GameName]


class TurnList(Struct):
    turns: list[TurnSummary]


class NoticeText(Struct):
    turn: str | None
    kind: Notice.Kind
    text: str
    created: datetime


class NoticeList(Struct):
    notices: list[NoticeText]


class GamesView(APIView):
    @extend_schema(operation_id="list_games", tags=["games"], responses=GameList)
    def get(self, request: Request) -> HttpResponse:
        """The games that this token can reach, newest first."""
        token = token_of(request)
        return serve(
            request, GameList([GameName(game.pk, game.name) for game in games_of(token.user, token)])
        )


class OverviewView(GameView):
    @extend_schema(operation_id="get_game", tags=["games"], responses=GameOverview)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """The game's pace, its seats and its current turn."""
        return serve(request, overview(self.access))


class TurnsView(GameView):
    @extend_schema(operation_id="list_turns", tags=["games"], responses=TurnList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Every turn so far, oldest first, less those that a rollback superseded."""
        turns = self.access.game.turns.standing()
        return serve(request, TurnList([summarise(turn, self.access) for turn in turns]))


class TurnView(GameView):
    @extend_schema(operation_id="get_turn", tags=["games"], responses=TurnSummary)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """One turn's state, even if it is superseded."""
        return serve(request, summarise(self.get_turn(), self.access))


class NoticesView(GameView):
    @extend_schema(operation_id="list_notices", tags=["games"], responses=NoticeList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Your latest hundred notices, newest first."""
        notices = [
            NoticeText(notice.turn_id, Notice.Kind(notice.kind), notice.text, notice.created)
            for notice in notices_for(self.access)[:LATEST_NOTICES]
        ]
        return serve(request, NoticeList(notices))


class EvaluateView(GameView):
    saves_nothing = True

    @extend_schema(
        operation_id="evaluate_metacap",
        tags=["play"],
        parameters=[FACTION],
        request=MetaCapQuery,
        responses=Evaluation,
    )
    def post(self, request: Request, **path: str) -> HttpResponse:
        """What a Meta-Cap would take, given a proven base and a full team."""
        turn, seat = self.access.turn(), self.find_seat()
        technology = briefing_for(turn, seat).nation.research.levels if seat else None
        return reply(evaluate(parse(request, MetaCapQuery), rules_for(turn), technology))


class WarGameView(GameView):
    saves_nothing = True

    @extend_schema(
        operation_id="war_game", tags=["play"], parameters=[FACTION], request=WarGameQuery, responses=Odds
    )
    def post(self, request: Request, **path: str) -> HttpResponse:
        """The odds of a battle between your own or guessed designs, as you believe them to be."""
        turn = self.access.turn()
        research = briefing_for(turn, self.get_seat()).nation.research
        return reply(war_game(parse(request, WarGameQuery), research, rules_for(turn)))
