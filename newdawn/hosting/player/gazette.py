"""What factions proclaim and the GM announces, latest first."""

import hashlib
from datetime import datetime

from django.db.models import Q, QuerySet
from msgspec import Struct

from newdawn.games.access import Access
from newdawn.games.models import Narrative, Seat, Turn
from newdawn.hosting.models import Notice
from newdawn.hosting.notify.notices import notices_for
from newdawn.hosting.player import proclamations
from newdawn.hosting.player.proclamations import Printed
from newdawn.writing.models import Picture

PAGE = 20
PROCLAMATION = "proclamation"


class Piece(Struct):
    """A proclamation or an announcement in the gazette.

    `faction` and `author` are null for the GM's own. `month` is null from before the game began.
    """

    kind: str
    month: int | None
    faction: str | None
    author: str | None
    title: str
    text: str
    public: bool
    printed: datetime
    markdown: bool
    """Otherwise its text is plain."""
    proclamation: Printed | None = None
    """A proclamation in full, with its key and its answers."""
    key: str | None = None
    """What a GM takes down their own announcement or narrative by. Other pieces have none."""


class PiecePage(Struct):
    pieces: list[Piece]
    more: bool
    """Whether there is a page after this one."""


def pieces_for(access: Access, page: int = 1) -> PiecePage:
    """Return a page of proclamations, and of what the GM has announced to all or to the reader's seat."""
    end = page * PAGE
    articles = proclamations.latest(access.game, end + 1)
    notices = _announced(access).exclude(kind=Notice.Kind.MISSED)[: end + 1]
    pieces = [*map(_of_proclamation, articles), *map(_of_notice, notices)]
    pieces.sort(key=lambda piece: piece.printed, reverse=True)
    return PiecePage(pieces[end - PAGE : end], more=len(pieces) > end)


def announcements(access: Access, page: int = 1) -> PiecePage:
    """Return a page of what the GM has announced, to all or to the reader's own seat."""
    notices = list(_announced(access).exclude(kind=Notice.Kind.MISSED)[(page - 1) * PAGE : page * PAGE + 1])
    return PiecePage([*map(_of_notice, notices[:PAGE])], more=len(notices) > PAGE)


def bulletins(access: Access, month: int) -> list[Piece]:
    """Return the GM's news of this month and the last, for a player who looks in once a month."""
    recent = Q(turn__number__range=(month - 1, month))
    told = Q(kind=Notice.Kind.NARRATIVE)
    stale = Q(kind=Notice.Kind.MISSED) & ~Q(turn__state=Turn.State.PUBLISHED, turn__number=month - 1)
    return [_of_notice(each) for each in _announced(access).filter(recent).exclude(told | stale)[:PAGE]]


def narratives(seat: Seat, month: int, *, held: bool = False) -> list[Narrative]:
    """Return the GM's narrative for a month that is published or, for a GM's preview, `held`."""
    state = Turn.State.REVIEW if held else Turn.State.PUBLISHED
    written = Narrative.objects.filter(turn__game=seat.game_id, turn__number=month, turn__state=state)
    return list(written.filter(Q(seat=None) | Q(seat=seat)))


def shows(picture: Picture, reader: Access | None) -> bool:
    """Return whether narrative or an announcement that the reader has been given shows the picture."""
    if reader is None:
        return False
    return _announced(reader).filter(picture.shown_by("text", author=None), markdown=True).exists()


def key_of(notice: Notice) -> str | None:
    """Return the key of a notice that a GM wrote. Its id would tell a player how many others were sent.

    What the server announces has none, so a GM cannot take down what players are told of the GM's acts.
    """
    if not (notice.markdown or notice.kind == Notice.Kind.NARRATIVE):
        return None
    named = f"{notice.created.timestamp()}/{notice.seat_id}/{notice.text}"
    return hashlib.sha256(named.encode()).hexdigest()[:16]


def _announced(access: Access) -> QuerySet[Notice]:
    """A GM reads the gazette as the seat does, and has the console for the rest."""
    reader = Access(access.game, is_gm=False, seat=access.seat)
    undone = Q(kind=Notice.Kind.NARRATIVE) & ~Q(turn__state=Turn.State.PUBLISHED)
    return notices_for(reader).exclude(Q(kind=Notice.Kind.PUBLISHED) | undone).select_related("turn")


def _of_proclamation(each: Printed) -> Piece:
    about = each.month, each.faction, each.author
    return Piece(PROCLAMATION, *about, each.title, each.text, True, each.printed, each.markdown, each)


def _of_notice(notice: Notice) -> Piece:
    month = notice.turn.number if notice.turn else None
    return Piece(
        notice.kind,
        month,
        None,
        None,
        notice.title,
        notice.text,
        notice.public,
        notice.created,
        notice.markdown,
        key=key_of(notice),
    )
