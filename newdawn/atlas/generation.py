"""A new map: one island, with the same home ground for every faction."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import partial
from itertools import count, cycle, islice
from typing import NamedTuple

from newdawn.atlas.drawing import draw_deposits, draw_surface
from newdawn.atlas.hexes import DIRECTIONS, Axial, axial, disc, label_at, length, neighbours, ring
from newdawn.atlas.schema import MIN_SPACING, AtlasRules, HomeHex
from newdawn.atlas.state import Extent, Hex, MapSecrets, Reserve
from newdawn.core.seeded_random import SeededRandom
from newdawn.core.totals import ceil_div

# Up to this many capitals stand in one circle, each on the coast with two neighbours.
MAX_IN_A_CIRCLE = 10

BARREN = frozenset({"desert", "ice"})
"""The features of the standard ruleset on which nobody would choose to start."""

# A capital's home hexes and its frontier reach this far.
_FRONTIER = 2


class NewMap(NamedTuple):
    hexes: dict[str, Hex]
    undiscovered: dict[str, dict[str, int]]
    extent: Extent
    homes: list[list[str]]
    """For each faction, the labels of the ruleset's home hexes, or of the scavengers' camps."""


def generate(
    rules: AtlasRules,
    seed: int,
    factions: Sequence[str],
    minors: Sequence[str] = (),
    scavengers: str | None = None,
) -> NewMap:
    rng = SeededRandom(f"map/{seed}")
    capitals, towns = _sites(len(factions), len(minors), rules.map.spacing)
    coast = max(length(*site) for site in (*capitals, *towns)) + _FRONTIER
    island = _Island(rules, rng, coast)
    camps = _camps(capitals, towns, coast, rules.map.spacing) if scavengers else {}
    for start, end in (*_roads(capitals, towns), *camps.items()):
        island.lay_road(start, end)
    for capital in (*capitals, *towns):
        island.lay_frontier(capital, {})
    homes = [island.settle(*pair) for pair in zip(rng.shuffled(capitals), factions, strict=True)]
    homes += [island.settle(*pair) for pair in zip(towns, minors, strict=True)]
    if scavengers:
        homes.append(list(camps))
        for camp in camps:
            island.lay_out(camp, rules.map.camp, scavengers)

    def label(at: Axial) -> str:
        found = label_at(at[0] + coast + 1, at[1] + (coast + 2) // 2)
        assert found is not None
        return found

    return NewMap(
        {label(at): place for at, place in island.hexes.items()},
        {label(at): hidden for at, hidden in island.undiscovered.items() if hidden},
        Extent(label((0, 0)), coast + 1),
        [[label(at) for at in home] for home in homes],
    )


def make_room(
    rules: AtlasRules,
    hexes: dict[str, Hex],
    secrets: MapSecrets,
    extent: Extent,
    faction: str,
    barred: Set[str],
) -> list[str] | None:
    """Lays out a late joiner's home ground on a map in play, far from the barred hexes.

    Returns the labels of its hexes, or None if there is no room. It may fill in a small lake, but
    leaves every coast as it is.
    """
    (q, r), rng = axial(extent.centre), SeededRandom(f"{secrets.salt}/{faction}")
    labels = {_plus(axial(label), (-q, -r)): label for label in sorted(hexes)}
    taken, seas = {at for at, label in labels.items() if label in barred}, _seas(hexes, rules)
    free = {at: hexes[label] for at, label in labels.items() if at not in taken and label not in seas}
    sites = [at for at in free if all(_plus(at, near) in free for near in ring(1))]
    if not sites:
        return None

    def appeal(at: Axial) -> tuple[bool, int, int]:
        rings = range(rules.map.spacing)
        elbow_room = next(
            (far for far in rings if any(_plus(at, near) in taken for near in ring(far))), len(rings)
        )
        around = (free.get(_plus(at, near)) for near in disc(_FRONTIER))
        land = sum(1 for each in around if each and not (each.owner or rules.terrain[each.terrain].water))
        is_fertile = all(BARREN.isdisjoint(free[_plus(at, near)].features) for near in disc(1))
        return is_fertile, elbow_room, land

    capital = max(rng.shuffled(sites), key=appeal)
    # Beyond the home hexes, only land that nobody holds is changed.
    ground = _Ground(
        rules,
        rng,
        extent.radius + 1,
        {at: each for at, each in free.items() if not each.owner or _apart(at, capital) <= 1},
    )
    ground.lay_frontier(capital, rng.choose(rules.map.provinces).rich if rules.map.provinces else {})
    home = ground.settle(capital, faction)
    for at in home:
        hexes[labels[at]] = ground.hexes[at]
        secrets.undiscovered.pop(labels[at], None)
    secrets.undiscovered |= {labels[at]: hidden for at, hidden in ground.undiscovered.items() if hidden}
    return [labels[at] for at in home]


def _seas(hexes: Mapping[str, Hex], rules: AtlasRules) -> set[str]:
    """The water that reaches the map's edge, or is larger than a faction's home ground."""
    water = {label for label, place in hexes.items() if rules.terrain[place.terrain].water}
    seas: set[str] = set()
    while water:
        body = [water.pop()]
        for label in body:
            joined = water.intersection(neighbours(label))
            water -= joined
            body += joined
        at_edge = any(sum(near in hexes for near in neighbours(label)) < len(DIRECTIONS) for label in body)
        if at_edge or len(body) > len(rules.map.home):
            seas.update(body)
    return seas


def _sites(factions: int, minors: int, spacing: int) -> tuple[list[Axial], list[Axial]]:
    """The capitals, and the minor factions' towns, which lie inside the circle."""
    if factions > MAX_IN_A_CIRCLE:
        lattice = ((q * spacing, r * spacing) for radius in count() for q, r in ring(radius))
        return list(islice(lattice, factions)), list(islice(lattice, minors))
    gap = max(MIN_SPACING, spacing - _FRONTIER)
    inner = max(3, ceil_div(gap * minors, len(DIRECTIONS))) if minors > 1 else 0
    outer = max(3, ceil_div(spacing * factions, len(DIRECTIONS)), inner + gap if minors else 0)
    return _circle(factions, outer), _circle(minors, inner)


