"""The quickest way across a faction's own chart."""

from heapq import heappop, heappush
from typing import NamedTuple

from newdawn.atlas.hexes import distance, neighbours
from newdawn.atlas.state import Hex
from newdawn.military.rules.schema import MilitaryRules, Mobility
from newdawn.military.rules.state import MilitaryNation, MilitaryView
from newdawn.military.rules.terrain import entry_cost


class Path(NamedTuple):
    hexes: tuple[str, ...]
    """From the first step to the destination."""
    cost: int


def step_cost(place: Hex, nation: MilitaryNation, mobility: Mobility, rules: MilitaryRules) -> int | None:
    return entry_cost(place, mobility, rules) if nation.may_enter(place.owner) else None


def find_path(
    start: str, goal: str, mobility: Mobility, view: MilitaryView, rules: MilitaryRules
) -> Path | None:
    """Uncharted hexes are taken to be passable, at the cost of middling ground."""
    nation, costs = view.nation, sorted(mobility.costs.values())
    guess, least = costs[len(costs) // 2], min(costs[0], mobility.road or costs[0])
    chart, known = nation.chart, dict[str, int | None]()

    def cost_of(label: str) -> int | None:
        if label not in known:
            seen = chart.get(label)
            unseen = guess if seen is None and label in view.extent else None
            known[label] = step_cost(seen, nation, mobility, rules) if seen else unseen
        return known[label]

    last = cost_of(goal)
    if goal != start and last is None:
        return None
    # Any longer way would have to pay for the goal's hex too.
    if last is not None and goal in neighbours(start):
        return Path((goal,), last)
    spent, came_from = {start: 0}, {start: start}
    frontier = [(0, 0, start)]
    while frontier:
        _, so_far, here = heappop(frontier)
        if here == goal:
            return Path(_walk_back(came_from, start, goal), so_far)
        if so_far > spent[here] or distance(start, here) >= rules.logistics.longest_route:
            continue
        for label in neighbours(here):
            if (cost := cost_of(label)) is not None and (label not in spent or so_far + cost < spent[label]):
                spent[label], came_from[label] = so_far + cost, here
                heappush(frontier, (so_far + cost + least * distance(label, goal), so_far + cost, label))
    return None


def _walk_back(came_from: dict[str, str], start: str, goal: str) -> tuple[str, ...]:
    hexes = []
    while goal != start:
        hexes.append(goal)
        goal = came_from[goal]
    return tuple(reversed(hexes))
