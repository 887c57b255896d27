"""Putting the reply in place of the "thinking" that Discord shows for a command."""

import logging
from time import sleep

import httpx
from django.conf import settings

from newdawn.hosting.discord.cards import Card
from newdawn.hosting.notify.discord_api import API, send_message
from newdawn.hosting.notify.webhooks import retry_after

logger = logging.getLogger(__name__)

# In seconds, before each try. An edit is the same however often it is made.
_WAITS = (0, 1, 4)
_MAX_WAIT = 60


def reply(token: str, card: Card) -> None:
    """Edit the reply of the interaction with this token. It is as private as it was when it was deferred."""
    url = f"{API}/webhooks/{settings.NEWDAWN_DISCORD_ID}/{token}/messages/@original"
    asked, failure = 0.0, ""
    for wait in _WAITS:
        sleep(max(wait, asked))
        try:
            answer = send_message("PATCH", url, card.message(), card.files())
        except httpx.HTTPError:
            failure = "it did not answer"
            continue
        if answer.is_success:
            return
        failure, asked = f"status {answer.status_code}", 0
        if answer.status_code == httpx.codes.TOO_MANY_REQUESTS:
            asked = retry_after(answer)[0].total_seconds()
        # A quick reply can reach Discord before the deferral does, and is then not found.
        may_pass = answer.is_server_error or answer.status_code in (404, 429)
        if asked > _MAX_WAIT or not may_pass:
            break
    logger.warning("Discord did not take the reply to a command: %s.", failure)
