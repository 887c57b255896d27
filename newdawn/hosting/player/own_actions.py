"""A seat's own view of its actions and their rulings, and its side of their discussions."""

from django.http import Http404

from newdawn.factions.rules.state import FreeAction
from newdawn.games.access import Access
from newdawn.games.locking import locked_game
from newdawn.games.models import Seat, Turn
from newdawn.hosting.player import messages
from newdawn.hosting.player.actions import TrackedAction, discussion_of, pick, tracked
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for
from newdawn.writing.models import Picture


def actions_of(turn: Turn, seat: Seat) -> list[TrackedAction]:
    sent = briefing_for(turn, seat).nation.actions.values()
    return tracked(seat.faction, turn.number, saved_orders(turn, seat), sent, list(seat.saved_actions.all()))


def discuss(seat: Seat, key: str, said: messages.Reply) -> str:
    """Write to the GM about an action, and return the id of its conversation."""
    with locked_game(seat.game_id) as game:
        conversation = discussion_of(game, seat, pick(actions_of(game.current_turn(), seat), key))
        messages.reply(seat, conversation.pk, said)
    return conversation.pk


def shows(picture: Picture, reader: Access | None) -> bool:
    """Return whether a ruling that the reader's seat can read shows the picture."""
    if reader is None or reader.seat is None:
        return False
    turns = reader.game.turns.standing()
    # A ruling is an edit. It is first read in the month of that edit or, if that was held, in the next.
    edited = set(turns.filter(edits__created__gte=picture.created).values_list("number", flat=True))
    return any(
        picture.is_shown_in(action.ruling or "", author=None)
        for turn in turns.filter(number__in=edited | {month + 1 for month in edited}).reverse()
        for action in _sent(turn, reader.seat)
    )


def _sent(turn: Turn, seat: Seat) -> list[FreeAction]:
    try:
        return list(briefing_for(turn, seat).nation.actions.values())
    except Http404:
        return []  # The faction joined the game later.
