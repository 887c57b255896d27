"""Private and group messages among factions and the GM. They arrive at once, and no rule reads them."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Annotated

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.http import Http404
from msgspec import Struct
from pydantic import Field

from newdawn.core.schema import Markdown, Name, Schema
from newdawn.factions.models import Conversation, Membership, Message, SavedAction
from newdawn.games.access import Access, seats_in_play
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.models import Topic
from newdawn.hosting.notify import outbox
from newdawn.writing.models import Picture

MAX_MEMBERS = 100
MAX_A_MONTH = 500
MAX_CHARACTERS_A_MONTH = 2_000_000
PAGE = 50
PAGE_CHARACTERS = 200_000

GM = "gm"
"""Stands for the GM wherever a faction's id would."""


class Reply(Schema):
    text: Markdown


class Opening(Reply):
    to: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MAX_MEMBERS)]
    """Factions, by id or name, or `gm` for the GM."""
    title: Name | None = None
    """With none, it joins the untitled conversation of just these correspondents."""


class Correspondent(Struct):
    faction: str
    name: str


THE_GM = Correspondent(GM, "The GM")


class ConversationSummary(Struct):
    """One conversation, without its messages.

    `members` are the others. `length` is the number of the last message.
    """

    id: str
    title: str
    members: list[Correspondent]
    length: int
    unread: int
    updated: datetime


class Said(Struct):
    number: int
    sender: Correspondent
    month: int
    sent: datetime
    text: str
    unread: bool
    markdown: bool
    """Otherwise its text is plain."""
    taken_down: bool


class Thread(Struct):
    """A conversation with one page of its messages, oldest first."""

    conversation: ConversationSummary
    messages: list[Said]
    subject: str = ""
    """Its title, if somebody gave it one."""


def correspondents(seat: Seat) -> QuerySet[Seat]:
    """Return the factions that a seat can write to. The GM answers for those that have no player."""
    return seats_in_play(seat.game).exclude(pk=seat.pk).exclude(kind=Seat.Kind.EXTRA, fallen=True)


def unread_count(seat: Seat) -> int:
    unread: int = seat.memberships.aggregate(n=Sum(F("conversation__length") - F("read"), default=0))["n"]
    return unread


def conversations_of(seat: Seat) -> list[ConversationSummary]:
    """List the seat's conversations, the latest first."""
    return [_summarise(each) for each in _memberships(seat).order_by("-conversation__updated")]


def thread_of(seat: Seat, conversation: str, before: int | None = None) -> Thread:
    """Return a page of a conversation, without marking it as read.

    `before` is a message's number, for the page that precedes it.
    """
    membership = _membership(seat, conversation)
    thread = membership.conversation
    return Thread(_summarise(membership), page_of(thread, membership.read, before), thread.title)


def page_of(conversation: Conversation, read: int, before: int | None = None) -> list[Said]:
    """Return the latest messages before a number, oldest first. A page of long ones holds fewer."""
    last = conversation.length if before is None else min(before - 1, conversation.length)
    messages = conversation.messages.filter(number__range=(last - PAGE + 1, last))
    page, room = [], PAGE_CHARACTERS
    for each in messages.select_related("sender").reverse():
        if (room := room - len(each.text)) < 0:
            break
        sender, unread = named(each.sender), each.number > read
        page.append(
            Said(
                each.number, sender, each.month, each.sent, each.text, unread, each.markdown, each.taken_down
            )
        )
    return page[::-1]


def action_discussed(conversation: str) -> str | None:
    """Return the key of the action that a conversation is about, if it is about one."""
    return SavedAction.objects.filter(conversation=conversation).values_list("key", flat=True).first()


def mark_read(seat: Seat, conversation: str, up_to: int) -> None:
    membership = _membership(seat, conversation)
    up_to = min(up_to, membership.conversation.length)
    if membership.read < up_to:
        Membership.objects.filter(pk=membership.pk, read__lt=up_to).update(read=up_to)


def start(seat: Seat, opening: Opening) -> str:
    """Send a message to some factions or the GM, starting a conversation if need be, and return its id."""
    with locked_game(seat.game_id) as game:
        factions = [name for name in opening.to if name.casefold() != GM]
        members = {seat, *addressed(game, factions, correspondents(seat))}
        with_gm = len(factions) < len(opening.to)
        conversation = conversation_among(game, members, opening.title, with_gm=with_gm)
        reply(seat, conversation.pk, opening)
    return conversation.pk


def reply(seat: Seat, conversation: str, said: Reply) -> None:
    with locked_game(seat.game_id) as game:
        thread = _membership(seat, conversation).conversation
        sent = seat.messages.filter(month=game.current_turn().number).aggregate(
            count=Count("pk"), characters=Sum(Length("text"), default=0)
        )
        if sent["count"] >= MAX_A_MONTH or sent["characters"] + len(said.text) > MAX_CHARACTERS_A_MONTH:
            raise RefusedError(
                f"A faction can send at most {MAX_A_MONTH} messages a month, "
                f"of {MAX_CHARACTERS_A_MONTH:,} characters in all."
            )
        add_message(game, thread, seat, said.text)


