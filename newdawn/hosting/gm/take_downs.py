"""A GM's removal of something that a player has posted. It is erased, and the act is logged."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import Http404

from newdawn.accounts.models import User
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.turns.audit_log import Kind, record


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


def find_picture(game: Game, key: str) -> Target | None:
    picture = game.pictures.defer("data").filter(key=key).first()
    return Target(picture.seat, "a picture", picture.delete) if picture else None
