"""Which seats the computer plays, with which strategy and at which level."""

from collections.abc import Mapping
from typing import Literal

from newdawn.accounts.models import User
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.autoplay.players import TEMPERAMENTS
from newdawn.core.schema import Schema
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.seats.seating import vacate


class ComputerChoice(Schema):
    strategy: Literal["builder", "conqueror", "scientist", "trader", "caretaker", "random", "idle"] | None
    """Null frees the seat for a player."""
    difficulty: Difficulty = DEFAULT_DIFFICULTY
    """How well it plays. No level gets a bonus."""


def choose_computers(game: Game, choices: Mapping[str, ComputerChoice], *, by: User) -> None:
    """Sets who plays these seats, by faction. It refuses them all if a player holds any."""
    with locked_game(game.pk) as game:
        for seat in Seat.every.filter(game=game, faction__in=choices):
            choice = choices[seat.faction]
            if seat.user_id:
                raise RefusedError(f"{seat.user} plays {seat.name}. Remove the player first.")
            if seat.computer != (choice.strategy or "") or seat.level not in (None, choice.difficulty):
                vacate(seat, by=by, computer=choice.strategy or "", difficulty=choice.difficulty)


def personality_of(strategy: str | None) -> str | None:
    """Returns what players are told of how a strategy behaves."""
    habits = TEMPERAMENTS.get(strategy or "")
    return habits.personality.summary if habits and habits.personality else None
