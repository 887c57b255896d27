"""The database says what is due. The queue only hastens it, and may lose or repeat any task."""

from django.utils import timezone

from newdawn.games.locking import locked
from newdawn.games.models import Turn
from newdawn.hosting.models import IndexMark
from newdawn.hosting.queue import Task, enqueue
from newdawn.hosting.turns import begin_attempt


def sweep() -> None:
    now = timezone.now()
    for turn in Turn.objects.filter(state=Turn.State.RESOLVING).exclude(busy_until__gt=now):
        enqueue(Task.RESOLVE, turn.pk)
    for turn in Turn.objects.filter(state=Turn.State.REVIEW, hold=False):
        enqueue(Task.PUBLISH, turn.pk)
    for due in Turn.objects.filter(state=Turn.State.OPEN, deadline__lte=now):
        with locked(due) as turn:
            if turn.state == Turn.State.OPEN:
                begin_attempt(turn)
    for turn in Turn.objects.current().exclude(start__in=IndexMark.objects.values("head")):
        enqueue(Task.INDEX, turn.game_id)


def forget_workers() -> None:
    """For a server that is its own only worker: as it starts, whoever held a turn is known to be gone."""
    Turn.objects.filter(state=Turn.State.RESOLVING).update(busy_until=None)
