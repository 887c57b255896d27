"""Carrying out a slash command, with the services and permissions of the site and the API."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import Http404
from pydantic import ValidationError

from newdawn.accounts.models import User
from newdawn.core.schema import describe
from newdawn.core.storage import DamagedError
from newdawn.factions.rules.actions import Action
from newdawn.games.access import Access, access_to
from newdawn.games.models import Turn
from newdawn.hosting import receipts
from newdawn.hosting.discord import gm_commands, order_box
from newdawn.hosting.discord.callers import own_seat
from newdawn.hosting.discord.cards import Card, Paragraph
from newdawn.hosting.discord.public_cards import awaited_card, deadline_of
from newdawn.hosting.discord.seat_cards import report_card, seat_page, status_card
from newdawn.hosting.errors import RefusedError, TurnStateError
from newdawn.hosting.player.orders import set_ready

REFUSALS = (DamagedError, Http404, RefusedError, TurnStateError)
NOT_DONE = "That was not done"


@dataclass(frozen=True)
class Command:
    """A command as it arrived. It names its turn, so one that waits in a queue cannot land in the next."""

    id: str
    name: str
    options: dict[str, Any]
    user: User
    game: str
    turn: str

    def failed(self, reason: str, title: str = NOT_DONE) -> Card:
        """Make a reply that gives back what was typed, as Discord keeps no copy of a box."""
        typed = (Paragraph(self.options["text"], "What you typed"),) if self.options.get("text") else ()
        return Card(title, (Paragraph(reason), *typed))


def carry_out(command: Command) -> Card | None:
    """Carry out a command and return the reply, or return None if a copy of it has come before."""
    if not receipts.take(f"discord/{command.id}"):
        return None
    try:
        access = access_to(command.game, command.user)
        return HANDLERS[command.name].work(command, access, access.turn(command.turn))
    except ValidationError as faults:
        return command.failed(" ".join(map(describe, faults.errors())))
    except REFUSALS as refused:
        return command.failed(str(refused))


def _status(command: Command, access: Access, turn: Turn) -> Card:
    if access.seat is None:
        return awaited_card(turn)
    return status_card(turn, access.seat, reads_messages=access.reads_messages)


def _report(command: Command, access: Access, turn: Turn) -> Card:
    return report_card(turn, own_seat(access))


def _orders(command: Command, access: Access, turn: Turn) -> Card:
    seat, options = own_seat(access), command.options
    if seat.faction != options["faction"]:
        raise RefusedError("Those orders are for a seat that you no longer play.")
    return order_box.save_box(turn, seat, command.user, options["text"], options["version"])


def _ready(command: Command, access: Access, turn: Turn) -> Card:
    seat, is_ready = own_seat(access), command.options.get("ready", True)
    turn = set_ready(turn, seat, is_ready, by=command.user)
    title = f"{seat.name} is {'' if is_ready else 'not '}ready for {turn.date}"
    return Card(title, closing=deadline_of(turn), path=seat_page(seat))


def _action(command: Command, access: Access, turn: Turn) -> Card:
    return order_box.add_action(turn, own_seat(access), command.user, Action.model_validate(command.options))


def _awaited(command: Command, access: Access, turn: Turn) -> Card:
    return gm_commands.awaited(access, turn)


def _roll(command: Command, access: Access, turn: Turn) -> Card:
    return gm_commands.roll(access, turn, command.options, by=command.user)


class Handler(NamedTuple):
    work: Callable[[Command, Access, Turn], Card]
    costly: str | None = None
    """The further rate limit that it counts against, which is that of the API's route for the same thing."""


HANDLERS = {
    "status": Handler(_status, "suggestions"),
    "report": Handler(_report),
    "orders": Handler(_orders, "checks"),
    "ready": Handler(_ready),
    "action": Handler(_action, "checks"),
    "awaited": Handler(_awaited),
    "roll": Handler(_roll),
}
