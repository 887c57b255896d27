"""Queues letters for `delivery` to send. None holds a secret, since a channel may be shared."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from textwrap import shorten

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from newdawn.core.wording import counted
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.models import Letter, Subscription, Topic
from newdawn.hosting.notify.moments import in_zone, write_moment

MAX_WARNING_HOURS = 72
# For one user and channel. Whatever is past either limit goes into one summary an hour.
MAX_AN_HOUR_FROM_ONE_SOURCE = 10
MAX_A_DAY = 60

_SOURCES_IN_A_SUMMARY = 10


def players_of(seats: Iterable[Seat]) -> Q:
    """Picks the subscriptions of their holders and co-players."""
    keys = [seat.pk for seat in seats]
    return Q(user__seats__in=keys) | Q(user__shared_seats__in=keys)


def post(
    readers: Q, topic: Topic, occasion: str, game: Game, subject: str, text: str, page: str = ""
) -> None:
    _write(
        Subscription.objects.filter(readers).select_related("user").distinct(),
        topic,
        zone=game.zone,
        source=f"{game.pk}/{topic}",
        occasion=occasion,
        subject=f"{game.name}: {subject}",
        text=text,
        path=f"/games/{game.pk}/{page}",
    )


def remind() -> None:
    """Warn of a near deadline whoever has asked for that and has sent no orders.

    A deadline that is moved is warned of afresh.
    """
    now = timezone.now()
    window = (now, now + timedelta(hours=MAX_WARNING_HOURS))
    turns = Turn.objects.filter(state=Turn.State.OPEN, deadline__range=window, game__paused=None)
    for turn in turns.select_related("game"):
        assert turn.deadline is not None
        game, occasion = turn.game, f"deadline/{turn.pk}/{turn.deadline.timestamp():.0f}"
        silent = Subscription.objects.filter(
            players_of(game.seats.awaited().exclude(sheets__turn=turn)),
            warning_hours__gt=(turn.deadline - now) // timedelta(hours=1),
        ).exclude(user__letters__occasion=occasion)
        silent = silent.exclude(user__seats__in=game.seats.exclude(away=""))
        text = f"Orders for {turn.date} close {write_moment(turn.deadline)}. You have sent none."
        for subscription in silent.distinct():
            post(Q(pk=subscription.pk), Topic.DEADLINE, occasion, game, "the deadline is near", text)


def post_test_letter(subscription: Subscription) -> None:
    """Queue a test letter on every channel that has a topic, at most once a minute."""
    _write(
        [subscription],
        None,
        source="trial",
        occasion=f"trial/{timezone.now():%Y%m%d%H%M}",
        subject="A test from New Dawn",
        text="Notices will reach you here.",
        path="/",
    )


def summarise_held() -> None:
    """Writes one letter in place of all that were held back from a user before this hour."""
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    held = Letter.objects.filter(kind=Letter.Kind.HELD, created__lt=hour)
    for user, channel in held.order_by().values_list("user", "channel").distinct():
        with transaction.atomic():
            theirs = held.filter(user=user, channel=channel)
            if letters := list(theirs.select_for_update()):
                _summary(letters).save()
                theirs.filter(pk__lte=letters[-1].pk).update(kind=Letter.Kind.SUMMARISED)


def _summary(letters: list[Letter]) -> Letter:
    """It quotes the latest letter from each source."""
    by_source: defaultdict[str, list[Letter]] = defaultdict(list)
    for letter in reversed(letters):
        by_source[letter.source].append(letter)
    paragraphs = [
        f"{latest.subject}{f' (and {len(earlier)} more)' if earlier else ''}\n{shorten(latest.text, 200)}"
        for latest, *earlier in list(by_source.values())[:_SOURCES_IN_A_SUMMARY]
    ]
    return Letter(
        user_id=letters[-1].user_id,
        channel=letters[-1].channel,
        source="summary",
        occasion=f"summary/{letters[-1].pk}",
        subject=f"New Dawn: {counted(len(letters), 'more notice')}",
        text="\n\n".join(paragraphs),
        path="/",
    )


def _write(
    subscriptions: Iterable[Subscription],
    topic: Topic | None,
    *,
    source: str,
    text: str,
    zone: str = "UTC",
    **words: str,
) -> None:
    """`zone` is for a user who has set none. Discord shows a time in each reader's zone by itself."""
    letters = [
        Letter(
            user_id=each.pk,
            channel=channel,
            source=source,
            text=in_zone(text, each.user.zone or zone) if channel == Letter.Channel.MAIL else text,
            **words,
        )
        for each in subscriptions
        for channel, topics in {Letter.Channel.MAIL: each.mail, Letter.Channel.DISCORD: each.discord}.items()
        if (topic in topics if topic else topics)
    ]
    full = _at_their_limit({letter.user_id for letter in letters}, source)
    for letter in letters:
        if (letter.user_id, letter.channel) in full:
            letter.kind, letter.due = Letter.Kind.HELD, None
    Letter.objects.bulk_create(letters, ignore_conflicts=True)


def _at_their_limit(users: set[int], source: str) -> set[tuple[int, str]]:
    """Each user and channel that has had enough. Held letters count, so a flood stays held while it lasts."""
    now = timezone.now()
    today = Letter.objects.filter(user__in=users, created__gt=now - timedelta(days=1)).order_by()
    counts = today.values("user", "channel").annotate(
        sent=Count("pk", filter=Q(kind=Letter.Kind.NOTICE)),
        alike=Count("pk", filter=Q(source=source, created__gt=now - timedelta(hours=1))),
    )
    return {
        (each["user"], each["channel"])
        for each in counts
        if each["sent"] >= MAX_A_DAY or each["alike"] >= MAX_AN_HOUR_FROM_ONE_SOURCE
    }
