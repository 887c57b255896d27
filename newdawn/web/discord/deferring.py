"""Carrying out a slash command after Discord has been told to wait for the reply."""

import logging
from threading import Thread

from django.db import connection
from django.http import JsonResponse

from newdawn.hosting import isolation
from newdawn.hosting.discord.cards import Card
from newdawn.hosting.discord.commands import HANDLERS, Command, carry_out
from newdawn.hosting.discord.replying import reply
from newdawn.web.discord import wire
from newdawn.web.limits import queues, rates

logger = logging.getLogger(__name__)


class Deferred(JsonResponse):
    """The answer that a private reply will follow. The command starts once this has been sent."""

    def __init__(self, token: str, command: Command) -> None:
        super().__init__(wire.private_message_later())
        self._token, self._command = token, command

    def close(self) -> None:
        super().close()
        _start(self._token, self._command)


def finish(token: str, command: Command) -> None:
    """Carry out a command under its user's limits, and send the reply."""
    try:
        for kind in filter(None, ("requests", HANDLERS[command.name].costly)):
            rates.tally.count(command.user.pk, kind)
        with queues.ORDINARY.place(command.user.pk, command.game):
            card = isolation.run(carry_out, command)
    except rates.TooManyError as refused:
        card = command.failed(str(refused))
    except isolation.LimitError as error:
        card = _unfinished(command, str(error))
    except Exception:
        logger.exception("The command /%s failed.", command.name, extra={"game": command.game})
        card = _unfinished(command, "The server failed. The cause is in its log.")
    # Outside the queue, so that a slow Discord keeps nobody waiting.
    if card:
        reply(token, card)


def _unfinished(command: Command, reason: str) -> Card:
    return command.failed(f"{reason} Look at the site to see what was done.", "That did not finish")


def _start(token: str, command: Command) -> None:
    def run() -> None:
        try:
            finish(token, command)
        finally:
            connection.close()

    Thread(target=run, name="Slash command", daemon=True).start()
