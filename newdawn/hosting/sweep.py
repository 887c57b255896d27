"""The database says what is due. The queue only hastens it, and may lose or repeat any task."""

from datetime import datetime

from django.utils import timezone

from newdawn.games.locking import locked
from newdawn.games.models import Turn
from newdawn.hosting.queue import Task, enqueue
from newdawn.hosting.turns import begin_attempt, release_turn


def sweep() -> None:
    now = timezone.now()
    for turn in Turn.objects.filter(state=Turn.State.RESOLVING).exclude(busy_until__gt=now):
        enqueue(Task.RESOLVE, turn.pk)
    for turn in Turn.objects.filter(state=Turn.State.REVIEW, hold=False):
        enqueue(Task.PUBLISH, turn.pk)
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
    grace, played = turn.game.grace, turn.game.seats.filter(fallen=False).exclude(user=None)
    return not grace or turn.deadline + grace <= now or not played.exclude(sheets__turn=turn).exists()


def forget_workers() -> None:
    """For a server that is its own only worker: as it starts, whoever held a turn is known to be gone."""
    Turn.objects.filter(state=Turn.State.RESOLVING).update(busy_until=None)
