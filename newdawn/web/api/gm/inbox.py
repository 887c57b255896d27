"""The GM's inbox, the GM's side of conversations, and taking things down."""

from typing import Annotated

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request

from newdawn.core.schema import Key, Name, Prose, Schema
from newdawn.games.models import Token
from newdawn.hosting.gm import inbox, mail
from newdawn.hosting.gm.take_downs.base import take_down
from newdawn.hosting.player.actions import TrackedAction
from newdawn.hosting.player.messages import ConversationSummary, Reply
from newdawn.web.api.base import GameView, NotStarted
from newdawn.web.api.paging import PAGING, Before, Page, page_of
from newdawn.web.api.player.messages import MessageList, ReadMark, serve_thread
from newdawn.web.api.schema import query_parameters
from newdawn.web.api.wire import done, parse, parse_query, reply, serve
from newdawn.web.posts.kinds import TAKE_DOWNS, finder_of


class Inbox(Page):
    items: list[inbox.InboxItem]


class TakeDown(Schema):
    kind: Annotated[Key, Field(examples=list(TAKE_DOWNS))]
    key: Name
    """Most keys are a few ids joined by hyphens, such as a message's conversation and its number."""
    reason: Prose
    """Its owner reads this, and it goes in the audit log."""


@extend_schema(tags=["inbox"])
class StartedGmView(GameView):
    gm_only = True

    def admit(self, token: Token) -> None:
        super().admit(token)
        if not self.access.game.started:
            raise NotStarted

    def summary(self, conversation: str) -> HttpResponse:
        return reply(mail.thread_of(self.access.game, conversation).conversation, 201)


class InboxView(StartedGmView):
    @extend_schema(operation_id="list_inbox", parameters=PAGING, responses=Inbox)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List actions, mail to the GM and the GM's powers, and disputes. What awaits you comes first."""
        items, following = page_of(request, inbox.items(self.access.game))
        return serve(request, Inbox(items, next=following))


class WriteView(StartedGmView):
    @extend_schema(operation_id="send_as_gm", request=mail.GmOpening, responses={201: ConversationSummary})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Write to factions as the GM, or as a faction that has no player."""
        return self.summary(mail.start(self.access.game, parse(request, mail.GmOpening), by=self.user))


class MailView(StartedGmView):
    @extend_schema(operation_id="read_inbox_mail", parameters=query_parameters(Before), responses=MessageList)
    def get(self, request: Request, conversation: str, **path: str) -> HttpResponse:
        """List the messages of a conversation in the inbox, or of an action's discussion."""
        before = parse_query(request, Before).before
        return serve_thread(request, mail.thread_of(self.access.game, conversation, before))

    @extend_schema(operation_id="reply_as_gm", request=mail.GmReply, responses={201: ConversationSummary})
    def post(self, request: Request, conversation: str, **path: str) -> HttpResponse:
        """Answer as the GM, or as a faction in the conversation that has no player."""
        mail.reply(self.access.game, conversation, parse(request, mail.GmReply), by=self.user)
        return self.summary(conversation)


class DoneView(StartedGmView):
    @extend_schema(operation_id="mark_done", request=ReadMark, responses={204: None})
    def put(self, request: Request, conversation: str, **path: str) -> HttpResponse:
        """Mark messages as needing no answer."""
        mail.mark_done(self.access.game, conversation, parse(request, ReadMark).up_to)
        return done()


class ActionView(StartedGmView):
    @extend_schema(operation_id="get_inbox_action", responses=TrackedAction)
    def get(self, request: Request, faction: str, action: str, **path: str) -> HttpResponse:
        """Get an action in full, with the id of its discussion."""
        return serve(request, inbox.action_of(self.access.game, self.access.seat_of(faction), action))

    @extend_schema(operation_id="discuss_as_gm", request=Reply, responses={201: ConversationSummary})
    def post(self, request: Request, faction: str, action: str, **path: str) -> HttpResponse:
        """Write to a faction about its action, without ruling on it."""
        seat, said = self.access.seat_of(faction), parse(request, Reply)
        return self.summary(inbox.discuss(self.access.game, seat, action, said, by=self.user))


@extend_schema(tags=["posts"])
class TakeDownsView(GameView):
    gm_only = True

    @extend_schema(operation_id="take_down", request=TakeDown, responses={204: None})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Erase a post or a picture for good. It is logged, and its owner is told."""
        asked = parse(request, TakeDown)
        take_down(self.access.game, finder_of(asked.kind), asked.key, asked.reason, by=self.user)
        return done()
