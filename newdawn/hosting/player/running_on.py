"""Running a solo game on, month after month, until something needs its player.

Each month is an ordinary turn. The one that is being played records the run, and the transaction that
publishes it closes the next. So a run survives a lost worker, and a rollback ends it.
"""

from typing import Annotated

import msgspec
from msgspec import Struct
from pydantic import Field

from newdawn.core.schema import Schema
from newdawn.games.locking import locked, locked_game
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.errors import RefusedError, require_state
from newdawn.hosting.player.stops import Stop
from newdawn.hosting.turns.lifecycle import begin_attempt

MAX_MONTHS = 12


class RunOn(Schema):
    months: Annotated[int, Field(strict=True, ge=1, le=MAX_MONTHS)] = MAX_MONTHS
    """The most that are played, counting this one."""


class Run(Struct):
    """Months that are played one after another. With no `stops`, one that is over reached its last month."""

    faction: str
    first: int
    last: int
    """The last month that it may play."""
    stops: list[Stop] = []
    running: bool = True


def run_of(turn: Turn) -> Run | None:
    """Return the run that is playing this turn, or that has stopped as it opened."""
    run = _recorded(turn)
    return None if run and run.running and turn.state != Turn.State.RESOLVING else run


def _recorded(turn: Turn) -> Run | None:
    return msgspec.convert(turn.run, Run | None)


def run_on(turn: Turn, seat: Seat, asked: RunOn) -> Turn:
    """Close the turn with its saved orders. The months after it have none but the standing settings."""
    with locked(turn) as turn:
        require_state(turn, Turn.State.OPEN, otherwise="it cannot be run on")
        if why := hindrance(turn.game, seat):
            raise RefusedError(why)
        _play(turn, seat, Run(seat.faction, turn.number, turn.number + asked.months - 1))
    return turn


def hindrance(game: Game, seat: Seat) -> str | None:
    """Return why the game cannot run on for this seat, if it cannot."""
    if not game.sandbox:
        return "Only a solo game can run on."
    if game.paused or game.review:
        return "A game that is paused, or whose results are held for review, cannot run on."
    if list(game.seats.awaited()) != [seat]:
        return "A game can run on only for its one player."
    return None


def stop_running(game: Game) -> None:
    """Make the month that is being played the last of its run. With no run, it does nothing."""
    with locked_game(game.pk) as game:
        turn = game.current_turn()
        if (run := run_of(turn)) and run.running:
            _record(turn, msgspec.structs.replace(run, last=turn.number))


def carry_on(played: Turn, following: Turn, stops: list[Stop]) -> None:
    """Close the turn that has just opened, or end the run there. Hold the lock."""
    if (run := _recorded(played)) is None or not run.running:
        return
    seat = played.game.seats.get(faction=run.faction)
    is_due = following.state == Turn.State.OPEN and following.number <= run.last and not stops
    # Orders that come back after a rollback are the player's to look over.
    has_orders = following.sheets.filter(seat=seat).exclude(orders=None).exists()
    if is_due and not has_orders and not hindrance(played.game, seat):
        _play(following, seat, run)
    else:
        _record(following, msgspec.structs.replace(run, stops=stops, running=False))


def _play(turn: Turn, seat: Seat, run: Run) -> None:
    # With a sheet, the month is not one that the player missed.
    turn.sheets.update_or_create(seat=seat, defaults={"ready": True})
    _record(turn, run)
    begin_attempt(turn)


def _record(turn: Turn, run: Run) -> None:
    turn.run = msgspec.to_builtins(run)
    turn.save(update_fields=["run"])
