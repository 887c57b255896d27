"""Finds the turns that are due. The database records them, so a lost task only delays a turn."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from newdawn.games.locking import locked
from newdawn.games.models import Turn
from newdawn.hosting.queue import Task, enqueue
from newdawn.hosting.seats.away import end_absences_due
from newdawn.hosting.turns.lifecycle import begin_attempt, release_turn
from newdawn.hosting.worker.outages import site_is_down


def sweep() -> None:
    for turn in turns_waiting():
        enqueue(Task.RESOLVE, turn.pk)
    for turn in Turn.objects.filter(state=Turn.State.REVIEW, hold=False):
        enqueue(Task.PUBLISH, turn.pk)
    # While nobody can reach the site, no time runs out. Its deadlines are moved when it comes back.
    if not site_is_down():
        _keep_deadlines(timezone.now())
        end_absences_due()


def turns_in_hand() -> QuerySet[Turn]:
    return Turn.objects.filter(state=Turn.State.RESOLVING, busy_until__gt=timezone.now())


def turns_waiting() -> QuerySet[Turn]:
    """Return the turns that a worker could claim now. Those of practice games come last."""
    busy = turns_in_hand().exclude(game__creator=None).values("game__creator")
    waiting = Turn.objects.filter(state=Turn.State.RESOLVING).exclude(busy_until__gt=timezone.now())
    return waiting.exclude(game__creator__in=busy).order_by("game__sandbox", "start")


def _keep_deadlines(now: datetime) -> None:
    for due in Turn.objects.filter(state=Turn.State.OPEN, deadline__lte=now):
        with locked(due) as turn:
            if _is_due(turn, now):
                begin_attempt(turn)
    for due in Turn.objects.filter(state=Turn.State.REVIEW, hold=True, publish_at__lte=now):
        with locked(due) as turn:
            if turn.state == Turn.State.REVIEW and turn.hold and turn.publish_at and turn.publish_at <= now:
                release_turn(turn)


def _is_due(turn: Turn, now: datetime) -> bool:
    """Asked again under the lock, for the GM may have moved the deadline a moment ago."""
    if turn.state != Turn.State.OPEN or turn.deadline is None or turn.deadline > now:
        return False
    grace, played = turn.game.grace, turn.game.seats.awaited()
    return not grace or turn.deadline + grace <= now or not played.exclude(sheets__turn=turn).exists()


def forget_workers() -> None:
    """Release every worker's claim. A server that is its own only worker knows, as it starts, that they
    are gone.
    """
    Turn.objects.filter(state=Turn.State.RESOLVING).update(busy_until=None)
