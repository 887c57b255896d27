"""Computer players. Each sees a Briefing and nothing more."""

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

from newdawn.autoplay.advisers import temperament
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, SKILLS, Difficulty, Skill
from newdawn.autoplay.advisers.planner import advise
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.autoplay.random_player import play_at_random
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.state import Role

Player = Callable[[Briefing, Ruleset], list[Order]]

Strategy = Literal["builder", "conqueror", "scientist", "trader"]

STRATEGIES: tuple[str, ...] = get_args(Strategy)
ADVISER: Strategy = "builder"


TEMPERAMENTS: dict[str, Temperament] = {
    "builder": temperament.BUILDER,
    "conqueror": temperament.CONQUEROR,
    "scientist": temperament.SCIENTIST,
    "trader": temperament.TRADER,
    **temperament.VARIANTS,
    "caretaker": temperament.CARETAKER,
    "minor": temperament.MINOR,
    "rebels": temperament.REBELS,
    "scavengers": temperament.SCAVENGERS,
}

PLAYERS: dict[str, Callable[[Briefing, Ruleset, Skill], list[Order]]] = {
    **{name: partial(advise, habits) for name, habits in TEMPERAMENTS.items()},
    "random": lambda briefing, rules, skill: play_at_random(briefing, rules),
    "idle": lambda briefing, rules, skill: [],
}


def computer_orders(
    briefing: Briefing, rules: Ruleset, strategy: str, difficulty: Difficulty = DEFAULT_DIFFICULTY
) -> list[Order]:
    """Returns the strategy's orders. The month checks each at its step, as it does a person's.

    They are not tried in a forecast first, which would add a fifth to a game's time and refuse very few.
    """
    return PLAYERS[strategy](briefing, rules, SKILLS[difficulty])


def player_with(habits: Temperament, skill: Skill) -> Player:
    """Returns a computer player with habits that no named strategy or level need have."""
    return partial(advise, habits, skill=skill)


# Who plays a faction that nobody else does.
STAND_INS: dict[Role, str] = {
    "major": "caretaker",
    "minor": "minor",
    "rebels": "rebels",
    "scavengers": "scavengers",
}
