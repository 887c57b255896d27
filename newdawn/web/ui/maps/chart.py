"""A map that is ready to draw, and the things that can be put on it."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from math import atan2, degrees, dist, sqrt
from typing import NamedTuple

from newdawn.atlas.places import plain_name
from newdawn.atlas.state import Place, Region
from newdawn.factions.rules.state import Rival
from newdawn.web.ui.machines import Machine
from newdawn.web.ui.maps.geometry import ARROW_GAP, COLUMN, Point, at, centre, middle_of, stamped
from newdawn.web.ui.maps.names import MapName, by_zoom
from newdawn.web.ui.maps.pieces import Force, Slot, building_slots, counter_slots
from newdawn.web.ui.maps.view import MapView

# So many places outrank the regions' names, and are set in larger letters.
_CITIES = 10

# With more of the map's units than this to a pixel, detail gives way to the colours of nations.
FAR = 2.1
_CLEARING = "m-33 5a33 19 0 1 0 66 0 33 19 0 1 0-66 0z"
# Where a sign stands in a hex that has more than the sign to show.
_SIGN_AT = {
    "capital": (-27, -14),
    "contamination": (-31, 9),
    "rumour": (30, 8),
    "relic": (30, 8),
    "rally": (31, -6),
}


class Tile(NamedTuple):
    label: str
    at: str
    ground: str
    title: str


class Realm(NamedTuple):
    faction: Rival
    own: bool
    area: str
    border: str
    glow: str
    """A wider line, further inside the border."""
    centres: list[str]
    """Where its flags fly."""
    land: list[str]
    """The hexes that are shown."""


class Mark(NamedTuple):
    at: str
    text: str


class Counter(NamedTuple):
    hex: str
    transform: str
    force: Force


class Building(NamedTuple):
    transform: str
    faction: str
    machine: Machine


class Trail(NamedTuple):
    """An arrow that shows a move of last month."""

    faction: str
    transform: str
    path: str


class Clash(NamedTuple):
    at: str
    result: str
    title: str
    link: str


@dataclass
class Chart:
    box: MapView
    """The whole map."""
    covers: MapView | None = None
    """The part that is drawn, unless that is all of it."""
    shown: Collection[str] = ()
    """The hexes in that part."""
    is_overview: bool = False
    at_sea: bool = False
    """Whether there is water all round it, which a frame then carries on to its edges."""
    home: MapView | None = None
    """Where a page opens, unless on the whole map."""
    source: str = ""
    """The page that gives any other part, when it is asked with `?view=`."""
    credit: str = ""
    tiles: list[Tile] = field(default_factory=list)
    areas: list[tuple[str, str]] = field(default_factory=list)
    """An overview's style and path for each kind of ground."""
    patches: str = ""
    """Some hexes, which are shaded a little so that a plain is not one flat colour."""
    woods: str = ""
    shore: str = ""
    surf: str = ""
    reliefs: dict[str, str] = field(default_factory=dict)
    """Paths by their classes, from the bottom up."""
    roads: str = ""
    realms: list[Realm] = field(default_factory=list)
    veil: str = ""
    haze: str = ""
    """Over what is known only from the old map."""
    ages: list[Mark] = field(default_factory=list)
    resources: list[Mark] = field(default_factory=list)
    local_names: list[MapName] = field(default_factory=list)
    """Of places and regions, by rank."""
    taken: set[str] = field(default_factory=set)
    """The hexes on which something stands or is written."""
    names_scale: float | None = None
    """The map's units to a pixel, for a picture that is in no frame."""
    signs: list[Mark] = field(default_factory=list)
    clearings: str = ""
    """The bare ground on which structures stand, so that they show among trees and hills."""
    buildings: list[Building] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    battles: list[Clash] = field(default_factory=list)
    routes: list[tuple[str, str]] = field(default_factory=list)
    """A style, and the points of a line."""
    supply: str = ""
    supply_line: str = ""
    has_preview: bool = False
    """Whether the page has marks of its own to lay on the map, under the id `preview-marks`."""
    _with_pieces: set[str] = field(default_factory=set)

    @property
    def opening(self) -> MapView:
        return self.home or self.box

    @property
    def scale(self) -> float:
        """The map's units to a pixel, until a script has measured the frame."""
        return self.names_scale or max(1, self.opening.scale)

    @property
    def is_far(self) -> bool:
        return self.scale > FAR

    @cached_property
    def names(self) -> list[MapName]:
        """Every name, with nations first. Read it only once everything has been added."""
        realms = sorted((each for each in self.realms if each.land), key=lambda each: -len(each.land))
        return by_zoom([*(_nation_name(each, self.taken) for each in realms), *self.local_names])

    @property
    def machines(self) -> list[Machine]:
        return [*(each.machine for each in self.buildings), *(each.force.machine for each in self.counters)]

    def add_signs(self, label: str, *signs: str) -> None:
        """Put signs on a hex, once its pieces are there. An overview shows only capitals and starts."""
        if label not in self.shown:
            return
        for sign in signs:
            is_seat = sign in ("capital", "start")
            if is_seat or not self.is_overview:
                offset = (0, -6) if is_seat and label not in self._with_pieces else _SIGN_AT[sign]
                self.signs.append(Mark(at(label, *offset), sign))
                self.taken.add(label)

    def add_pieces(
        self, label: str, forces: Sequence[Force], structures: Mapping[str, Sequence[Machine]]
    ) -> None:
        """Put counters on a hex, and the structures that each faction has there."""
        if self.is_overview or label not in self.shown or not (forces or structures):
            return
        self._with_pieces.add(label)
        self.taken.add(label)
        if structures and not forces:
            self.clearings += stamped(_CLEARING, [label])
        for faction, machines in structures.items():
            for machine, slot in building_slots(machines, crowded=bool(forces)):
                self.buildings.append(Building(_in_slot(label, slot), faction, machine))
        if forces:
            for force, slot in zip(forces, counter_slots(len(forces)), strict=True):
                self.counters.append(Counter(label, _in_slot(label, slot), force))

    def add_trail(self, faction: str, start: str, end: str) -> None:
        if self.is_overview or (start not in self.shown and end not in self.shown):
            return
        (x, y), (far_x, far_y) = centre(start), centre(end)
        neck = round(dist((x, y), (far_x, far_y))) - ARROW_GAP - 14
        turn = degrees(atan2(far_y - y, far_x - x))
        path = f"M-4-1.5L{neck}-5.5v-6l16 11.5-16 11.5v-6L-4 1.5z"
        self.trails.append(Trail(faction, f"translate({x} {y})rotate({turn:.0f})", path))

    def add_battle(self, label: str, result: str, title: str, link: str = "") -> None:
        if label in self.shown:
            self.battles.append(Clash(at(label, 26, -22), result, title, link))
            self.taken.add(label)

    def add_names(
        self, places: Mapping[str, Place], regions: Iterable[Region], capitals: Collection[str] = ()
    ) -> None:
        """Name what is shown. Capitals rank first, then the largest places, regions, and other places."""
        self.tiles = [
            tile._replace(title=f"{plain_name(tile.label, places[tile.label])}. {tile.title}")
            if tile.label in places
            else tile
            for tile in self.tiles
        ]
        ranked = sorted(
            (label for label in places if label in self.shown),
            key=lambda label: (label not in capitals, -places[label].population, label),
        )
        towns = [
            MapName(x, y + 24, plain_name(label, places[label]), "city" if rank < _CITIES else "town")
            for rank, label in enumerate(ranked)
            for x, y in [centre(label)]
        ]
        parts = [(each.name, [label for label in each.hexes if label in self.shown]) for each in regions]
        lands = [_region_name(*part) for part in sorted(parts, key=lambda part: -len(part[1])) if part[1]]
        self.local_names = [*towns[:_CITIES], *lands, *towns[_CITIES:]]
        self.taken.update(ranked)


