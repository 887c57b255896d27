"""The GM's side of conversations: as the GM, or as one of the GM's powers, the factions with no player."""

from django.db.models import F, QuerySet
from django.http import Http404

from newdawn.accounts.models import User
from newdawn.core.schema import Name
from newdawn.factions.models import Conversation, SavedAction
from newdawn.games.access import seats_in_play
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.player import messages
from newdawn.hosting.player.messages import GM, ConversationSummary, Thread, named
from newdawn.hosting.turns.audit_log import note_message


class GmReply(messages.Reply):
    sender: Name = GM
    """`gm`, or the id or name of a faction that has no player."""


class GmOpening(messages.Opening):
    sender: Name = GM
    """`gm`, or the id or name of a faction that has no player."""


def powers(game: Game) -> QuerySet[Seat]:
    return seats_in_play(game).filter(user=None)


def conversations(game: Game) -> QuerySet[Conversation]:
    """Return the conversations that are with the GM or one of the GM's powers."""
    return game.conversations.exclude(gm_read=None).prefetch_related("members__seat")


def thread_of(game: Game, conversation: str, before: int | None = None) -> Thread:
    thread = _require(game, conversation)
    return Thread(summarise(thread), messages.page_of(thread, thread.gm_read or 0, before), thread.title)


def summarise(thread: Conversation) -> ConversationSummary:
    members = [named(each.seat) for each in thread.members.all()]
    title, unread = (
        thread.title or ", ".join(each.name for each in members),
        thread.length - (thread.gm_read or 0),
    )
    return ConversationSummary(thread.pk, title, members, thread.length, unread, thread.updated)


def start(game: Game, opening: GmOpening, *, by: User) -> str:
    """Write to some factions, starting a conversation if need be, and return its id."""
    with locked_game(game.pk) as game:
        sender = _voice(powers(game), opening.sender)
        others = [seat for seat in seats_in_play(game) if seat != sender]
        members = {*messages.addressed(game, opening.to, others), *([sender] if sender else [])}
        thread = messages.conversation_among(game, members, opening.title, with_gm=sender is None)
        send(game, thread, sender, opening.text, by=by)
    return thread.pk


def reply(game: Game, conversation: str, said: GmReply, *, by: User) -> None:
    with locked_game(game.pk) as game:
        thread = _require(game, conversation)
        sender = _voice(powers(game).filter(memberships__conversation=thread), said.sender)
        send(game, thread, sender, said.text, by=by)


def send(game: Game, thread: Conversation, sender: Seat | None, text: str, *, by: User) -> None:
    """Add a GM's message to a conversation, under the game's lock."""
    messages.add_message(game, thread, sender, text, by_gm=True)
    SavedAction.objects.filter(conversation=thread).update(discussed=F("text"))
    if sender:
        note_message(sender, by)


def mark_done(game: Game, conversation: str, up_to: int) -> None:
    """Note that the messages up to a number need no answer."""
    thread = _require(game, conversation)
    up_to = min(up_to, thread.length)
    # With the lock, a message that is being added cannot write the older number back.
    with locked_game(game.pk):
        Conversation.objects.filter(pk=thread.pk, gm_read__lt=up_to).update(gm_read=up_to)


def _require(game: Game, conversation: str) -> Conversation:
    if found := conversations(game).filter(pk=conversation).first():
        return found
    raise Http404("The inbox has no conversation with that id.")


def _voice(seats: QuerySet[Seat], name: str) -> Seat | None:
    if name.casefold() == GM:
        return None
    known = {each.name.casefold(): each for each in seats} | {each.faction: each for each in seats}
    if name.casefold() not in known:
        raise RefusedError(
            f'You cannot write as "{name}" here. Write as the GM, or as a faction with no player.'
        )
    return known[name.casefold()]
