"""Messages between factions, and the gazette."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.core.schema import Count, Schema
from newdawn.games.models import Token
from newdawn.hosting.player import gazette, messages, proclamations
from newdawn.hosting.player.messages import ConversationSummary, Said
from newdawn.hosting.turns.audit_log import is_outsider, note_message, note_proclamation
from newdawn.web.api.base import GameView
from newdawn.web.api.paging import PAGING, Before, Page, PageNumber, link, page_of
from newdawn.web.api.schema import FACTION, query_parameters
from newdawn.web.api.wire import done, parse, parse_query, reply, serve


class ConversationList(Page):
    conversations: list[messages.ConversationSummary]


class MessageList(Page):
    """A page of a conversation's messages, newest first."""

    conversation: ConversationSummary
    messages: list[Said]


class ReadMark(Schema):
    up_to: Count
    """The number of the last message that you have read."""


class PieceList(Page):
    pieces: list[gazette.Piece]


def serve_thread(request: Request, thread: messages.Thread) -> HttpResponse:
    first = thread.messages[0].number if thread.messages else 1
    following = link(request, "before", first) if first > 1 else None
    return serve(request, MessageList(thread.conversation, thread.messages[::-1], next=following))


@extend_schema(tags=["messages"], parameters=[FACTION])
class MailView(GameView):
    def admit(self, token: Token) -> None:
        super().admit(token)
        self.access.require_messages()

    def summary(self, conversation: str) -> HttpResponse:
        return reply(messages.thread_of(self.get_seat(), conversation).conversation, 201)


class ConversationsView(MailView):
    @extend_schema(operation_id="list_conversations", parameters=PAGING, responses=ConversationList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the seat's conversations, the latest first, each with its count of unread messages."""
        conversations, following = page_of(request, messages.conversations_of(self.get_seat()))
        return serve(request, ConversationList(conversations, next=following))

    @extend_schema(
        operation_id="send_message", request=messages.Opening, responses={201: messages.ConversationSummary}
    )
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Send a message to one or more factions, or to the GM. It arrives at once."""
        conversation = messages.start(seat := self.get_seat(), parse(request, messages.Opening))
        note_message(seat, self.user)
        return self.summary(conversation)


class ConversationView(MailView):
    @extend_schema(operation_id="list_messages", parameters=query_parameters(Before), responses=MessageList)
    def get(self, request: Request, conversation: str, **path: str) -> HttpResponse:
        """List a conversation's messages. Reading them does not mark them as read."""
        thread = messages.thread_of(self.get_seat(), conversation, parse_query(request, Before).before)
        return serve_thread(request, thread)

    @extend_schema(
        operation_id="reply", request=messages.Reply, responses={201: messages.ConversationSummary}
    )
    def post(self, request: Request, conversation: str, **path: str) -> HttpResponse:
        """Add a message to the conversation."""
        messages.reply(seat := self.get_seat(), conversation, parse(request, messages.Reply))
        note_message(seat, self.user)
        return self.summary(conversation)


class ReadView(MailView):
    @extend_schema(operation_id="mark_read", request=ReadMark, responses={204: None})
    def put(self, request: Request, conversation: str, **path: str) -> HttpResponse:
        """Mark messages as read. For a GM in a player's seat it changes nothing."""
        seat, mark = self.get_seat(), parse(request, ReadMark)
        if seat.user_id is None or not is_outsider(self.user, seat):
            messages.mark_read(seat, conversation, mark.up_to)
        return done()


@extend_schema(tags=["messages"])
class GazetteView(GameView):
    onlookers = True

    @extend_schema(operation_id="get_gazette", parameters=query_parameters(PageNumber), responses=PieceList)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List what factions have proclaimed and the GM has announced, newest first."""
        page = parse_query(request, PageNumber).page
        listed = gazette.pieces_for(self.access, page)
        following = link(request, "page", page + 1) if listed.more else None
        return serve(request, PieceList(listed.pieces, next=following))


@extend_schema(tags=["messages"], parameters=[FACTION])
class ProclaimView(GameView):
    @extend_schema(operation_id="proclaim", request=proclamations.Proclamation, responses={204: None})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Print a proclamation in the gazette, under your faction's name."""
        seat, proclamation = self.get_seat(), parse(request, proclamations.Proclamation)
        proclamations.proclaim(seat, proclamation)
        note_proclamation(seat, self.user, proclamation.title)
        return done()
