"""Notices on the site. Each is written in the transaction that it tells of, so there is one set or none."""

from collections.abc import Iterable, Mapping

from django.db.models import Q, QuerySet

from newdawn.games.access import Access
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.models import Notice, Topic
from newdawn.hosting.notify import outbox, webhook_queue
from newdawn.hosting.notify.moments import write_moment
from newdawn.writing.markdown import excerpt

Kind = Notice.Kind

EXCERPT = 1000
"""How much of a GM's announcement goes into a letter."""

_PRIVATE_NEWS = "The GM has news for your faction."


def notices_for(access: Access) -> QuerySet[Notice]:
    """Return the notices that this reader may see, newest first."""
    mine = Q(public=True)
    if access.seat:
        mine |= Q(seat=access.seat)
    if access.is_gm:
        mine |= Q(seat=None)
    return access.game.notices.filter(mine)


def announce(
    game: Game,
    text: str,
    *,
    seats: Iterable[Seat] | None = None,
    title: str = "",
    kind: Notice.Kind = Kind.ANNOUNCEMENT,
    markdown: bool = False,
) -> None:
    """Post a notice to the situation room and gazette of these seats or, with none named, of everyone."""
    turn = game.turns.current().first()
    readers = None if seats is None else list(seats)
    notices = Notice.objects.bulk_create(
        Notice(
            game=game,
            turn=turn,
            seat=seat,
            public=seat is None,
            kind=kind,
            title=title,
            text=text,
            markdown=markdown,
        )
        for seat in ([None] if readers is None else readers)
    )
    if notices:
        users = outbox.players_of(game.seats.all() if readers is None else readers)
        public_news = excerpt(text, EXCERPT) if markdown else text
        news = public_news if readers is None else _PRIVATE_NEWS
        outbox.post(users, Topic.GM, f"notice/{notices[0].pk}", game, title or "From the GM", news)


def announce_to_each(game: Game, texts: Mapping[Seat, str], *, title: str = "") -> None:
    """Post a notice as `announce` does, with a text for each seat."""
    turn, kind = game.turns.current().first(), Kind.ANNOUNCEMENT
    notices = Notice.objects.bulk_create(
        Notice(game=game, turn=turn, seat=seat, kind=kind, title=title, text=text)
        for seat, text in texts.items()
    )
    if notices:
        outbox.post(
            outbox.players_of(texts),
            Topic.GM,
            f"notice/{notices[0].pk}",
            game,
            title or "From the GM",
            _PRIVATE_NEWS,
        )


def tell_gms(
    game: Game, text: str, *, kind: Notice.Kind = Kind.ANNOUNCEMENT, turn: Turn | None = None
) -> None:
    notice = game.notices.create(turn=turn or game.turns.current().first(), kind=kind, text=text)
    news = "There is news in the GM's console."
    outbox.post(Q(user__games_run=game), Topic.GM, f"notice/{notice.pk}", game, "For the GM", news)


def tell_published(turn: Turn, following: Turn) -> None:
    game, month = turn.game, turn.date
    played = game.seats.exclude(user=None)
    missed = f"You sent nothing for {month}. Your standing settings were used."
    _tell_seats(turn, game.seats.awaited().exclude(sheets__turn=turn), Kind.MISSED, missed)
    _print_narratives(turn)
    text = f"The results of {month} are in.{_deadline(following)}"
    _tell_seats(turn, played, Kind.PUBLISHED, text)
    outbox.post(outbox.players_of(played), Topic.PUBLISHED, f"published/{following.pk}", game, month, text)
    webhook_queue.queue_month(turn, following)


def tell_rolled_back(turn: Turn, reason: str) -> None:
    orders = "open again" if turn.state == Turn.State.OPEN else "locked"
    text = f"The GM went back to {turn.date}. Orders are {orders}.{_deadline(turn)}"
    if turn.game.turns.filter(number__gt=turn.number).exists():
        text += (
            " Your orders for later months are kept on the Orders page, and come back as each month opens."
        )
    announce(turn.game, f"{text} Reason: {reason}", title="Rollback", kind=Kind.ROLLED_BACK)
    webhook_queue.queue_news(turn.game, "Rollback", f"The GM went back to {turn.date}. Reason: {reason}")


def tell_held(turn: Turn) -> None:
    tell_gms(turn.game, f"The results of {turn.date} await review.", kind=Kind.HELD, turn=turn)


def tell_failed(turn: Turn) -> None:
    text = f"The turn of {turn.date} failed, and nothing was applied. {turn.failure}"
    tell_gms(turn.game, text, kind=Kind.FAILED, turn=turn)


def _print_narratives(turn: Turn) -> None:
    """For the gazette. A turn that was run again replaces what it printed before."""
    turn.notices.filter(kind=Kind.NARRATIVE).delete()
    Notice.objects.bulk_create(
        Notice(
            game_id=turn.game_id,
            turn=turn,
            seat_id=seat,
            public=seat is None,
            kind=Kind.NARRATIVE,
            text=text,
            markdown=markdown,
        )
        for seat, text, markdown in turn.narratives.values_list("seat", "text", "markdown")
    )


def _tell_seats(turn: Turn, seats: Iterable[Seat], kind: Notice.Kind, text: str) -> None:
    Notice.objects.bulk_create(
        Notice(game_id=turn.game_id, turn=turn, seat=seat, kind=kind, text=text) for seat in seats
    )


def _deadline(turn: Turn) -> str:
    if turn.deadline is None or turn.state != Turn.State.OPEN:
        return ""
    return f" The next deadline is {write_moment(turn.deadline)}."
