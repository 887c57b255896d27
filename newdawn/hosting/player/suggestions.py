"""Offering the computer's suggestions to a player, and adding those that are taken to the saved orders."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from newdawn.accounts.models import User
from newdawn.autoplay.suggestions import Adviser, Suggestion, orders_of, with_needs
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.orders.naming import titled
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.games.models import Seat, Turn
from newdawn.hosting.errors import RefusedError, require_state
from newdawn.hosting.player.orders import saved_orders, submit_orders, version_of
from newdawn.hosting.store.briefings import briefing_for, rules_for


class Skipped(Struct):
    id: str
    reason: str
    """The suggestion's own, which says what it was."""
    refusal: str | None
    """Why it would be refused. It is null if it is saved already, or a saved order decides the matter."""


class Taken(Struct):
    added: list[Suggestion]
    """With those that they need."""
    skipped: list[Skipped]
    orders: list[Order]
    """The whole list, as it is now saved."""


def suggestions_for(turn: Turn, seat: Seat, strategy: str) -> list[Suggestion]:
    offered = _adviser(turn, seat, saved_orders(turn, seat), strategy).suggestions()
    return _with_names(offered, briefing_for(turn, seat))


def take_suggestions(turn: Turn, seat: Seat, strategy: str, ids: Collection[str], *, by: User) -> Taken:
    """Adds these suggestions, and those that they need, to the saved orders.

    They are worked out again from what is saved now, so a repeated or stale request replaces nothing.
    """
    require_state(turn, Turn.State.OPEN, otherwise="it takes no more orders")
    saved = saved_orders(turn, seat)
    adviser, briefing = _adviser(turn, seat, saved, strategy), briefing_for(turn, seat)
    if not adviser.planned.keys() >= set(ids):
        raise RefusedError("The suggestions have changed, so nothing was added. Look at them again.")
    offered = _with_names(adviser.suggestions(), briefing)
    wanted = with_needs(ids, offered)
    chosen = {each.id: each for each in offered if each.id in wanted}
    if grave := next((each for each in chosen.values() if each.caution and each.id not in ids), None):
        raise RefusedError(
            f"Nothing was added. What you chose needs this too: {grave.reason} {grave.caution}"
        )
    added, orders = adviser.legal(list(chosen.values())), saved
    skipped = [
        Skipped(
            key,
            titled(advice.reason, advice.orders, briefing),
            adviser.refusal(chosen[key], added) if key in chosen else None,
        )
        for key, advice in adviser.planned.items()
        if key in ids and chosen.get(key) not in added
    ]
    if added:
        parsed = ParsedOrders.of([*saved, *orders_of(added)])
        orders = submit_orders(turn, seat, parsed, if_match={version_of(saved)}, by=by).orders
    return Taken(added, skipped, orders)


def _with_names(offered: list[Suggestion], briefing: Briefing) -> list[Suggestion]:
    return [replace(each, reason=titled(each.reason, each.orders, briefing)) for each in offered]


def _adviser(turn: Turn, seat: Seat, saved: list[Order], strategy: str) -> Adviser:
    return Adviser(briefing_for(turn, seat), saved, rules_for(turn, seat), strategy)
