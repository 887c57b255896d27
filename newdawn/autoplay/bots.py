"""A strategy by name: one of the computer's own, or a bot given as `module:function`."""

import logging
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, DIFFICULTIES, Difficulty
from newdawn.autoplay.players import PLAYERS, Player, computer_orders
from newdawn.autoplay.submissions import as_json, items_of, keep_sound
from newdawn.core.orders import Order, unknown
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset

Bot = Callable[[Any], Any]
"""It takes a briefing as JSON, and returns its orders."""

logger = logging.getLogger(__name__)


def player_for(strategy: str, difficulty: Difficulty = DEFAULT_DIFFICULTY) -> Player:
    """Returns the player of that name. A level in it, as in `builder@hard`, outranks `difficulty`."""
    name, at, level = strategy.partition("@")
    if name in PLAYERS:
        chosen = next((each for each in DIFFICULTIES if each == level), None) if at else difficulty
        if chosen is None:
            raise ValueError(f"{strategy} names no level. Use {', '.join(DIFFICULTIES)}.")
        return partial(computer_orders, strategy=name, difficulty=chosen)
    if at and ":" in name:
        raise ValueError(f"{strategy} is a bot, and only the computer's own strategies have levels.")
    module, _, function = strategy.partition(":")
    if not module or not function or module.startswith("."):
        raise ValueError(
            f"{unknown('strategy', name, PLAYERS).message} Use {', '.join(PLAYERS)} or module:function."
        )
    try:
        return bot_player(getattr(import_module(module), function), strategy)
    except (ImportError, AttributeError) as fault:
        raise ValueError(f"The bot {strategy} could not be loaded: {fault}.") from fault


def bot_player(play: Bot, name: str) -> Player:
    return partial(_seat, name, play)


def _seat(name: str, play: Bot, briefing: Briefing, rules: Ruleset) -> list[Order]:
    """Does what the client's runner and the server do between them, so a bot cannot tell which has it."""
    if briefing.factions[briefing.nation.id].fallen:
        return []
    where = f"The bot {name}, {briefing.date}"
    try:
        # What JSON cannot hold is the fault of the bot, and is reported as one.
        items = items_of(play(as_json(briefing)))
    except Exception as fault:
        raise ValueError(f"{where}, failed.\n{traceback.format_exc()}") from fault
    try:
        orders, problems = keep_sound(items, briefing, rules)
    except ValueError as fault:
        raise ValueError(f"{where}: {fault}") from fault
    errors = {each.line: each.message for each in problems if each.severity == "error"}
    for line, message in errors.items():
        logger.warning("%s: dropped %s: %s", where, items[line - 1], message)
    return orders
