"""Letters are only written here, and the courier sends them. None holds a secret: a channel may be shared."""

from collections.abc import Iterable
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from newdawn.core.calendar import date_name
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.models import Letter, Subscription, Topic

MAX_WARNING_HOURS = 72


def players_of(seats: Iterable[Seat]) -> Q:
    """Picks the subscriptions of their holders and co-players."""
    keys = [seat.pk for seat in seats]
    return Q(user__seats__in=keys) | Q(user__shared_seats__in=keys)


def post(
    readers: Q, topic: Topic, occasion: str, game: Game, subject: str, text: str, page: str = ""
) -> None:
    path = f"/games/{game.pk}/{page}"
    _write(
        letter
        for subscription in Subscription.objects.filter(readers).distinct()
        for letter in _letters(subscription, topic, occasion, f"{game.name}: {subject}", text, path)
    )


def remind() -> None:
    """Warns whoever has asked for it and has sent nothing. A deadline that is moved is warned of afresh."""
    now = timezone.now()
    window = (now, now + timedelta(hours=MAX_WARNING_HOURS))
    turns = Turn.objects.filter(state=Turn.State.OPEN, deadline__range=window, game__paused=None)
    for turn in turns.select_related("game"):
        assert turn.deadline is not None
        game, occasion = turn.game, f"deadline/{turn.pk}/{turn.deadline.timestamp():.0f}"
        silent = Subscription.objects.filter(
            players_of(game.seats.exclude(sheets__turn=turn).exclude(fallen=True)),
            warning_hours__gt=(turn.deadline - now) // timedelta(hours=1),
        ).exclude(user__letters__occasion=occasion)
        for subscription in silent.select_related("user").distinct():
            closing = turn.deadline.astimezone(ZoneInfo(subscription.user.zone or game.zone))
            text = (
                f"Orders for {date_name(turn.number)} close {closing:%a %d %b, %H:%M %Z}. You have sent none."
            )
            subject = f"{game.name}: the deadline is near"
            _write(_letters(subscription, Topic.DEADLINE, occasion, subject, text, f"/games/{game.pk}/"))


def post_trial(subscription: Subscription) -> None:
    """By every channel that has a topic, and at most once a minute."""
    occasion, text = f"trial/{timezone.now():%Y%m%d%H%M}", "Notices will reach you here."
    _write(_letters(subscription, None, occasion, "A test from New Dawn", text, "/"))


def _letters(
    subscription: Subscription, topic: Topic | None, occasion: str, subject: str, text: str, path: str
) -> list[Letter]:
    chosen = {Letter.Channel.MAIL: subscription.mail, Letter.Channel.DISCORD: subscription.discord}
    return [
        Letter(
            user_id=subscription.pk, channel=channel, occasion=occasion, subject=subject, text=text, path=path
        )
        for channel, topics in chosen.items()
        if (topic in topics if topic else topics)
    ]


def _write(letters: Iterable[Letter]) -> None:
    Letter.objects.bulk_create(letters, ignore_conflicts=True)