def conversation_among(game: Game, members: set[Seat], title: str | None, *, with_gm: bool) -> Conversation:
    """Return a new conversation or, with no title, the untitled one that these may have. Hold the lock."""
    if not title and (found := _untitled_among(members, with_gm)):
        return found
    conversation = Conversation.objects.create(game=game, title=title or "", with_gm=with_gm)
    Membership.objects.bulk_create(Membership(conversation=conversation, seat=each) for each in members)
    return conversation


def add_message(
    game: Game, thread: Conversation, sender: Seat | None, text: str, *, by_gm: bool = False
) -> None:
    """Add a message and tell its readers, under the game's lock. With no sender it is the GM's own."""
    thread.members.filter(seat=sender, read=thread.length).update(read=thread.length + 1)
    thread.length += 1
    if sender is None or sender.user_id is None:
        thread.gm_read = thread.length
    elif thread.with_gm or thread.members.filter(seat__user=None).exists():
        thread.gm_read = thread.length - 1 if thread.gm_read is None else thread.gm_read
        tell_gms_of_post(game, f"{thread.pk}/{thread.gm_read}")
    elif thread.gm_read is not None:
        # A player has since taken the seat that the GM answered for.
        thread.gm_read = thread.length
    thread.save()
    month = game.current_turn().number
    thread.messages.create(
        number=thread.length, sender=sender, by_gm=by_gm, month=month, text=text, markdown=True
    )
    _tell_readers(game, thread.members.exclude(seat=sender))


def tell_gms_of_post(game: Game, occasion: str) -> None:
    """Send the GMs one letter for an occasion. It quotes nothing, since a channel may be shared."""
    gms, news = Q(user__games_run=game), "Something new is in the GM's inbox."
    outbox.post(gms, Topic.MESSAGE, f"inbox/{occasion}", game, "For the GM", news, "gm/inbox/")


def shows(picture: Picture, reader: Access | None) -> bool:
    """Return whether a message that the reader's seat has received shows the picture."""
    if reader is None or reader.seat is None or not reader.reads_messages:
        return False
    by_gm = Q(by_gm=True) & picture.shown_by("text", author=None)
    received = Message.objects.filter(conversation__members__seat=reader.seat)
    return received.filter(picture.shown_by("text", author="sender") | by_gm).exists()


def _tell_readers(game: Game, members: QuerySet[Membership]) -> None:
    """The occasion counts all that a seat has read, so it gets no second letter until it reads more."""
    for seat in Seat.every.filter(pk__in=members.values("seat")).annotate(read=Sum("memberships__read")):
        kept_out = Q() if seat.deputy_reads_messages or not seat.deputy_id else ~Q(user=seat.deputy_id)
        outbox.post(
            outbox.players_of([seat]) & kept_out,
            Topic.MESSAGE,
            f"message/{seat.pk}/{seat.read}",
            game,
            "a message",
            f"A message is waiting for {seat.name}.",
            f"play/{seat.faction}/messages/",
        )


def addressed(game: Game, names: Collection[str], among: Iterable[Seat]) -> list[Seat]:
    """Return the seats with these ids or names. An id means its own seat, whatever another is named."""
    others = list(among)
    known = {each.name.casefold(): each for each in others}
    known |= {each.faction: each for each in Seat.every.filter(game=game)}
    if strangers := [name for name in names if known.get(name.casefold()) not in others]:
        raise RefusedError(f'There is no other faction "{strangers[0]}" to write to.')
    return [known[name.casefold()] for name in names]


def _untitled_among(members: set[Seat], with_gm: bool) -> Conversation | None:
    theirs = Membership.objects.filter(seat__in=members).values("conversation").order_by()
    all_in = theirs.annotate(n=Count("pk")).filter(n=len(members)).values("conversation")
    return (
        Conversation.objects.filter(title="", with_gm=with_gm, pk__in=all_in)
        .annotate(n=Count("members"))
        .filter(n=len(members))
        .first()
    )


def _memberships(seat: Seat) -> QuerySet[Membership]:
    return seat.memberships.select_related("conversation").prefetch_related("conversation__members__seat")


def _membership(seat: Seat, conversation: str) -> Membership:
    if membership := _memberships(seat).filter(conversation=conversation).first():
        return membership
    raise Http404("You are in no conversation with that id.")


def named(seat: Seat | None) -> Correspondent:
    return Correspondent(seat.faction, seat.name) if seat else THE_GM


def _summarise(membership: Membership) -> ConversationSummary:
    thread = membership.conversation
    others = [named(each.seat) for each in thread.members.all() if each.pk != membership.pk]
    others += [THE_GM] if thread.with_gm else []
    title = thread.title or ", ".join(each.name for each in others)
    return ConversationSummary(
        thread.pk, title, others, thread.length, thread.length - membership.read, thread.updated
    )
