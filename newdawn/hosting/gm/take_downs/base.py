"""Taking something down: it is erased, the act is logged, and its owner is told."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.http import Http404

from newdawn.accounts.models import User
from newdawn.games.ids import new_id
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.turns.audit_log import Kind, record

TAKEN_DOWN = "The GM has taken this down."


def new_note() -> str:
    """Return a text to stand in the place of one that is erased, where no two may be equal."""
    return f"{TAKEN_DOWN} (Ref. {new_id()[:6]})"


def is_note(text: str) -> bool:
    """Return whether the text stands in the place of one that was erased."""
    return re.fullmatch(rf"{re.escape(TAKEN_DOWN)}( \(Ref\. \w{{6}}\))?", text) is not None


class Target(NamedTuple):
    """Something that can be taken down."""

    owner: Seat | None
    """Null if it is the GMs' own."""
    what: str
    """As in "took down the flag". It must quote nothing private, since the log opens with the game."""
    erase: Callable[[], object]


Finder = Callable[[Game, str], Target | None]
"""Finds one kind of target by its key. It returns None if there is none, or it is down already."""


def require_target(game: Game, find: Finder, key: str) -> Target:
    if target := find(game, key):
        return target
    raise Http404("There is no such thing to take down. It may be down already.")


def take_down(game: Game, find: Finder, key: str, reason: str, *, by: User) -> None:
    """Erase something, log that, and tell its owner why."""
    with locked_game(game.pk) as game:
        owner, what, erase = require_target(game, find, key)
        erase()
        record(game, by, Kind.NARRATIVE, f"Took down {what}, by {owner or 'the GM'}. Reason: {reason}")
        if owner:
            announce(game, f"The GM took down {what}. Reason: {reason}", seats=[owner], title="Taken down")
