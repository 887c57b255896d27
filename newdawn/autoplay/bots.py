"""A strategy by name: one of the computer's own, or a bot given as `module:function`."""

from importlib import import_module

import msgspec

from newdawn.autoplay.players import PLAYERS, Player
from newdawn.core.orders import Order, unknown
from newdawn.core.storage import to_json
from newdawn.engine.briefing import Briefing
from newdawn.engine.reading import read_json, read_text
from newdawn.engine.ruleset import Ruleset


def player_for(strategy: str) -> Player:
    if strategy in PLAYERS:
        return PLAYERS[strategy]
    module, _, function = strategy.partition(":")
    if not module or not function:
        raise ValueError(
            f"{unknown('strategy', strategy, PLAYERS).message} Use {', '.join(PLAYERS)} or module:function."
        )
    try:
        play = getattr(import_module(module), function)
    except (ImportError, AttributeError) as fault:
        raise ValueError(f"The bot {strategy} could not be loaded: {fault}.") from fault

    def bot(briefing: Briefing, rules: Ruleset) -> list[Order]:
        """It gets the API's JSON, and answers with text or with a list of JSON orders."""
        answer = play(msgspec.json.decode(to_json(briefing)))
        draft = read_text(answer) if isinstance(answer, str) else read_json(to_json({"orders": answer}))
        if draft.problems:
            first = draft.problems[0]
            raise ValueError(
                f"The bot {strategy}, month {briefing.month}, order {first.line}: {first.message}"
            )
        return draft.orders

    return bot
