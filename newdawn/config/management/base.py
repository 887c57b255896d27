"""What the `worker` and `beat` commands share."""

import logging
import os
import sys
import time
from threading import Event

from celery.signals import worker_process_init, worker_ready, worker_shutting_down
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from newdawn.config.celery import app
from newdawn.hosting.isolation import limit_this_process

logger = logging.getLogger(__name__)


def run_worker(queue: str, concurrency: int) -> None:
    """Runs Celery's usual worker, which kills a task's process when its time is up."""
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without Redis, `newdawn serve` is its own worker and beat.")
    wait_for_migrations()
    # Django's checks load every page, which only `serve` needs.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    worker_process_init.connect(lambda **_: limit_this_process(), weak=False)
    running = Event()
    worker_ready.connect(lambda **_: running.set(), weak=False)
    worker_shutting_down.connect(lambda **_: running.clear(), weak=False)
    app.start(["--quiet", "worker", f"--queues={queue}", f"--concurrency={concurrency}"])
    if running.is_set():
        # Celery gives up if, for one, it loses Redis just after one of its processes has been killed.
        logger.error("Celery stopped without being asked to, and is being started again.")
        os.execv(sys.executable, sys.orig_argv)


def wait_for_migrations() -> None:
    """`serve` may have been started at the same moment, and no task can run on tables that it is changing."""
    said = None
    while why := _why_not_ready():
        if why != said:
            logger.info("Waiting for %s", why)
        said = why
        time.sleep(1)


def _why_not_ready() -> str | None:
    try:
        executor = MigrationExecutor(connection)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except DatabaseError as error:
        return f"the database: {error}"
    finally:
        # The worker's processes must not inherit it.
        connection.close()
    return "`newdawn serve` or `newdawn migrate` to migrate the database." if pending else None
