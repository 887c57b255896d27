"""The quickest way across a faction's own chart."""

from heapq import heappop, heappush
from typing import NamedTuple

from newdawn.atlas.hexes import distance, neighbours
from newdawn.atlas.state import Hex
from newdawn.factions.rules.desk import notes_of
from newdawn.military.rules.schema import MilitaryRules, Mobility
from newdawn.military.rules.state import MilitaryNation, MilitaryView
from newdawn.military.rules.terrain import entry_cost

_FAR = 1 << 29


class Path(NamedTuple):
    hexes: tuple[str, ...]
    """From the first step to the destination."""
    cost: int


def step_cost(place: Hex, nation: MilitaryNation, mobility: Mobility, rules: MilitaryRules) -> int | None:
    return entry_cost(place, mobility, rules) if nation.may_enter(place.owner) else None


def find_path(
    start: str, goal: str, mobility: Mobility, view: MilitaryView, rules: MilitaryRules
) -> Path | None:
    notes = notes_of(view)
    if id(mobility) not in notes:
        notes[id(mobility)] = _Navigator(mobility, view, rules)
    navigator: _Navigator = notes[id(mobility)]
    if (start, goal) not in navigator.paths:
        navigator.paths[start, goal] = navigator.search(start, goal)
    return navigator.paths[start, goal]


class _Navigator(dict[str, int | None]):
    """The cost of entering each hex. One that is uncharted is taken to be middling ground."""

    def __init__(self, mobility: Mobility, view: MilitaryView, rules: MilitaryRules) -> None:
        self.mobility, self.nation, self.extent, self.rules = mobility, view.nation, view.extent, rules
        costs = sorted(mobility.costs.values())
        self.guess, self.least = costs[len(costs) // 2], min(costs[0], mobility.road or costs[0])
        self.paths: dict[tuple[str, str], Path | None] = {}

    def __missing__(self, label: str) -> int | None:
        if seen := self.nation.chart.get(label):
            self[label] = step_cost(seen, self.nation, self.mobility, self.rules)
        else:
            self[label] = self.guess if label in self.extent else None
        return self[label]

    def search(self, start: str, goal: str) -> Path | None:
        if goal == start:
            return Path((), 0)
        if (last := self[goal]) is None:
            return None
        # Any longer way would have to pay for the goal's hex too.
        if goal in neighbours(start):
            return Path((goal,), last)
        least, longest = self.least, self.rules.logistics.longest_route
        spent, came_from = {start: 0}, {start: start}
        frontier = [(0, 0, start)]
        while frontier:
            _, so_far, here = heappop(frontier)
            if so_far > spent[here] or distance(start, here) >= longest:
                continue
            near = neighbours(here)
            # Every way ends by paying for the goal, so the first to come beside it is the best.
            if goal in near:
                return Path((*_walk_back(came_from, start, here), goal), so_far + last)
            for label in near:
                if (cost := self[label]) is not None and so_far + cost < spent.get(label, _FAR):
                    spent[label], came_from[label] = so_far + cost, here
                    heappush(frontier, (so_far + cost + least * distance(label, goal), so_far + cost, label))
        return None


def _walk_back(came_from: dict[str, str], start: str, goal: str) -> tuple[str, ...]:
    hexes = []
    while goal != start:
        hexes.append(goal)
        goal = came_from[goal]
    return tuple(reversed(hexes))
