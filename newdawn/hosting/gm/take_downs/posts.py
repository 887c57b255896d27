"""What a GM can take down of the writing and pictures that are kept outside the world."""

import re

from django.db.models import Q

from newdawn.factions.models import Message
from newdawn.games.models import Dispute, Game, Narrative
from newdawn.hosting.gm.take_downs.base import TAKEN_DOWN, Target
from newdawn.hosting.models import Notice
from newdawn.hosting.notify.webhook_queue import queue_deletion
from newdawn.hosting.player import gazette, proclamations
from newdawn.hosting.player.disputes import notice_of


def find_picture(game: Game, key: str) -> Target | None:
    picture = game.pictures.defer("data").filter(key=key).first()
    return Target(picture.seat, "a picture", picture.delete) if picture else None


def find_proclamation(game: Game, key: str) -> Target | None:
    if (article := proclamations.find_article(game, key)) is None:
        return None

    def erase() -> None:
        article.erase()
        queue_deletion(game, article)

    return Target(article.author, f'the proclamation "{article.title}"', erase)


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


def find_subject(game: Game, key: str) -> Target | None:
    """Find a conversation's subject. Whoever wrote the first message chose it."""
    titled = game.conversations.filter(pk=key).exclude(title__in=("", TAKEN_DOWN))
    if (first := Message.objects.filter(conversation__in=titled, number=1).first()) is None:
        return None
    return Target(first.sender, "a conversation's subject", lambda: titled.update(title=TAKEN_DOWN))


def find_complaint(game: Game, key: str) -> Target | None:
    """Find a dispute's words by its number. The dispute stays, and still awaits its finding."""
    standing = Dispute.objects.filter(turn__game=game).exclude(complaint=TAKEN_DOWN)
    if not re.fullmatch("[0-9]{1,9}", key) or not (dispute := standing.filter(pk=key).first()):
        return None

    def erase() -> None:
        game.notices.filter(seat=None, public=False, text__contains=notice_of(dispute)).delete()
        standing.filter(pk=key).update(complaint=TAKEN_DOWN)

    return Target(dispute.seat, "the words of a dispute", erase)
