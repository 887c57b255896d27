"""Tasks are sent by name, since they call the services that send them."""

import logging
from enum import StrEnum

from celery import current_app
from celery.exceptions import OperationalError
from django.db import transaction

logger = logging.getLogger(__name__)


class Task(StrEnum):
    SWEEP = "newdawn.sweep"
    RESOLVE = "newdawn.resolve"
    PUBLISH = "newdawn.publish"


def enqueue(task: Task, row_id: str) -> None:
    """Only a nudge: the work is already written in the database, where the sweep would find it."""

    def send() -> None:
        try:
            current_app.send_task(task.value, [row_id])
        except OperationalError as error:
            logger.warning("%s for %s is left to the sweep, as the broker is down: %s", task, row_id, error)

    transaction.on_commit(send)
