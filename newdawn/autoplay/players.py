"""Computer players. Each sees a Briefing and nothing more."""

from collections.abc import Callable

from newdawn.autoplay.whims import play_at_random
from newdawn.core.orders import Order
from newdawn.engine.briefing import Briefing
from newdawn.engine.ruleset import Ruleset

Player = Callable[[Briefing, Ruleset], list[Order]]


def stay_idle(briefing: Briefing, rules: Ruleset) -> list[Order]:
    return []


PLAYERS: dict[str, Player] = {"idle": stay_idle, "random": play_at_random}
