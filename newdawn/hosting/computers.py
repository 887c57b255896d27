from newdawn.autoplay.players import PLAYERS
from newdawn.core.orders import Order
from newdawn.engine.checking import check
from newdawn.engine.reading import Draft
from newdawn.engine.ruleset import Ruleset
from newdawn.games.models import Seat, Turn
from newdawn.hosting.briefings import briefing_for


def computer_orders(turn: Turn, seat: Seat, rules: Ruleset) -> list[Order]:
    """The computer gets a player's briefing and a player's check, and loses the orders that have errors."""
    briefing = briefing_for(turn, seat)
    checked = check(Draft.of(PLAYERS[seat.computer](briefing, rules)), briefing, rules)
    refused = {problem.line for problem in checked.problems if problem.severity == "error"}
    return [order for line, order in enumerate(checked.orders, 1) if line not in refused]
