"""Sends letters from threads of its own. It shares no queue and no worker with the turns."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from threading import Thread

from django.db import close_old_connections
from django.utils import timezone

from newdawn.hosting import channels, outbox
from newdawn.hosting.models import Letter

logger = logging.getLogger(__name__)

# After each try in turn. It is set before the try, so a courier that dies in the middle loses nothing.
WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120)]
KEPT = timedelta(days=14)


def start_courier() -> None:
    """One thread for each channel, so that a dead mail server does not hold up Discord either."""
    for channel in Letter.Channel:
        _keep_doing(f"Courier-{channel}", 2, deliver, channel)
    _keep_doing("Reminders", 30, _remind_and_tidy)


def deliver(channel: Letter.Channel) -> None:
    """Any number of couriers may do this at once."""
    for letter in Letter.objects.filter(channel=channel, due__lte=timezone.now()).select_related("user"):
        again = timezone.now() + WAITS[letter.tries] if letter.tries < len(WAITS) else None
        row = Letter.objects.filter(pk=letter.pk)
        if not row.filter(tries=letter.tries).update(tries=letter.tries + 1, due=again):
            continue
        try:
            channels.send(letter)
        except channels.UndeliveredError as error:
            logger.warning("A letter to %s by %s was not delivered: %s", letter.user, channel, error)
            row.update(failure=str(error), due=again if error.retry else None)
        else:
            row.update(failure="", due=None)


def _remind_and_tidy() -> None:
    outbox.remind()
    stale = Letter.objects.filter(created__lt=timezone.now() - KEPT)
    if stale.exists():
        stale.delete()


def _keep_doing(name: str, seconds: int, chore: Callable[..., None], *arguments: object) -> None:
    def run() -> None:
        while True:
            time.sleep(seconds)
            try:
                close_old_connections()
                chore(*arguments)
            except Exception:
                logger.exception("%s failed, and will try again.", name)

    Thread(target=run, name=name, daemon=True).start()
