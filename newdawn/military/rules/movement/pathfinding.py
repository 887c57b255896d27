"""The quickest way across a faction's own chart."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from newdawn.atlas.hexes import distance, neighbours
from newdawn.atlas.state import Hex
from newdawn.core.totals import ceil_div
from newdawn.factions.rules.context import notes_of
from newdawn.military.rules.schema import MilitaryRules, Mobility
from newdawn.military.rules.state import Batch, MilitaryNation, MilitaryView
from newdawn.military.rules.terrain import entry_cost, fuel_range, mobility_of
from newdawn.research.rules.catalogue import catalogue_of
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat

_FAR = 1 << 29
_MONTH = 1000


class Path(NamedTuple):
    hexes: tuple[str, ...]
    """From the first step to the destination."""
    months: int


def step_cost(place: Hex, nation: MilitaryNation, mobility: Mobility, rules: MilitaryRules) -> int | None:
    return entry_cost(place, mobility, rules) if nation.may_enter(place.owner) else None


def navigator_for(batch: Batch, view: MilitaryView, rules: MilitaryRules) -> "Navigator":
    """The Navigator for a batch's design. Designs that move alike share one."""
    notes, specs = notes_of(view), catalogue_of(view, rules)[batch.design]
    navigator: Navigator | None = notes.get(specs.gait)
    if navigator is None:
        navigator = notes[specs.gait] = Navigator(specs, view, rules)
    return navigator


def shared_by(batches: Iterable[Batch], view: MilitaryView, rules: MilitaryRules) -> "Pathfinder":
    """The Pathfinder for batches that march side by side."""
    navigators = [
        navigator_for(each, view, rules) for each in {each.design: each for each in batches}.values()
    ]
    key = _Slowest, frozenset(map(id, navigators))
    shared: Pathfinder = notes_of(view).setdefault(key, _Slowest(navigators, rules))
    return shared


def hexes_searched(view: MilitaryView) -> int:
    """How many hexes all of a faction's navigators have searched in this step of the month."""
    return sum(each.searched for each in notes_of(view).values() if isinstance(each, Pathfinder))


class Pathfinder(dict[str, int | None]):
    """What it costs to enter each hex, or None where it is closed, and the cheapest ways across them."""

    def __init__(self, speed: int, least: int, rules: MilitaryRules) -> None:
        self.speed, self.least, self.rules = speed, least, rules
        self.searched = 0
        """How many hexes it has tried, over all its searches."""
        self._paths: dict[tuple[str, str], Path | None] = {}

    def path_by(self, start: str, stops: Sequence[str]) -> Path | None:
        """Returns the quickest way through each of these hexes in turn."""
        if len(stops) == 1:
            return self.path(start, stops[0])
        hexes: tuple[str, ...] = ()
        for here, there in pairwise((start, *stops)):
            if (leg := self.path(here, there)) is None:
                return None
            hexes += leg.hexes
        return Path(hexes, ceil_div(sum(self[label] or 0 for label in hexes), self.speed))

    def path(self, start: str, goal: str) -> Path | None:
        if (start, goal) not in self._paths:
            self._paths[start, goal] = self._search(start, goal)
        return self._paths[start, goal]

    def _search(self, start: str, goal: str) -> Path | None:
        if goal == start:
            return Path((), 0)
        if (last := self[goal]) is None:
            return None
        # Any longer way would have to pay for the goal's hex too.
        if goal in neighbours(start):
            return Path((goal,), ceil_div(last, self.speed))
        least, longest = self.least, self.rules.logistics.longest_route
        if distance(start, goal) > longest:
            return None
        spent, came_from = {start: 0}, {start: start}
        frontier = [(0, 0, start)]
        while frontier:
            _, so_far, here = heappop(frontier)
            # A way that has cost less than this cannot have gone too far.
            if so_far > spent[here] or (so_far >= least * longest and distance(start, here) >= longest):
                continue
            near = neighbours(here)
            self.searched += 1
            # Every way ends by paying for the goal, so the first to come beside it is the best.
            if goal in near:
                return Path((*_walk_back(came_from, start, here), goal), ceil_div(so_far + last, self.speed))
            for label in near:
                if (cost := self[label]) is not None and so_far + cost < spent.get(label, _FAR):
                    spent[label], came_from[label] = so_far + cost, here
                    heappush(frontier, (so_far + cost + least * distance(label, goal), so_far + cost, label))
        return None


class Navigator(Pathfinder):
    """What it costs one design to enter each hex. One on no map is taken to be middling ground."""

    def __init__(self, specs: Specs, view: MilitaryView, rules: MilitaryRules) -> None:
        self.nation, self.extent = view.nation, view.extent
        self._old_map = view.old_map
        self.mobility = mobility = mobility_of(specs, rules)
        costs = sorted(mobility.costs.values())
        self.guess, self.reach = costs[len(costs) // 2], fuel_range(specs, rules)
        super().__init__(max(1, specs[DesignStat.SPEED]), min(costs[0], mobility.road or costs[0]), rules)

    def __missing__(self, label: str) -> int | None:
        if known := self.known(label):
            self[label] = step_cost(known, self.nation, self.mobility, self.rules)
        else:
            self[label] = self.guess if label in self.extent else None
        return self[label]

    def known(self, label: str) -> Hex | None:
        """The hex as the faction last saw it, or else as the old map shows it."""
        if seen := self.nation.chart.get(label):
            return seen
        ground = self._old_map.get(label)
        return ground.as_hex() if ground and label in self.extent else None


class _Slowest(Pathfinder):
    """The time that each hex takes the slowest there of several designs, in thousandths of a month."""

    def __init__(self, navigators: Sequence[Navigator], rules: MilitaryRules) -> None:
        super().__init__(_MONTH, max(each.least * _MONTH // each.speed for each in navigators), rules)
        self._navigators = navigators

    def __missing__(self, label: str) -> int | None:
        times = [ceil_div(cost * _MONTH, each.speed) for each in self._navigators if (cost := each[label])]
        self[label] = max(times) if len(times) == len(self._navigators) else None
        return self[label]


def _walk_back(came_from: dict[str, str], start: str, goal: str) -> tuple[str, ...]:
    hexes = []
    while goal != start:
        hexes.append(goal)
        goal = came_from[goal]
    return tuple(reversed(hexes))