def _circle(number: int, radius: int) -> list[Axial]:
    circle = ring(radius)
    return [circle[index * len(circle) // number] for index in range(number)]


def _apart(one: Axial, other: Axial) -> int:
    return length(one[0] - other[0], one[1] - other[1])


def _roads(capitals: list[Axial], towns: list[Axial]) -> Iterator[tuple[Axial, Axial]]:
    """Each site to the one before it, so that all are joined by land."""
    if len(capitals) > MAX_IN_A_CIRCLE:
        yield from zip([*capitals[1:], *towns], [*capitals, *towns], strict=False)
        return
    yield from _round(capitals)
    if towns:
        yield from _round(towns)
        yield from ((each, min(towns, key=partial(_apart, each))) for each in capitals)


def _round(sites: list[Axial]) -> Iterator[tuple[Axial, Axial]]:
    yield from zip(sites[1:], sites, strict=False)
    yield sites[0], sites[-1]


def _camps(capitals: list[Axial], towns: list[Axial], coast: int, spacing: int) -> dict[Axial, Axial]:
    """Each camp with the capital that it troubles: all equally far from their own, and far from others."""
    reach, camps = max(_FRONTIER + 1, spacing // 2 + 1), dict[Axial, Axial]()
    for capital in capitals:
        others = [site for site in (*capitals, *towns) if 0 < _apart(site, capital) <= 2 * spacing]
        spots = [
            at
            for offset in ring(reach)
            if length(*(at := _plus(capital, offset))) < coast and at not in camps
        ]
        room = {at: min((_apart(at, site) for site in others), default=0) for at in spots}
        camps[max(sorted(spots, key=lambda at: length(*at)), key=room.__getitem__)] = capital
    return camps


def _plus(at: Axial, offset: Axial) -> Axial:
    return at[0] + offset[0], at[1] + offset[1]


def _reserves(sizes: dict[str, int]) -> dict[str, Reserve]:
    return {resource: Reserve(size, size) for resource, size in sizes.items()}


class _Ground:
    """Hexes round a centre at (0, 0), with the shore at the distance `coast`."""

    def __init__(self, rules: AtlasRules, rng: SeededRandom, coast: int, hexes: dict[Axial, Hex]) -> None:
        self.rules, self.rng, self.coast, self.hexes = rules, rng, coast, hexes
        self.undiscovered: dict[Axial, dict[str, int]] = {}

    def _drain(self, at: Axial) -> Hex:
        place = self.hexes[at]
        if self.rules.terrain[place.terrain].water:
            place.terrain = self.rules.map.home[0].terrain
        return place

    def lay_road(self, start: Axial, end: Axial) -> None:
        at = start
        while at != end:
            steps = [step for near in DIRECTIONS if length(*(step := _plus(at, near))) < self.coast]
            at = min(steps, key=partial(_apart, end))
            place = self._drain(at)
            place.features = tuple(sorted({*place.features, self.rules.map.road}))

    def lay_frontier(self, capital: Axial, rich: Mapping[str, int]) -> None:
        circle = (_plus(capital, offset) for offset in ring(_FRONTIER))
        border = [at for at in circle if length(*at) < self.coast and at in self.hexes]
        for at in border:
            self.hexes[at].reserves = {}
            self.hexes[at].contamination = {}
        reserves = [*self.rules.map.frontier, *({resource: size} for resource, size in rich.items())]
        for sizes, at in zip(reserves, cycle(self.rng.shuffled(border))):
            self._drain(at).reserves |= _reserves(sizes)

    def settle(self, capital: Axial, faction: str) -> list[Axial]:
        home = [capital, *self.rng.shuffled([_plus(capital, offset) for offset in ring(1)])]
        for at, plan in zip(home, self.rules.map.home, strict=True):
            self.lay_out(at, plan, faction)
        return home

    def lay_out(self, at: Axial, plan: HomeHex, faction: str) -> None:
        # Roads and rivers run on through it. Like all that is never drawn by chance, they were put there.
        placed = {key for key, each in self.rules.features.items() if not each.chance} - BARREN
        kept = {self.rules.map.road, *placed} & set(self.hexes[at].features)
        self.hexes[at] = Hex(
            plan.terrain, tuple(sorted({*plan.features, *kept})), faction, _reserves(plan.reserves)
        )
        self.undiscovered[at] = dict(plan.undiscovered)


class _Island(_Ground):
    def __init__(self, rules: AtlasRules, rng: SeededRandom, coast: int) -> None:
        super().__init__(rules, rng, coast, {at: Hex(rules.map.shore) for at in ring(coast)})
        self.hexes |= {at: Hex(rules.map.sea) for at in ring(coast + 1)}
        for at, terrain in self._relief(disc(coast - 1)):
            self.hexes[at] = Hex(terrain) if rules.terrain[terrain].water else self._land(at, terrain)

    def _relief(self, inland: list[Axial]) -> Iterator[tuple[Axial, str]]:
        """Smoothed noise, cut into bands so that each terrain gets its share."""
        noise = {at: self.rng.below(1000) for at in disc(self.coast)}
        by_height = sorted(inland, key=lambda at: noise[at] + sum(noise[_plus(at, near)] for near in disc(1)))
        bands = [key for key, terrain in self.rules.terrain.items() for _ in range(terrain.share)]
        for index, at in enumerate(by_height):
            yield at, bands[index * len(bands) // len(inland)]

    def _land(self, at: Axial, terrain: str) -> Hex:
        place = draw_surface(terrain, self.rules, self.rng)
        self.undiscovered[at] = draw_deposits(place, self.rules, self.rng)
        return place
