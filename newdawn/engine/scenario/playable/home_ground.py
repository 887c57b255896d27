"""A start's home hexes and frontier, fitted to the land that is there.

Terrain and features stay as they are. Only deposits and fallout change, unless an island is too small
to hold a nation's first structures.
"""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from newdawn.atlas.hexes import around, distance
from newdawn.atlas.schema import HomeHex
from newdawn.atlas.state import Hex
from newdawn.atlas.walking import shores, within
from newdawn.engine.scenario.document import Start
from newdawn.engine.scenario.playable.working_copy import WorkingCopy
from newdawn.engine.schema import Ruleset

# How far from its capital a home hex may be: on foot, and across water.
_WALK = 6
_CROSSING = 3
# The two rings round a capital on a generated map have this many hexes outside its home.
_FRONTIER_HEXES = 12


def fewest_hexes(rules: Ruleset) -> int:
    """The smallest home on which the opening structures find plots."""
    lists = rules.opening.structures[: len(rules.map.home)]
    for size in range(1, len(rules.map.home)):
        if all(sum(map(len, lists[index::size])) <= rules.structures.plots for index in range(size)):
            return size
    return len(rules.map.home)


def settle(working: WorkingCopy, capital: str, faction: str | None) -> None:
    """Makes or completes the start at a capital. It keeps the home hexes that it has, where it can."""
    before = working.starts.get(capital, Start(capital))
    kept = [
        label
        for label in before.home
        if label in working.land and working.taken.get(label) == capital
        if working.hexes[label].owner in (None, faction)
    ]
    if capital in working.starts:
        working.remove(before)
    home = _home_hexes(working, [capital, *kept], faction)
    if (start := Start(capital, tuple(home[1:]))) != before:
        _take_deposits(working, before)
        start = Start(capital, _in_order_of_plans(working, home[1:]))
    working.put(start, faction)
    # The opening structures go round a small home in the same way, so each mine stands on its reserve.
    for label, plan in zip(cycle(start.hexes), working.rules.map.home):
        working.add_deposits(label, plan.reserves, plan.undiscovered)
    for label in start.hexes:
        working.hexes[label].contamination = {}


def lay_frontier(working: WorkingCopy, start: Start) -> None:
    for sizes in working.rules.map.frontier:
        if not lies_beside(working, start, sizes):
            lay_beside(working, start, sizes)


def lay_beside(working: WorkingCopy, start: Start, sizes: Mapping[str, int]) -> None:
    """Puts deposits on one hex beside a home, or inside one that has no land beside it."""
    sites = frontier(working, start) or list(start.hexes)
    held = [working.hexes[label].reserves for label in sites]
    _, _, index = min((bool(sizes.keys() & each), len(each), at) for at, each in enumerate(held))
    working.add_deposits(sites[index], sizes, {})
    working.hexes[sites[index]].contamination = {}


def lies_beside(working: WorkingCopy, start: Start, sizes: Mapping[str, int]) -> bool:
    """Returns whether a home has deposits of just these sizes where `lay_beside` might have put them."""
    held = (working.hexes[label].reserves for label in frontier(working, start) or start.hexes)
    return any(all(key in each and each[key].size == sizes[key] for key in sizes) for each in held)


def frontier(working: WorkingCopy, start: Start) -> list[str]:
    """The land nearest to a home that is in no other home."""
    camps = working.start_of(working.scavengers)
    open_ground = (None, camps.hex if camps else None)
    near = (
        label for label in within(start.hexes, working.land, 2) if working.taken.get(label) in open_ground
    )
    return list(islice(near, _FRONTIER_HEXES))


def vacate(working: WorkingCopy, start: Start) -> list[str]:
    """Removes a start with the deposits that it was given, and returns the hexes that they were on."""
    border, atlas = frontier(working, start), working.rules.map
    for label in border or start.hexes:
        for sizes in (*atlas.frontier, *(province.rich for province in atlas.provinces)):
            working.remove_deposits(label, sizes, {})
    _take_deposits(working, start)
    working.remove(start)
    return [*start.hexes, *border]


def _take_deposits(working: WorkingCopy, start: Start) -> None:
    for label, plan in zip(cycle(start.hexes), working.rules.map.home):
        if working.taken.get(label, start.hex) == start.hex:
            working.remove_deposits(label, plan.reserves, plan.undiscovered)


def _home_hexes(working: WorkingCopy, home: list[str], faction: str | None) -> list[str]:
    capital, wanted, fewest = home[0], len(working.rules.map.home), fewest_hexes(working.rules)
    if len(home) >= wanted:
        return home
    free = {label for label in around(capital, _WALK) if working.is_free(label, faction)}
    near = [
        label for label in around(capital, _CROSSING) if label in working.land and label not in working.taken
    ]
    home = list(dict.fromkeys([*home, *within([capital], free), *filter(free.__contains__, near)]))[:wanted]
    for label in near:
        if len(home) < fewest and label not in home:
            working.hexes[label].owner = None
            home.append(label)
    while len(home) < fewest:
        home.append(_raise_land(working, home))
    return home


def _raise_land(working: WorkingCopy, home: Sequence[str]) -> str:
    """Turns a hex of water beside the home into land. It joins no two shores, so every strait stays open."""
    beside = sorted(within(home, working.hexes, 1), key=lambda label: distance(home[0], label))
    for label in beside:
        if label not in working.land and label not in working.taken and shores(label, working.land) == 1:
            working.hexes[label] = Hex(working.rules.map.home[0].terrain)
            working.land[label] = None
            return label
    raise ValueError(
        f"There is no room for a nation at {working.name_of(home[0])}: "
        f"it needs {fewest_hexes(working.rules)} hexes of land that are in no other start."
    )


def _in_order_of_plans(working: WorkingCopy, labels: Sequence[str]) -> tuple[str, ...]:
    """So that timber is in a forest and ore in the hills, where the home has any."""
    plans = dict(enumerate(working.rules.map.home[1 : len(labels) + 1]))
    pairs = [(index, label) for index in plans for label in labels]
    chosen: dict[int, str] = {}
    for index, label in sorted(pairs, key=lambda pair: -_likeness(plans[pair[0]], working.hexes[pair[1]])):
        if index not in chosen and label not in chosen.values():
            chosen[index] = label
    return tuple(chosen[index] for index in plans)


def _likeness(plan: HomeHex, place: Hex) -> int:
    return 2 * len({*plan.features} & {*place.features}) + (plan.terrain == place.terrain)
