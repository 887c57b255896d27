"""Routes about a game as a whole."""

from datetime import datetime

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request

from newdawn.engine.rulesets.loading import Ruleset, dump_ruleset
from newdawn.hosting.models import Notice
from newdawn.hosting.notify.moments import in_zone
from newdawn.hosting.notify.notices import notices_for
from newdawn.hosting.seats.overview import GameOverview, TurnSummary, overview, summarise
from newdawn.hosting.store.briefings import require_standing, rules_for, rules_for_reader
from newdawn.web.api.base import GameView, token_of
from newdawn.web.api.paging import PAGING, Page, page_of
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import serve


class TurnList(Page):
    turns: list[TurnSummary]


class NoticeText(Struct):
    turn: str | None
    kind: Notice.Kind
    title: str
    text: str
    created: datetime
    markdown: bool
    """Otherwise its text is plain."""


class NoticeList(Page):
    notices: list[NoticeText]


@extend_schema(tags=["games"])
class PublicView(GameView):
    onlookers = True


class OverviewView(PublicView):
    @extend_schema(operation_id="get_game", responses=GameOverview)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the game's pace, its seats and its current turn."""
        return serve(request, overview(self.access))


class TurnsView(PublicView):
    @extend_schema(operation_id="list_turns", parameters=PAGING, responses=TurnList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List every turn so far, oldest first, except those that a rollback superseded."""
        turns, following = page_of(request, self.access.game.turns.standing())
        return serve(request, TurnList([summarise(turn, self.access) for turn in turns], next=following))


class TurnView(PublicView):
    @extend_schema(operation_id="get_turn", responses=TurnSummary)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get one turn's state, even if it is superseded."""
        return serve(request, summarise(self.get_turn(), self.access))


class RulesView(PublicView):
    @extend_schema(operation_id="get_ruleset", parameters=[FACTION], responses=Ruleset)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the ruleset that this turn is played by, as far as your faction knows it."""
        require_standing(turn := self.get_turn())
        seat = self.find_seat() if self.access.is_gm else None
        rules = rules_for(turn, seat) if seat else rules_for_reader(turn, self.access)
        return serve(request, dump_ruleset(rules))


class NoticesView(PublicView):
    in_lobby = True

    @extend_schema(operation_id="list_notices", parameters=PAGING, responses=NoticeList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List your notices, newest first."""
        notices, following = page_of(request, notices_for(self.access))
        zone = token_of(request).user.zone or self.access.game.zone
        texts = [
            NoticeText(
                each.turn_id,
                Notice.Kind(each.kind),
                each.title,
                in_zone(each.text, zone),
                each.created,
                each.markdown,
            )
            for each in notices
        ]
        return serve(request, NoticeList(texts, next=following))
