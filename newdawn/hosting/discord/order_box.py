"""A seat's orders in one of Discord's text boxes. What cannot be saved is kept, as in the site's editor."""

from typing import NamedTuple

from newdawn.accounts.models import User
from newdawn.core.decoding import decode
from newdawn.core.orders import Problem
from newdawn.core.storage import digest
from newdawn.core.syntax import write_order
from newdawn.core.wording import counted
from newdawn.engine.orders.parsing import ParsedOrders, read_text, write_text
from newdawn.factions.rules.actions import Action
from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.games.models import Seat, Turn
from newdawn.hosting.discord.cards import Card, Paragraph, bullets
from newdawn.hosting.discord.public_cards import deadline_of
from newdawn.hosting.discord.seat_cards import seat_page
from newdawn.hosting.errors import (
    OrdersChangedError,
    OrdersRefusedError,
    RefusedError,
    TurnStateError,
    require_state,
)
from newdawn.hosting.notify.discord_api import length
from newdawn.hosting.player.orders import saved_orders, submit_orders, version_of
from newdawn.hosting.player.unsent import keep_unsent, unsent_texts

BOX_LENGTH = 4000
# Discord cuts a paste to fit the box and then trims it, so one that nearly fills it may have been cut.
MAX_LENGTH = BOX_LENGTH - 50

_QUOTED = 80
_KEPT = "What you typed is kept on the site, under Orders, As text."


class Box(NamedTuple):
    text: str
    version: str
    """Of the saved list that the text is to replace."""
    is_kept: bool
    """The text is one that was refused, and not the saved list."""


def open_box(turn: Turn, seat: Seat, user: User, *, afresh: bool) -> Box:
    """Return the text to edit. It runs no rules, since Discord will not wait for a box."""
    require_state(turn, Turn.State.OPEN, otherwise="it takes no more orders")
    saved = saved_orders(turn, seat)
    version, text = version_of(saved), write_text(saved)
    kept = None if afresh else unsent_texts(seat, user).filter(editor=_editor(turn, version)).first()
    if kept and length(kept.text) <= MAX_LENGTH:
        return Box(kept.text, version, is_kept=True)
    if length(text) > MAX_LENGTH:
        raise RefusedError(
            f"Your orders take {length(text):,} characters, and this box holds {MAX_LENGTH:,}. "
            "Change them on the site."
        )
    return Box(text, version, is_kept=False)


def save_box(turn: Turn, seat: Seat, user: User, text: str, version: str) -> Card:
    """Replace the list that the box was opened on, unless that list or the month has changed."""
    editor = _editor(turn, version)
    try:
        if length(text) > MAX_LENGTH:
            raise RefusedError(
                f"This box holds {MAX_LENGTH:,} characters, so Discord may have cut your list."
            )
        checked = submit_orders(turn, seat, read_text(text), [version], by=user)
    except OrdersRefusedError as refusal:
        keep_unsent(seat, user, editor, turn.number, text)
        again = Paragraph("Use /orders again to mend what you typed.")
        return _not_saved(seat, *_problems(refusal.checked.problems, text), closing=again)
    except (OrdersChangedError, RefusedError, TurnStateError) as refusal:
        keep_unsent(seat, user, editor, turn.number, text)
        return _not_saved(seat, Paragraph(str(refusal)), closing=Paragraph(_KEPT))
    unsent_texts(seat, user).filter(editor=editor).delete()
    title = f"{seat.name} has {counted(len(checked.orders), 'order')} saved for {turn.date}"
    return Card(title, _problems(checked.problems, text), deadline_of(turn), seat_page(seat, "orders/"))


def add_action(turn: Turn, seat: Seat, user: User, action: Action) -> Card:
    saved = saved_orders(turn, seat)
    orders = [*saved, action]
    try:
        submit_orders(turn, seat, ParsedOrders.of(orders), [version_of(saved)], by=user)
    except OrdersRefusedError as refusal:
        reasons = _problems(refusal.checked.problems, write_text(orders))
    except (OrdersChangedError, TurnStateError) as refusal:
        reasons = (Paragraph(str(refusal)),)
    else:
        title, words = f"{seat.name} has an action saved for {turn.date}", (Paragraph(action.text),)
        return Card(title, words, deadline_of(turn), seat_page(seat, "diplomacy/actions/"))
    keep_unsent(seat, user, new_id(), turn.number, write_text(saved) + write_order(action))
    return _not_saved(seat, *reasons, closing=Paragraph(_KEPT))


def _editor(turn: Turn, version: str) -> str:
    """A refused text comes back only while the month and the list that it was typed for still stand."""
    return digest([turn.pk, version])[:ID_LENGTH]


def _not_saved(seat: Seat, *reasons: Paragraph, closing: Paragraph) -> Card:
    return Card("Nothing was saved", reasons, closing, seat_page(seat, "orders/text/"))


def _problems(problems: list[Problem], text: str) -> tuple[Paragraph, ...]:
    """The box numbers no lines, so each problem quotes its own."""
    lines = decode(text).split("\n")

    def worded(problem: Problem) -> str:
        if not problem.line:
            return problem.message
        return f"Line {problem.line} ({lines[problem.line - 1].strip()[:_QUOTED]}): {problem.message}"

    return tuple(
        bullets(found, heading)
        for severity, heading in (("error", "Errors"), ("warning", "Warnings"))
        if (found := [worded(each) for each in problems if each.severity == severity])
    )
