"""When turns fall due."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from cronsim import CronSim

from newdawn.core.wording import counted
from newdawn.games.models import Game
from newdawn.hosting.turns.cron import describe_cron


def next_deadline(game: Game, now: datetime) -> datetime | None:
    """Return the deadline of a turn that opens now.

    It is counted from now and not from the last deadline, so an outage never brings a burst of turns.
    """
    return None if game.paused else first_kept(game, _slots(game, now))


def deadline_after(game: Game, deadline: datetime) -> datetime | None:
    """Return the deadline that replaces one whose date is skipped."""
    return first_kept(game, _slots(game, deadline) if game.schedule else _daily(deadline))


def no_sooner_than(game: Game, given: datetime | None, now: datetime) -> datetime | None:
    """Return the deadline of a turn that starts afresh now, no sooner than the one already `given`."""
    fresh = next_deadline(game, now)
    if not fresh or not given or given <= fresh:
        return fresh
    return deadline_after(game, given) if is_skipped(game, given) else given


def first_kept(game: Game, slots: Iterator[datetime]) -> datetime | None:
    return next((slot for slot in slots if not is_skipped(game, slot)), None)


def is_skipped(game: Game, moment: datetime) -> bool:
    return moment.astimezone(ZoneInfo(game.zone)).date().isoformat() in game.skipped


def _slots(game: Game, now: datetime) -> Iterator[datetime]:
    """A turn that opens late, with under half of its usual time left, runs on to the deadline after."""
    if game.interval:
        yield from _daily(now + game.interval)
    elif game.schedule:
        local = (now + timedelta(microseconds=1)).astimezone(ZoneInfo(game.zone))
        # All in UTC, because Python compares and subtracts times of one zone by the wall clock.
        last = next(CronSim(game.schedule, local, reverse=True), local).astimezone(UTC)
        slots = (slot.astimezone(UTC) for slot in CronSim(game.schedule, local))
        # In an hour that the clocks repeat, the next time on the wall may have passed once already.
        while (coming := next(slots)) <= now:
            last = coming
        if coming - now >= now - last:
            yield coming
        yield from _past_skipped_dates(game, slots)


def _past_skipped_dates(game: Game, slots: Iterator[datetime]) -> Iterator[datetime]:
    """A date may have thousands of slots, so one that is skipped is passed in one step."""
    zone = ZoneInfo(game.zone)
    while slot := next(slots, None):
        if is_skipped(game, slot):
            evening = datetime.combine(slot.astimezone(zone).date(), time(23, 59, 59, fold=1), zone)
            slots = (each.astimezone(UTC) for each in CronSim(game.schedule, evening))
        else:
            yield slot


def _daily(first: datetime) -> Iterator[datetime]:
    return (first + timedelta(days=days) for days in count())


def describe_pace(game: Game) -> str:
    if game.schedule:
        sentences = [f"Turns close {describe_cron(game.schedule)}, {game.zone} time."]
    elif game.interval:
        sentences = [f"Each turn lasts {describe_span(game.interval)}."]
    else:
        sentences = ["There are no deadlines."]
    if game.grace:
        sentences.append(f"A turn waits up to {describe_span(game.grace)} longer for missing orders.")
    if game.runs_when_ready:
        sentences.append("A turn runs as soon as every player is ready.")
    if game.review:
        limit = f", for at most {describe_span(game.review_limit)}" if game.review_limit else ""
        sentences.append(f"The GM holds each result for review{limit}.")
    if game.absence_limit:
        turns = f"{game.absence_limit} turns in a row" if game.absence_limit > 1 else "a turn"
        sentences.append(f"A player who misses {turns} is marked as away, and the caretaker plays.")
    return " ".join(sentences)


def describe_span(span: timedelta) -> str:
    minutes = int(span.total_seconds()) // 60
    units = (("day", 1440), ("hour", 60), ("minute", 1))
    unit, size = next((unit, size) for unit, size in units if minutes % size == 0)
    return counted(minutes // size, unit)
