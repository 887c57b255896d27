"""Who plays a faction that has neither a player nor a strategy of its own."""

from newdawn.autoplay.players import STAND_INS
from newdawn.engine.briefing.briefing import Briefing


def stand_in(briefing: Briefing) -> str:
    """Return the strategy for a faction that has no player."""
    return STAND_INS[briefing.factions[briefing.nation.id].role]
