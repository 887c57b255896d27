"""Each is written in the transaction that it tells of, so there is one set or none."""

from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from newdawn.core.calendar import date_name
from newdawn.games.access import Access
from newdawn.games.models import Turn
from newdawn.hosting.models import Notice


def notices_for(access: Access) -> QuerySet[Notice]:
    """Newest first."""
    mine = Q(seat=access.seat) if access.seat else Q(pk=None)
    if access.is_gm:
        mine |= Q(seat=None)
    return Notice.objects.filter(mine, turn__game=access.game)


def tell_published(turn: Turn, following: Turn) -> None:
    month = date_name(turn.number)
    missed = f"You sent nothing for {month}. Your standing settings were used."
    Notice.objects.bulk_create(
        Notice(turn=turn, seat=seat, kind=Notice.Kind.MISSED, text=missed)
        for seat in turn.game.seats.exclude(user=None).exclude(sheets__turn=turn)
    )
    _tell_seats(turn, Notice.Kind.PUBLISHED, f"The results of {month} are in.{_deadline(following)}")


def tell_rolled_back(turn: Turn, reason: str) -> None:
    orders = "open again" if turn.state == Turn.State.OPEN else "locked"
    text = f"The GM went back to {date_name(turn.number)}. Orders are {orders}.{_deadline(turn)}"
    _tell_seats(turn, Notice.Kind.ROLLED_BACK, f"{text} Reason: {reason}")


def tell_held(turn: Turn) -> None:
    turn.notices.create(kind=Notice.Kind.HELD, text=f"The results of {date_name(turn.number)} await review.")


def tell_failed(turn: Turn) -> None:
    text = f"The turn of {date_name(turn.number)} failed, and nothing was applied. {turn.failure}"
    turn.notices.create(kind=Notice.Kind.FAILED, text=text)


def _tell_seats(turn: Turn, kind: Notice.Kind, text: str) -> None:
    Notice.objects.bulk_create(
        Notice(turn=turn, seat=seat, kind=kind, text=text) for seat in turn.game.seats.exclude(user=None)
    )


def _deadline(turn: Turn) -> str:
    if turn.deadline is None or turn.state != Turn.State.OPEN:
        return ""
    return f" The next deadline is {turn.deadline.astimezone(ZoneInfo(turn.game.zone)):%a %d %b, %H:%M %Z}."
