"""A new map: one island, with the same home ground for every faction."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from newdawn.atlas.hexes import DIRECTIONS, Axial, disc, label_at, length, ring
from newdawn.atlas.schema import AtlasRules
from newdawn.atlas.state import FALLOUT, Extent, Hex, Reserve
from newdawn.core.lots import Lots
from newdawn.core.totals import ceil_div

# Up to this many capitals stand in one circle, each on the coast with two neighbours.
MAX_IN_A_CIRCLE = 10


class NewMap(NamedTuple):
    hexes: dict[str, Hex]
    undiscovered: dict[str, dict[str, int]]
    extent: Extent
    homes: list[list[str]]
    """For each faction, the labels of the ruleset's home hexes."""


def generate(rules: AtlasRules, seed: int, factions: Sequence[str]) -> NewMap:
    lots = Lots(f"map/{seed}")
    capitals = _capitals(len(factions), rules.map.spacing)
    coast = max(length(*capital) for capital in capitals) + 2
    island = _Island(rules, lots, coast)
    for capital, previous in _roads(capitals):
        island.lay_road(capital, previous)
    for capital in capitals:
        island.lay_frontier(capital)
    homes = [island.settle(*pair) for pair in zip(lots.shuffled(capitals), factions, strict=True)]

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


def _capitals(number: int, spacing: int) -> list[Axial]:
    if number > MAX_IN_A_CIRCLE:
        lattice = (offset for radius in count() for offset in ring(radius))
        return [(q * spacing, r * spacing) for q, r in islice(lattice, number)]
    circle = ring(max(3, ceil_div(spacing * number, len(DIRECTIONS))))
    return [circle[index * len(circle) // number] for index in range(number)]


def _roads(capitals: list[Axial]) -> Iterator[tuple[Axial, Axial]]:
    """Each capital to the one before it, so that all are joined by land."""
    yield from zip(capitals[1:], capitals, strict=False)
    if len(capitals) <= MAX_IN_A_CIRCLE:
        yield capitals[0], capitals[-1]


def _plus(at: Axial, offset: Axial) -> Axial:
    return at[0] + offset[0], at[1] + offset[1]


def _reserves(sizes: dict[str, int]) -> dict[str, Reserve]:
    return {resource: Reserve(size, size) for resource, size in sizes.items()}


class _Island:
    def __init__(self, rules: AtlasRules, lots: Lots, coast: int) -> None:
        self.rules, self.lots, self.coast = rules, lots, coast
        self.undiscovered: dict[Axial, dict[str, int]] = {}
        self.hexes = {at: Hex(rules.map.shore) for at in ring(coast)}
        self.hexes |= {at: Hex(rules.map.sea) for at in ring(coast + 1)}
        for at, terrain in self._relief(disc(coast - 1)):
            self.hexes[at] = Hex(terrain) if rules.terrain[terrain].water else self._land(at, terrain)

    def _relief(self, inland: list[Axial]) -> Iterator[tuple[Axial, str]]:
        """Smoothed noise, cut into bands so that each terrain gets its share."""
        noise = {at: self.lots.below(1000) for at in disc(self.coast)}
        by_height = sorted(inland, key=lambda at: noise[at] + sum(noise[_plus(at, near)] for near in disc(1)))
        bands = [key for key, terrain in self.rules.terrain.items() for _ in range(terrain.share)]
        for index, at in enumerate(by_height):
            yield at, bands[index * len(bands) // len(inland)]

    def _land(self, at: Axial, terrain: str) -> Hex:
        features = (key for key, feature in self.rules.features.items() if self.lots.chance(feature.chance))
        place = Hex(terrain, tuple(features))
        if self.lots.chance(self.rules.map.fallout_chance):
            place.contamination[FALLOUT] = self.rules.map.fallout_level
        hidden = self.undiscovered[at] = {}
        for resource, deposit in self.rules.deposits.items():
            if deposit.feature and deposit.feature not in place.features:
                continue
            size = max(1, deposit.size * self.lots.between(50, 150) // 100)
            if self.lots.chance(deposit.chance):
                place.reserves[resource] = Reserve(size, size)
            elif self.lots.chance(deposit.hidden_chance):
                hidden[resource] = size
        return place

    def _drain(self, at: Axial) -> Hex:
        place = self.hexes[at]
        if self.rules.terrain[place.terrain].water:
            place.terrain = self.rules.map.home[0].terrain
        return place

    def lay_road(self, start: Axial, end: Axial) -> None:
        at = start
        while at != end:
            steps = [step for near in DIRECTIONS if length(*(step := _plus(at, near))) < self.coast]
            at = min(steps, key=lambda step: length(step[0] - end[0], step[1] - end[1]))
            place = self._drain(at)
            place.features = tuple(sorted({*place.features, self.rules.map.road}))

    def lay_frontier(self, capital: Axial) -> None:
        border = [at for offset in ring(2) if length(*(at := _plus(capital, offset))) < self.coast]
        for at in border:
            self.hexes[at].reserves = {}
            self.hexes[at].contamination = {}
        sites = self.lots.shuffled(border)
        for index, sizes in enumerate(self.rules.map.frontier):
            self._drain(sites[index % len(sites)]).reserves |= _reserves(sizes)

    def settle(self, capital: Axial, faction: str) -> list[Axial]:
        home = [capital, *self.lots.shuffled([_plus(capital, offset) for offset in ring(1)])]
        for at, plan in zip(home, self.rules.map.home, strict=True):
            road = {self.rules.map.road} & set(self.hexes[at].features)
            self.hexes[at] = Hex(
                plan.terrain, tuple(sorted({*plan.features, *road})), faction, _reserves(plan.reserves)
            )
            self.undiscovered[at] = dict(plan.undiscovered)
        return home
