"""The one check that orders go through, whether they came as a form, as text or as JSON."""

from dataclasses import dataclass

from msgspec.structs import replace

from newdawn.atlas.orders import with_labels
from newdawn.atlas.places import PlaceIndex
from newdawn.core.orders import Order, Problem
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.forecast import Forecast, forecast_from, rehearse
from newdawn.engine.orders.naming import titled_problems
from newdawn.engine.orders.parsing import ParsedOrders
from newdawn.engine.schema import Ruleset


@dataclass(frozen=True)
class Checked:
    orders: list[Order]
    """All the orders that could be read, with or without errors. Places are given by their labels."""
    problems: list[Problem]
    forecast: Forecast
    """The forecast of the month, without the orders that have errors."""

    @property
    def ok(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)


def check(parsed: ParsedOrders, briefing: Briefing, rules: Ruleset) -> Checked:
    """Checks orders by playing the month through, so that each is judged after those before it."""
    faction, index = briefing.nation.id, PlaceIndex(briefing.places)
    orders = [with_labels(order, index) for order in parsed.orders]
    outcome = rehearse(briefing, orders, rules)
    found = [
        replace(problem, line=parsed.lines[problem.line - 1])
        for problem in titled_problems(outcome.problems[faction], orders, briefing)
    ]
    problems = sorted([*parsed.problems, *found], key=lambda problem: problem.line)
    return Checked(orders, problems, forecast_from(outcome, faction, rules))
