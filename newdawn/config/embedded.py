"""Celery's own worker and beat as threads, for a server that has no Redis."""

from threading import Thread

from celery.beat import Service

from newdawn.config.celery import app
from newdawn.config.chores import start_chores
from newdawn.hosting.sweep import forget_workers


def start_celery() -> None:
    """They end with the process. A turn that is cut short saves nothing, and runs at the next start."""
    forget_workers()
    worker = app.WorkController(pool="solo", concurrency=1, prefetch_multiplier=0, without_heartbeat=True)
    Thread(target=worker.start, name="Worker", daemon=True).start()
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, name="Beat", daemon=True).start()
    start_chores()
