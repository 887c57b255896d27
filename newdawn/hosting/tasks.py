"""Each task takes an id, and does nothing if there is nothing left to do."""

from celery import shared_task

from newdawn.games.models import Turn
from newdawn.hosting import readiness, resolution, sweep
from newdawn.hosting.queue import Task


# Sweeps pile up while no worker runs, and only a fresh one is worth running.
@shared_task(name=Task.SWEEP.value, expires=60)
def run_sweep() -> None:
    sweep.sweep()
    readiness.note_sweep()


@shared_task(name=Task.RESOLVE.value)
def resolve_turn(turn_id: str) -> None:
    if turn := Turn.objects.filter(pk=turn_id).first():
        resolution.resolve_turn(turn)


@shared_task(name=Task.PUBLISH.value)
def publish_turn(turn_id: str) -> None:
    if turn := Turn.objects.filter(pk=turn_id).first():
        resolution.publish_turn(turn)