def _region_name(name: str, labels: list[str]) -> MapName:
    """It stands in the hex nearest the middle, and is hidden once it would be far wider than its region."""
    x, y = centre(middle_of(labels))
    written = MapName(x, y - 18, name, "region")
    return written._replace(upto=max(1, 2 * COLUMN * sqrt(len(labels)) / written.pixels))


def _nation_name(realm: Realm, taken: Set[str]) -> MapName:
    """It stands near the middle of the land, in a free hex if there is one, clear of those to each side."""
    points = {centre(label): label for label in realm.land}
    middle = centre(middle_of(realm.land))

    def fault(point: Point) -> float:
        x, y = point
        beside = [points.get((x + step * COLUMN, y)) for step in (-2, 2)]
        hindrances = 4 * (points[point] in taken) + sum(each is None or each in taken for each in beside)
        return dist(point, middle) + COLUMN * hindrances

    x, y = min(points, key=fault)
    # In a hex that is taken, it goes above what stands there.
    written = MapName(
        x, y - 44 * (points[x, y] in taken), realm.faction.name, "nation", faction=realm.faction.id
    )
    return written if realm.faction.role == "major" else written._replace(style="minor", upto=FAR)


def _in_slot(label: str, slot: Slot) -> str:
    return f"translate({at(label, slot.right, slot.down)})" + f"scale({slot.size})" * (slot.size != 1)
