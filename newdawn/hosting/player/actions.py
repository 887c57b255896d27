"""Follows a faction's actions from their saving to their ruling, so that each can be discussed with the GM.

An action is an order until its month is played, and then part of the world. It is known in both by its
month and its text. Its state is read from them each time, so a rollback has nothing to put right here.
"""

import hashlib
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from django.http import Http404
from msgspec import Struct

from newdawn.core.orders import Order
from newdawn.core.schema import MAX_NAME
from newdawn.engine.orders.registry import load_orders
from newdawn.factions.models import Conversation, SavedAction
from newdawn.factions.rules.actions import Action
from newdawn.factions.rules.state import FreeAction
from newdawn.games.ids import ID_LENGTH
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.player import messages
from newdawn.writing.markdown import excerpt

State = Literal["saved", "sent", "ruled", "withdrawn", "rolled_back", "closed"]

# A new text is an edit of one that went in the same save if they share this much of the shorter one's words.
ALIKE = 0.5


class TrackedAction(Struct):
    """An action, wherever it has got to.

    It is `saved` until its month is played, and then `sent` until it is `ruled`. One that was discussed is
    still listed when it is `withdrawn`, when its month is `rolled_back`, and when it is long `closed`.
    """

    key: str
    faction: str
    month: int
    state: State
    text: str
    markdown: bool
    """Otherwise its text is plain."""
    id: str | None = None
    """Its id in the world, such as A3, which a ruling names. It has one once its month is played."""
    proposal: str | None = None
    """What it proposes to invent, in words."""
    ruling: str | None = None
    ruling_markdown: bool = False
    conversation: str | None = None
    """The id of its discussion, once anyone has written."""
    discussed: str | None = None
    """Its text when the GM last wrote, if it has been changed since."""


def follow_actions(
    turn: Turn, seat: Seat, stored: bytes | memoryview | None, orders: Sequence[Order]
) -> None:
    """Note the actions that are new, edited or withdrawn as a stored list is replaced. Hold the lock."""
    before, after = _texts(load_orders(bytes(stored)) if stored else []), _texts(orders)
    if before == after:
        return
    rows = {row.text: row for row in seat.saved_actions.filter(month=turn.number)}
    gone = [rows[text] for text in before if text not in after and text in rows]
    for text in (text for text in after if text not in before):
        # One that comes back, as after an undo, takes up its old discussion.
        row = rows.get(text) or _take_most_alike(gone, text) or _new_row(seat, turn.number, text)
        row.text, row.markdown, row.withdrawn = text, row.markdown or row.text != text, False
        row.save()
        messages.tell_gms_of_post(turn.game, f"{turn.pk}/{seat.pk}")
    for row in gone:
        if row.conversation_id:
            row.withdrawn = True
            row.save()
        else:
            row.delete()


def tracked(
    faction: str,
    month: int,
    orders: Sequence[Order],
    sent: Iterable[FreeAction],
    rows: Collection[SavedAction],
) -> list[TrackedAction]:
    """Return a faction's actions, the latest month first.

    `orders` are those saved for `month`, `sent` are its nation's actions, and `rows` its saved actions.
    """
    row_of = {(row.month, row.text): row for row in rows}

    def track(when: int, text: str, state: State) -> TrackedAction:
        if (row := row_of.get((when, text))) is None:
            # It was saved before actions were Markdown.
            return TrackedAction(_key(when, text), faction, when, state, text, markdown=False)
        action = TrackedAction(row.key, faction, when, state, text, row.markdown)
        action.conversation = row.conversation_id
        action.discussed = row.discussed if row.discussed not in ("", text) else None
        return action

    found = []
    for each in sent:
        action = track(each.month, each.text, "sent" if each.ruling is None else "ruled")
        action.id, action.ruling, action.ruling_markdown = each.id, each.ruling, each.ruling_markdown
        action.proposal = str(each.proposal) if each.proposal else None
        found.append(action)
    played = {(each.month, each.text) for each in found}
    for order in orders:
        if isinstance(order, Action) and (month, order.text) not in played:
            found.append(action := track(month, order.text, "saved"))
            action.proposal = str(filed) if (filed := order.filed("", month).proposal) else None
    listed = {(each.month, each.text) for each in found}
    for row in rows:
        if row.conversation_id and (row.month, row.text) not in listed:
            found.append(track(row.month, row.text, _state_when_gone(row, month)))
    return sorted(found, key=lambda each: -each.month)


def tracked_sent(game: Game, faction: str, sent: Collection[FreeAction]) -> list[TrackedAction]:
    """Return just these of the actions that a faction has in the world."""
    rows = SavedAction.objects.filter(
        seat__game=game, seat__faction=faction, month__in={each.month for each in sent}
    )
    return [each for each in tracked(faction, 0, [], sent, list(rows)) if each.id]


def pick(actions: Iterable[TrackedAction], key: str) -> TrackedAction:
    if found := next((each for each in actions if each.key == key), None):
        return found
    raise Http404("There is no such action. It may have been withdrawn.")


def discussion_of(game: Game, seat: Seat, action: TrackedAction) -> Conversation:
    """Return an action's conversation with the GM, starting it if need be. Hold the lock."""
    row, _ = seat.saved_actions.get_or_create(
        key=action.key, defaults={"month": action.month, "text": action.text, "markdown": action.markdown}
    )
    if row.conversation is None:
        title = excerpt(action.proposal or f"Action: {excerpt(row.text)}", MAX_NAME)
        row.conversation = messages.conversation_among(game, {seat}, title, with_gm=True)
        row.save()
    return row.conversation


def _texts(orders: Sequence[Order]) -> list[str]:
    return list(dict.fromkeys(order.text for order in orders if isinstance(order, Action)))


def _state_when_gone(row: SavedAction, month: int) -> State:
    if row.withdrawn or row.month == month:
        return "withdrawn"
    return "rolled_back" if row.month > month else "closed"


def _key(month: int, text: str) -> str:
    return hashlib.sha256(f"{month} {text}".encode()).hexdigest()[:ID_LENGTH]


def _new_row(seat: Seat, month: int, text: str) -> SavedAction:
    key = _key(month, text)
    # An action keeps its key when it is edited, so its first text may come again as another action.
    while seat.saved_actions.filter(key=key).exists():
        key = _key(month, key)
    return SavedAction(seat=seat, key=key, month=month, text=text, markdown=True)


def _take_most_alike(rows: list[SavedAction], text: str) -> SavedAction | None:
    """Remove and return the row of which a text is an edit, if there is one."""
    words = _words(text)

    def likeness(row: SavedAction) -> float:
        others = _words(row.text)
        return len(words & others) / max(1, min(len(words), len(others)))

    best = max(rows, key=likeness, default=None)
    if best is None or likeness(best) < ALIKE:
        return None
    rows.remove(best)
    return best


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
