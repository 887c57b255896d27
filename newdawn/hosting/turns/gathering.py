"""Collects the orders that a turn is resolved with."""

from django.db.models import Q

from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY
from newdawn.autoplay.players import computer_orders
from newdawn.core.orders import Order
from newdawn.engine.known_rules import known_rules
from newdawn.engine.orders.registry import load_orders
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.games.access import seats_in_play
from newdawn.games.models import Seat, Turn
from newdawn.hosting.store.briefings import briefing_for
from newdawn.hosting.turns.computers import stand_in


def gather_orders(turn: Turn, rules: Ruleset) -> tuple[dict[str, list[Order]], list[Seat]]:
    """Returns every faction's orders, and the seats whose orders the computer has just written."""
    sent = turn.sheets.values_list("seat__faction", "orders")
    orders = {faction: load_orders(data) for faction, data in sent if data is not None}
    unplayed = list(
        seats_in_play(turn.game)
        .filter(Q(user=None) | Q(away=Seat.Away.CARETAKER), fallen=False)
        .exclude(faction__in=list(orders))
    )
    for seat in unplayed:
        briefing = briefing_for(turn, seat)
        known = known_rules(rules, briefing.nation)
        strategy = seat.computer or stand_in(briefing)
        orders[seat.faction] = computer_orders(briefing, known, strategy, seat.level or DEFAULT_DIFFICULTY)
    return orders, unplayed
