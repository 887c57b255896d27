"""Sends the letters that are due. Celery calls it on the background queue, so it never holds up a turn."""

import logging
from datetime import timedelta
from time import monotonic

from django.utils import timezone

from newdawn.accounts import mail_files
from newdawn.hosting import receipts
from newdawn.hosting.models import Letter, WebhookPost
from newdawn.hosting.notify import discord, mailing, outbox, webhook_queue
from newdawn.hosting.notify.channels import PausedError, UndeliveredError

logger = logging.getLogger(__name__)

# After each try in turn. It is set before the try, so a worker that dies in the middle loses nothing.
WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120)]
KEPT = timedelta(days=14)
# A call starts no letter after this long, because Celery kills it after a minute.
SENDING_SECONDS = 20


def deliver(channel: Letter.Channel) -> None:
    """Send a channel's letters that are due.

    Users take turns, so that one with a slow destination and many letters does not hold up the others.
    """
    stop = monotonic() + SENDING_SECONDS
    while monotonic() < stop:
        now = timezone.now()
        due = Letter.objects.filter(channel=channel, due__lte=now)
        if not (letter := due.select_related("user", "address").order_by("due", "pk").first()):
            return
        due.filter(user=letter.user_id).update(due=now)
        _try(letter)


def _try(letter: Letter) -> None:
    again = timezone.now() + WAITS[letter.tries] if letter.tries < len(WAITS) else None
    row = Letter.objects.filter(pk=letter.pk)
    # Of two workers, only one can raise the count.
    if not row.filter(tries=letter.tries).update(tries=letter.tries + 1, due=again):
        return
    try:
        if not letter.user.is_active:
            raise UndeliveredError("Your account was not active.")
        (mailing if letter.channel == Letter.Channel.MAIL else discord).send(letter)
    except PausedError as paused:
        row.update(tries=letter.tries, due=paused.until)
    except UndeliveredError as error:
        logger.warning("Letter %s was not delivered by %s: %s", letter.pk, letter.channel, error)
        row.update(failure=str(error), due=again if error.retry else None)
    else:
        row.update(failure="", due=None)


def remind_and_tidy() -> None:
    outbox.remind()
    outbox.summarise_held()
    webhook_queue.queue_deadlines()
    mail_files.remove_expired()
    receipts.remove_expired()
    # A proclamation can be taken down at any time, and its post can be deleted only by its id.
    for rows in (Letter.objects.all(), WebhookPost.objects.filter(discord_id="")):
        if (stale := rows.filter(created__lt=timezone.now() - KEPT)).exists():
            stale.delete()
