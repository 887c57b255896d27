"""How turns, requests and background work are run."""

from datetime import timedelta

from celery.schedules import schedule
from django.core.exceptions import ImproperlyConfigured

from newdawn.config.celery import BACKGROUND_QUEUE
from newdawn.config.clock import steady_now
from newdawn.config.environment import read_text


def _number(name: str, default: int, most: int) -> int:
    given = read_text(name) or str(default)
    if not given.isdecimal() or not 0 < int(given) <= most:
        raise ImproperlyConfigured(f"{name} must be a number from 1 to {most}, not {given}")
    return int(given)


def _every(seconds: int, task: str, *args: str) -> dict[str, object]:
    # Messages pile up while no worker runs, and only a fresh one is worth running.
    timing = schedule(timedelta(seconds=seconds), nowfun=steady_now)
    return {"task": task, "args": args, "schedule": timing, "options": {"expires": max(60, seconds)}}


NEWDAWN_TIME_LIMIT = _number("NEWDAWN_TIME_LIMIT", 60, most=43_200)
NEWDAWN_MEMORY_LIMIT = _number("NEWDAWN_MEMORY_LIMIT", 1024, most=1_000_000)
NEWDAWN_STALL_SECONDS = _number("NEWDAWN_STALL_SECONDS", 2 * NEWDAWN_TIME_LIMIT, most=86_400)
# Tests and benchmarks turn it off, as a child process would not see their database.
NEWDAWN_CHILD_PROCESSES = True
# Tests turn it off, as its thread would write to their database.
NEWDAWN_HEARTBEAT = True

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_ROUTES = {"newdawn.background.*": {"queue": BACKGROUND_QUEUE}}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# In KiB. Python seldom gives memory back, so a process that has grown large is replaced after its task.
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 512 * 1024
# Deadlines are rows, so beat has nothing of its own to remember.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": _every(2, "newdawn.sweep"),
    "mail": _every(2, "newdawn.background.deliver", "mail"),
    "discord": _every(2, "newdawn.background.deliver", "discord"),
    "post": _every(3, "newdawn.background.post"),
    "index": _every(5, "newdawn.background.index"),
    "back up": _every(10, "newdawn.background.back_up"),
    "remind": _every(30, "newdawn.background.remind"),
}
