"""Celery's tasks. Each does nothing if there is nothing left to do, so any may be lost or repeated."""

from collections.abc import Callable
from typing import Any

from celery import shared_task
from celery.worker.request import Request
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from newdawn.games.models import Turn
from newdawn.hosting import isolation, queue
from newdawn.hosting.discord import posting
from newdawn.hosting.models import Letter
from newdawn.hosting.notify import delivery
from newdawn.hosting.queue import Task
from newdawn.hosting.store import indexing
from newdawn.hosting.transfer import backups
from newdawn.hosting.worker import health, resolution, sweep

# The soft limit raises an exception in the task. One that is stuck in C ignores that, and is then killed.
KILLED_AFTER_SECONDS = 5
BACKUP_SECONDS = int(backups.LONGEST.total_seconds())
BACKUP_RETRY_SECONDS = 600


def _limits(seconds: int = settings.NEWDAWN_TIME_LIMIT) -> dict[str, Any]:
    return {"soft_time_limit": seconds, "time_limit": seconds + KILLED_AFTER_SECONDS}


class TurnRequest(Request):
    """Reports a turn's task that Celery has killed. It runs in the worker's main process, which survives."""

    def on_timeout(self, soft: bool, timeout: float) -> None:
        super().on_timeout(soft, timeout)
        if not soft:
            queue.send(Task.TIME_OUT, self.args[0])


# Turns


@shared_task(name=Task.SWEEP.value, **_limits())
def run_sweep() -> None:
    sweep.sweep()
    health.note_sweep()


@shared_task(name=Task.RESOLVE.value, Request=TurnRequest, **_limits())
def resolve_turn(turn_id: str) -> None:
    if turn := Turn.objects.filter(pk=turn_id).first():
        resolution.resolve_turn(turn)


@shared_task(name=Task.TIME_OUT.value, **_limits())
def time_out_turn(turn_id: str) -> None:
    if turn := Turn.objects.filter(pk=turn_id).first():
        resolution.time_out(turn)


@shared_task(name=Task.PUBLISH.value, **_limits())
def publish_turn(turn_id: str) -> None:
    if turn := Turn.objects.filter(pk=turn_id).first():
        isolation.run(resolution.publish_turn, turn)


# The background queue


@shared_task(name="newdawn.background.deliver", **_limits())
def deliver(channel: str) -> None:
    if Letter.objects.filter(channel=channel, due__lte=timezone.now()).exists():
        _one_at_a_time(f"deliver/{channel}", delivery.deliver, Letter.Channel(channel))


@shared_task(name="newdawn.background.post", **_limits())
def post() -> None:
    # It takes turns with Discord's letters, so a slow Discord keeps only one worker busy.
    if posting.posts_due().exists():
        _one_at_a_time(f"deliver/{Letter.Channel.DISCORD}", posting.send_posts)


@shared_task(name="newdawn.background.remind", **_limits())
def remind() -> None:
    delivery.remind_and_tidy()


@shared_task(name="newdawn.background.index", **_limits())
def index() -> None:
    if indexing.games_behind():
        _one_at_a_time("index", indexing.catch_up)


@shared_task(name="newdawn.background.back_up", **_limits(BACKUP_SECONDS))
def back_up() -> None:
    if backups.is_due() and cache.add("backup_tried", True, BACKUP_RETRY_SECONDS):
        isolation.run(backups.back_up_if_due, seconds=BACKUP_SECONDS)


def _one_at_a_time(name: str, work: Callable[..., None], *args: object) -> None:
    """Or slow work, such as waiting for a dead mail server, would come to fill the whole queue's worker."""
    key = f"running/{name}"
    if cache.add(key, True, settings.NEWDAWN_TIME_LIMIT + KILLED_AFTER_SECONDS):
        try:
            isolation.run(work, *args)
        finally:
            cache.delete(key)
