"""What a player should look at before the deadline, and what the computer would order in their place."""

from collections.abc import Sequence

from newdawn.core.orders import Order
from newdawn.engine.briefing import Briefing
from newdawn.engine.checking import check
from newdawn.engine.concerns import Concern, concerns
from newdawn.engine.forecast import Forecast
from newdawn.engine.reading import Draft
from newdawn.engine.ruleset import Ruleset
from newdawn.hosting.computers import suggest_orders
from newdawn.hosting.orders import overruled


def needs(
    briefing: Briefing, saved: Sequence[Order], ahead: Sequence[Forecast], unread: int, rules: Ruleset
) -> list[Concern]:
    """The gravest first. `ahead` is from `look_ahead`."""
    found = concerns(briefing, saved, ahead, rules)
    if unread:
        text = "A message is unread." if unread == 1 else f"{unread} messages are unread."
        found.append(Concern("unread", "attention", text, "messages"))
    return sorted(found, key=lambda concern: concern.rank)


def suggestions(briefing: Briefing, saved: Sequence[Order], rules: Ruleset, strategy: str) -> list[Order]:
    """Those that can be added to the saved list: none repeats or overrules what the player has decided."""
    offered = [
        order
        for order in suggest_orders(briefing, rules, strategy)
        if order not in saved and not overruled(saved, [order], briefing)
    ]
    problems = check(Draft.of([*saved, *offered]), briefing, rules).problems if saved else []
    refused = {problem.line for problem in problems if problem.severity == "error"}
    return [order for line, order in enumerate(offered, len(saved) + 1) if line not in refused]
