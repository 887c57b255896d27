"""What only a GM may see."""

from msgspec import Struct

from newdawn.core import storage
from newdawn.core.dice import Roll
from newdawn.core.events import Event
from newdawn.engine.world import World
from newdawn.games.models import Revision, Turn
from newdawn.hosting import revisions
from newdawn.hosting.errors import TurnStateError


class SecretLog(Struct):
    """Every roll of a month with its target, and the events that no player is told of."""

    rolls: list[Roll]
    events: list[Event]


def world_before(turn: Turn) -> World:
    return revisions.world_of(turn.start_id)


def world_after(turn: Turn) -> World:
    if turn.result_id is None:
        raise TurnStateError(turn, "it has no result")
    return revisions.world_of(turn.result_id)


def secret_log(turn: Turn) -> SecretLog:
    """Empty until the turn has a result, held or published."""
    if turn.result_id is None:
        return SecretLog([], [])
    events = Revision.objects.values_list("events", flat=True).get(pk=turn.result_id)
    return SecretLog(revisions.rolls_of(turn.result_id), storage.unpack(events, list[Event]))
