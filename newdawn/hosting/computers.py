import logging

from newdawn.autoplay.players import PLAYERS
from newdawn.core.orders import Order
from newdawn.engine.checking import check
from newdawn.engine.reading import Draft
from newdawn.engine.ruleset import Ruleset
from newdawn.games.models import Seat, Turn
from newdawn.hosting.briefings import briefing_for

logger = logging.getLogger(__name__)


def computer_orders(turn: Turn, seat: Seat, rules: Ruleset) -> list[Order]:
    """The computer gets a player's briefing and a player's check: a list with an error is refused whole."""
    briefing = briefing_for(turn, seat)
    checked = check(Draft.of(PLAYERS[seat.computer](briefing, rules)), briefing, rules)
    if not checked.ok:
        logger.warning("The %s player's orders in turn %s were refused.", seat.computer, turn.pk)
        return []
    return checked.orders
