"""A GM's removal of something that has been posted. It is erased, and the act is logged."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q
from django.http import Http404

from newdawn.accounts.models import User
from newdawn.factions.models import Message
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Narrative, Seat
from newdawn.hosting.models import Notice
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.player import gazette, proclamations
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


def find_proclamation(game: Game, key: str) -> Target | None:
    article = proclamations.find_article(game, key)
    return Target(article.author, f'the proclamation "{article.title}"', article.erase) if article else None


def find_answer(game: Game, key: str) -> Target | None:
    answer = proclamations.find_answer(game, key)
    return Target(answer.author, f'an answer to "{answer.article.title}"', answer.erase) if answer else None


def find_message(game: Game, key: str) -> Target | None:
    """Find a message by its conversation's id and its number, joined by a hyphen."""
    if not (found := re.fullmatch(r"(\w+)-([0-9]{1,9})", key)):
        return None
    standing = Message.objects.filter(conversation__game=game, taken_down=False)
    message = standing.filter(conversation=found[1], number=int(found[2])).first()
    return Target(message.sender, "a message", message.erase) if message else None


def find_announcement(game: Game, key: str) -> Target | None:
    """Find a GM's announcement, or a narrative that has been published."""
    written = game.notices.filter(Q(markdown=True) | Q(kind=Notice.Kind.NARRATIVE))
    notice = next((each for each in written.iterator() if gazette.key_of(each) == key), None)
    if notice is None:
        return None
    if notice.kind != Notice.Kind.NARRATIVE:
        return Target(None, "an announcement", notice.delete)
    # A rollback copies a month's narrative, and the reports read it from rows of their own.
    month = game.turns.filter(pk=notice.turn_id).values("number")
    copies = Q(turn__game=game, turn__number__in=month, seat=notice.seat_id, text=notice.text)

    def erase() -> None:
        Narrative.objects.filter(copies).delete()
        written.filter(copies, kind=Notice.Kind.NARRATIVE).delete()

    return Target(None, "a narrative", erase)
