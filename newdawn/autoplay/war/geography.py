"""Questions about the map that do not depend on who is fighting: what is near, and what is over water."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush

from newdawn.atlas.hexes import neighbours
from newdawn.atlas.old_world import Ground, OldMap
from newdawn.autoplay.advisers.situation import Situation
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.movement.pathfinding import Navigator

# No search looks at more hexes than this, so thinking takes no longer on a large map.
_MOST_HEXES = 300


def nearest_first(navigator: Navigator, starts: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Yields the hexes that a design can reach, each with the Speed that it costs to get there."""
    frontier = [(0, label) for label in starts]
    heapify(frontier)
    seen = {label for _, label in frontier}
    for _ in range(_MOST_HEXES):
        if not frontier:
            return
        spent, here = heappop(frontier)
        yield here, spent
        # A hex costs the same from every side, so the first way to it is the best.
        for label in neighbours(here):
            if label not in seen:
                seen.add(label)
                if (cost := navigator[label]) is not None:
                    heappush(frontier, (spent + cost, label))


def spread(region: Collection[str], steps: int, admits: Callable[[str], bool]) -> dict[str, int]:
    """Returns the hexes within some steps of a region, through those admitted, with their distances."""
    found, edge = dict.fromkeys(region, 0), list(region)
    for step in range(1, steps + 1):
        near = dict.fromkeys(label for here in edge for label in neighbours(here) if label not in found)
        edge = list(filter(admits, near))
        if not edge:
            break
        found |= dict.fromkeys(edge, step)
    return found


def landmasses(now: Situation) -> Mapping[str, str]:
    """Returns, for each land hex that it knows of, one hex that stands for the whole island or continent."""
    if now.old_map.columns:
        return _old_landmasses(now.old_map.grounds, tuple(now.old_map.columns.items()), now.rules)
    terrain = now.rules.terrain
    return _joined_up([label for label, seen in now.nation.chart.items() if not terrain[seen.terrain].water])


@lru_cache(maxsize=4)
def _old_landmasses(
    grounds: tuple[Ground, ...], columns: tuple[tuple[str, tuple[int, ...]], ...], rules: Ruleset
) -> Mapping[str, str]:
    dry = {key for key, terrain in rules.terrain.items() if not terrain.water}
    return _joined_up(
        [label for label, each in OldMap(grounds, dict(columns)).items() if each.terrain in dry]
    )


def _joined_up(land: list[str]) -> dict[str, str]:
    left, masses = set(land), {}
    for first in sorted(land):
        edge = [first] if first in left else []
        left.discard(first)
        for here in edge:
            masses[here] = first
            edge += (found := [label for label in neighbours(here) if label in left])
            left.difference_update(found)
    return masses
