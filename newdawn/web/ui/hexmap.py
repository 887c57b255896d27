"""Hexes laid out for SVG. Whatever is only drawn, and never clicked, is joined into a few long paths.

A chart holds only what is in view. Where that is too many hexes to draw one by one, it is an overview.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from math import atan2, ceil, degrees, dist, sqrt
from statistics import median
from typing import NamedTuple
from zlib import crc32

from newdawn.atlas.hexes import DIRECTIONS, axial, column_and_row, label_at, neighbours
from newdawn.atlas.places import plain_name
from newdawn.atlas.state import Hex, Place, Region, Sighting
from newdawn.core.calendar import Calendar
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.state import Rival
from newdawn.web.ui.machines import Machine
from newdawn.web.ui.map_names import MapName, by_zoom
from newdawn.web.ui.map_pieces import Force, Slot, building_slots, counter_slots
from newdawn.web.ui.map_terrain import HEX as HEX
from newdawn.web.ui.map_terrain import VARIANTS
from newdawn.web.ui.map_view import MapView
from newdawn.web.ui.rivers import river_links

Point = tuple[int, int]

COLUMN, ROW, MARGIN = 66, 76, 52

MAX_TILES = 2_500
"""The most hexes that are drawn one by one."""
MAX_CELLS = 9_000
"""About the most blocks of colour in an overview."""

# The features that an overview shows as a tint.
_TINTS = ("forest", "desert", "ice")
# So many places outrank the regions' names, and are set in larger letters.
_CITIES = 10

# With more of the map's units than this to a pixel, detail gives way to the colours of nations.
FAR = 2.1

# The edge toward each of DIRECTIONS runs from the corner of that number to the next.
_CORNERS = ((22, 38), (44, 0), (22, -38), (-22, -38), (-44, 0), (-22, 38))
_CLEARING = "m-33 5a33 19 0 1 0 66 0 33 19 0 1 0-66 0z"
# How far short of a hex's centre an arrow ends, so that a counter there does not hide its head.
_ARROW_GAP = 27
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
        neck = round(dist((x, y), (far_x, far_y))) - _ARROW_GAP - 14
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


def centre(label: str) -> Point:
    column, row = column_and_row(label)
    return column * COLUMN, row * ROW + column % 2 * ROW // 2


def at(label: str, right: int = 0, down: int = 0) -> str:
    x, y = centre(label)
    return f"{x + right} {y + down}"


def line(labels: Iterable[str]) -> str:
    """The points of an arrow through these hexes, of which there are at least two."""
    *points, (x, y) = map(centre, labels)
    back = _ARROW_GAP / max(ROW, dist(points[-1], (x, y)))
    tip = round(x + (points[-1][0] - x) * back), round(y + (points[-1][1] - y) * back)
    return " ".join(f"{x},{y}" for x, y in [*points, tip])


def stamped(shape: str, labels: Iterable[str]) -> str:
    return "".join(f"M{at(label)}{shape}" for label in labels)


def outline(labels: Set[str], shown: Collection[str], inset: int = 2, facing: Set[str] | None = None) -> str:
    """The shown part of a line just inside the border of these hexes, or only where it is `facing` some."""
    edges, share = [], inset / (ROW / 2)
    for label in sorted(each for each in labels if each in shown):
        q, r = axial(label)
        near = [label_at(q + dq, r + dr) for dq, dr in DIRECTIONS]
        for side, beyond in enumerate(near):
            if beyond in labels or (facing is not None and beyond not in facing):
                continue
            first, second = _CORNERS[side], _CORNERS[(side + 1) % 6]
            ends = []
            for corner, other, beside in ((first, second, side - 1), (second, first, (side + 1) % 6)):
                # Where the border turns outward, the line goes on into the next hex to meet its line.
                pull = other if near[beside] in labels else corner
                ends.append(at(label, round(corner[0] - pull[0] * share), round(corner[1] - pull[1] * share)))
            edges.append(f"M{ends[0]} {ends[1]}")
    return "".join(edges)


def ground_name(place: Hex, rules: Ruleset) -> str:
    features = (rules.features[key].name.lower() for key in place.features)
    return ", ".join([rules.terrain[place.terrain].name, *features])


def draw(
    hexes: Mapping[str, Hex],
    factions: Mapping[str, Rival],
    rules: Ruleset,
    *,
    month: int = 0,
    calendar: Calendar | None = None,
    viewer: str | None = None,
    fog: Collection[str] = (),
    unseen: Collection[str] = (),
    view: MapView | None = None,
    home: MapView | None = None,
) -> Chart:
    """The ground and who holds it. A Sighting from before `month` is veiled, and shows its age.

    The `unseen` hexes are known only from the old map, and of those in `fog` nothing is known.
    A small map is drawn whole. Of a large one it draws the `view`, or else what lies round `home`.
    """
    labels = [*hexes, *fog]
    chart = Chart(box_round(labels), home=home)
    if len(labels) > MAX_TILES:
        chart.covers = view or (home.widened(home.width // 2, home.height // 4) if home else chart.box)
        # A hex at the edge shows though its centre is outside, and its roads lead to one further out.
        reach = chart.covers.widened(2 * COLUMN, 2 * ROW)
        labels = [label for label in labels if reach.holds(*centre(label))]
    chart.shown, chart.is_overview = set(labels), len(labels) > MAX_TILES
    seen = {label: hexes[label] for label in labels if label in hexes}
    grounds: dict[str, list[str]] = defaultdict(list)
    for label, place in seen.items():
        for key in (place.terrain, *place.features):
            grounds[key].append(label)
    held: dict[str, set[str]] = defaultdict(set)
    for label, place in hexes.items():
        if place.owner:
            held[place.owner].add(label)
    realms = [(factions[key], land) for key, land in sorted(held.items())]
    water = {label for key, terrain in rules.terrain.items() if terrain.water for label in grounds[key]}
    if chart.is_overview:
        step = ceil(sqrt(len(labels) / MAX_CELLS))
        chart.areas = list(_areas(labels, seen, step))
        chart.realms = [_realm_from_afar(*realm, viewer, chart.shown, step) for realm in realms]
        if step == 1:
            chart.reliefs["relief river"] = river_path(grounds["river"], water)
        return chart
    _add_terrain(chart, grounds, water, seen.keys() - water)
    chart.roads = _roads(grounds[rules.map.road])
    chart.realms = [_realm(*realm, viewer, chart.shown) for realm in realms]
    _add_tiles(chart, seen, factions, rules, unseen, month, calendar or Calendar())
    return chart


def middle_of(labels: Collection[str]) -> str:
    """The one of these hexes that is nearest their middle. An outlying part does not pull it away."""
    middle = [median(axis) for axis in zip(*map(centre, labels), strict=True)]
    return min(labels, key=lambda label: (dist(centre(label), middle), label))


def box_round(labels: Iterable[str]) -> MapView:
    xs, ys = zip(*[centre(label) for label in labels] or [(0, 0)], strict=True)
    left, top = min(xs) - MARGIN, min(ys) - MARGIN
    return MapView(left, top, max(xs) + MARGIN - left, max(ys) + MARGIN - top)


def _add_terrain(chart: Chart, grounds: Mapping[str, list[str]], water: set[str], land: set[str]) -> None:
    known = land | water
    chart.patches = stamped(HEX, sorted(label for label in land if _scatter(label) % 5 < 2))
    chart.woods = stamped(HEX, grounds.get("forest", ()))
    chart.at_sea = all(set(neighbours(label)) <= known for label in land) and bool(water)
    chart.shore, chart.surf = (outline(water, water, inset, facing=land) for inset in (0, 7))
    for key, variants in VARIANTS.items():
        paths: dict[str, list[str]] = defaultdict(list)
        for label in grounds.get(key, ()):
            for style, path in variants[_scatter(label) % len(variants)].layers:
                paths[f"{style} {key}"].append(f"M{at(label)}{path}")
        chart.reliefs |= {style: "".join(each) for style, each in paths.items()}
    if rivers := grounds.get("river"):
        chart.reliefs["relief river"] = river_path(rivers, water)


def _scatter(label: str) -> int:
    """A number that is fixed for each hex, and makes no pattern that the eye would follow."""
    return crc32(label.encode()) >> 3


def _add_tiles(
    chart: Chart,
    hexes: Mapping[str, Hex],
    factions: Mapping[str, Rival],
    rules: Ruleset,
    unseen: Collection[str],
    month: int,
    calendar: Calendar,
) -> None:
    ages = {
        label: month - seen.month
        for label, seen in hexes.items()
        if isinstance(seen, Sighting) and seen.month < month
    }
    for label in sorted(chart.shown, key=column_and_row):
        if (place := hexes.get(label)) is None:
            chart.tiles.append(Tile(label, at(label), "fog", "uncharted"))
            continue
        owner = f", {factions[place.owner].name}" if place.owner else ""
        dated = f", as of {calendar.date_name(month - ages[label])}" if label in ages else ""
        source = ", from the old map" if label in unseen else dated
        chart.tiles.append(Tile(label, at(label), place.terrain, ground_name(place, rules) + owner + source))
        chart.resources += _resources(label, place, rules)
    chart.veil = stamped(HEX, ages)
    chart.haze = stamped(HEX, (label for label in hexes if label in unseen))
    chart.ages = [Mark(at(label, 29, 3), f"{age}m") for label, age in ages.items()]


def _areas(labels: Iterable[str], hexes: Mapping[str, Hex], step: int) -> Iterator[tuple[str, str]]:
    """Each block of `step` by `step` hexes is coloured as one of its hexes."""
    samples = {
        (column // step, row // step): label for label in labels for column, row in [column_and_row(label)]
    }
    styles: dict[str, list[str]] = defaultdict(list)
    for label in samples.values():
        place = hexes.get(label)
        styles[f"ground {place.terrain if place else 'fog'}"].append(label)
        for key in place.features if place else ():
            if key in _TINTS:
                styles[f"tint {key}"].append(label)
    return ((style, _blocks(styles[style], step)) for style in sorted(styles))


def _blocks(labels: Iterable[str], step: int) -> str:
    """The blocks that hold these hexes. Those that follow one another down a column are one rectangle."""
    cells = {(column // step, row // step) for column, row in map(column_and_row, labels)}
    width, height, rectangles = step * COLUMN, step * ROW, []
    for column, row in sorted(cells):
        if (column, row - 1) not in cells:
            length = 1
            while (column, row + length) in cells:
                length += 1
            x, y = column * width - COLUMN // 2, row * height - ROW // 2 + (step == 1) * column % 2 * ROW // 2
            rectangles.append(f"M{x} {y}h{width}v{length * height}h-{width}z")
    return "".join(rectangles)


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


def _row(count: int, pitch: int) -> list[int]:
    return [(2 * place + 1 - count) * pitch // 2 for place in range(count)]


def _realm(faction: Rival, land: set[str], viewer: str | None, shown: Collection[str]) -> Realm:
    ordered, own = sorted(label for label in land if label in shown), faction.id == viewer
    # Flags tell nations apart for those who cannot by colour. One hex in four is enough for that.
    flagged = [label for label in ordered if not any(each % 2 for each in axial(label))] or ordered[:1]
    centres = [] if own else [at(label, -29) for label in flagged]
    return Realm(
        faction, own, stamped(HEX, ordered), outline(land, shown), outline(land, shown, 8), centres, ordered
    )


def _realm_from_afar(
    faction: Rival, land: set[str], viewer: str | None, shown: Collection[str], step: int
) -> Realm:
    ordered = sorted(label for label in land if label in shown)
    return Realm(faction, faction.id == viewer, _blocks(ordered, step), "", "", [], ordered)


def _roads(labels: list[str]) -> str:
    paved, legs = set(labels), []
    for label in labels:
        onward = [near for near in neighbours(label) if near in paved]
        legs += [f"M{at(label)}L{at(near)}" for near in onward if near > label]
        if not onward:
            legs.append(f"M{at(label, -24, 6)}l48-12")
    return "".join(legs)


def river_path(labels: Iterable[str], water: set[str]) -> str:
    """Rivers as curves from edge to edge of their hexes."""
    curves = []
    for label, links in river_links(labels, water).items():
        x, y = centre(label)
        edges = [f"{(x + far_x) // 2} {(y + far_y) // 2}" for far_x, far_y in map(centre, links)]
        if edges:
            curves += [f"M{edges[0]}Q{at(label)} {end}" for end in edges[1:] or [at(label)]]
        else:
            curves.append(stamped(VARIANTS["river"][0].body, [label]))
    return "".join(curves)


def _resources(label: str, place: Hex, rules: Ruleset) -> list[Mark]:
    names = [rules.goods[good].name.split()[0] for good, reserve in place.reserves.items() if reserve.left]
    return [Mark(at(label, 0, y - 4), name) for name, y in zip(names, _row(len(names), 15), strict=True)]
