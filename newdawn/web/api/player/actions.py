"""A seat's actions, and its side of their discussions."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.hosting.player import own_actions
from newdawn.hosting.player.actions import TrackedAction
from newdawn.hosting.player.messages import ConversationSummary, Reply
from newdawn.hosting.turns.audit_log import note_message
from newdawn.web.api.base import GameView
from newdawn.web.api.paging import PAGING, Page, page_of
from newdawn.web.api.player.messages import MailView
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import parse, serve


class ActionList(Page):
    actions: list[TrackedAction]


@extend_schema(tags=["messages"], parameters=[FACTION])
class ActionsView(GameView):
    @extend_schema(operation_id="list_actions", parameters=PAGING, responses=ActionList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the seat's actions, from those that are only saved to those that have their rulings."""
        actions, following = page_of(request, own_actions.actions_of(self.access.turn(), self.get_seat()))
        return serve(request, ActionList(actions, next=following))


class DiscussionView(MailView):
    @extend_schema(operation_id="discuss_action", request=Reply, responses={201: ConversationSummary})
    def post(self, request: Request, action: str, **path: str) -> HttpResponse:
        """Write to the GM about an action. The answer is its conversation, which is read like any other."""
        conversation = own_actions.discuss(seat := self.get_seat(), action, parse(request, Reply))
        note_message(seat, self.user)
        return self.summary(conversation)
