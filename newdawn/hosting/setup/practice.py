"""Practice: a user's private game against the computer."""

from itertools import chain, count
from typing import Annotated, Literal

from django.http import Http404
from pydantic import Field, StrictBool

from newdawn.accounts.models import User
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, Difficulty
from newdawn.core.schema import Count, Name, Schema
from newdawn.engine.scenario.shipped import SHIPPED
from newdawn.games.access import Access
from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Turn
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.saved_scenarios import find_scenario
from newdawn.hosting.setup.starting import start_solo

MAX_FACTIONS = 12
USUAL_NAME = "Practice game"

Opponent = Literal["builder", "conqueror", "scientist", "trader", "random", "idle"]


class Practice(Schema):
    name: Name = USUAL_NAME
    """The default is given a number if you have a game of that name."""
    nation: Name | None = None
    """The name of your nation. With none, it has a made-up name, or the scenario's."""
    factions: Annotated[int, Field(strict=True, ge=2, le=MAX_FACTIONS)] = 6
    """Counting yours."""
    seed: Count | None = None
    """It fixes the map, and not the dice."""
    opponents: Annotated[tuple[Opponent, ...], Field(max_length=MAX_FACTIONS)] = ()
    """Dealt round the other seats. With none, they are a mix."""
    difficulty: Difficulty = DEFAULT_DIFFICULTY
    """How well they play. No level gets a bonus."""
    bot: StrictBool = False
    """Mark your seat as a bot's."""
    scenario: Name | None = None
    """The name of a shipped scenario, or the id of one of your own. Its seats are the default."""
    lessons: StrictBool = False
    """Add a plot that teaches design, a flaw and a battle in the first year. Not for your own scenarios."""


def open_sandbox(user: User, practice: Practice) -> Game:
    if practice.lessons and practice.scenario not in (None, *SHIPPED):
        raise RefusedError("The lessons fit only a generated map, or a scenario that comes with the game.")
    choices = Choices.model_validate(practice.model_dump(include={"factions", "seed"}, exclude_none=True))
    name = _numbered(user) if practice.name == USUAL_NAME else practice.name
    seats = practice.factions if "factions" in practice.model_fields_set else None
    scenario = find_scenario(user, practice.scenario, seats) if practice.scenario else None
    if scenario and len(scenario.majors) > MAX_FACTIONS:
        raise RefusedError(f"A practice game has at most {MAX_FACTIONS} seats, and this scenario has more.")
    return start_solo(
        user,
        choices,
        name=name,
        nation=practice.nation,
        bot=practice.bot,
        strategies=practice.opponents,
        difficulty=practice.difficulty,
        scenario=scenario,
        lessons=practice.lessons,
    )


def step_back(access: Access, turn: Turn) -> Turn:
    """Roll a practice game back to the start of `turn`, keeping its orders but drawing new dice.

    A seat's token is enough.
    """
    require_sandbox(access)
    return roll_back(turn, "You stepped back.", reopen=True)


def discard_sandbox(access: Access) -> None:
    require_sandbox(access)
    with locked_game(access.game.pk) as game:
        game.delete()


def require_sandbox(access: Access) -> None:
    if not access.game.sandbox:
        raise Http404("This is not a practice game.")


def _numbered(user: User) -> str:
    taken = set(user.games_created.values_list("name", flat=True))
    names = chain([USUAL_NAME], (f"{USUAL_NAME} {number}" for number in count(2)))
    return next(name for name in names if name not in taken)
