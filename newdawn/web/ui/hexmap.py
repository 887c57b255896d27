"""Hexes laid out for SVG. Whatever is only drawn, and never clicked, is joined into a few long paths.

A chart holds only what is in view. Where that is too many hexes to draw one by one, it is an overview.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple

from newdawn.atlas.hexes import DIRECTIONS, axial, column_and_row, label_at, neighbours
from newdawn.atlas.places import plain_name
from newdawn.atlas.state import Hex, Place, Region, Sighting
from newdawn.core.calendar import Calendar
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.state import Rival
from newdawn.web.ui.map_names import MapName, by_zoom
from newdawn.web.ui.map_view import MapView
from newdawn.web.ui.rivers import river_links

Point = tuple[int, int]

# A hex is 88 wide and 76 high, which is regular to within a pixel and keeps every point whole.
COLUMN, ROW, MARGIN = 66, 76, 52
HEX = "m44 0-22 38h-44l-22-38 22-38h44z"

MAX_TILES = 2_500
"""The most hexes that are drawn one by one."""
MAX_CELLS = 9_000
"""About the most blocks of colour in an overview."""

# The features that an overview shows as a tint.
_TINTS = ("forest", "desert", "ice")
# So many places outrank the regions' names, and are set in larger letters.
_CITIES = 10

# Just inside a hex, so that both sides of a border show. Each pair is the edge toward one of DIRECTIONS.
_EDGES = list(pairwise(((21, 36), (41, 0), (21, -36), (-21, -36), (-41, 0), (-21, 36), (21, 36))))

# From a hex's centre. A terrain or feature that house rules add has none, and is named in the hex's title.
RELIEFS = {
    "desert": f"{HEX}m-46 16q9-7 18 0-9-3-18 0m-20-34q9-7 18 0-9-3-18 0",
    "ice": f"{HEX}m-48 20 9-4 5 5m-30-38 8-5 8 3",
    "river": "m-30 10q12-22 30-10t30-10",
    "rough": "m-24-2q7-12 14 0m14-6q7-12 14 0m-22 22q8-13 16 0",
    "broken": "m-26 6 9-17 7 12 8-19 10 19 6-10 10 15m-34 14 7-11 7 11",
    "shallow_water": "m-20-2q4-5 8 0t8 0 8 0m-10 16q4-5 8 0t8 0 8 0",
    "deep_water": "m-24-6q4-5 8 0t8 0 8 0 8 0m-18 11q4-5 8 0t8 0 8 0 8 0m-40 11q4-5 8 0t8 0 8 0 8 0",
    "forest": "m-22-8 6 14h-12zm10-10 6 14h-12zm30 6 6 14h-12zm9 12 6 14h-12zm-44 10 6 14h-12z",
    "ruins": "m12 28v-13l4 3v4h4l1-7 4 3v10zm-37-3v-9l4-2v5h4v6z",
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
    centres: list[str]


class Mark(NamedTuple):
    at: str
    text: str


class Counter(NamedTuple):
    at: str
    faction: str
    units: int
    shape: str
    """`own`, `other` or `enemy`."""


@dataclass
class Chart:
    box: MapView
    """The whole map."""
    covers: MapView | None = None
    """The part that is drawn, unless that is all of it."""
    shown: Collection[str] = ()
    """The hexes in that part."""
    is_overview: bool = False
    home: MapView | None = None
    """Where a page opens, unless on the whole map."""
    source: str = ""
    """The page that gives any other part, when it is asked with `?view=`."""
    credit: str = ""
    tiles: list[Tile] = field(default_factory=list)
    areas: list[tuple[str, str]] = field(default_factory=list)
    """An overview's style and path for each kind of ground."""
    reliefs: dict[str, str] = field(default_factory=dict)
    roads: str = ""
    realms: list[Realm] = field(default_factory=list)
    veil: str = ""
    haze: str = ""
    """Over what is known only from the old map."""
    ages: list[Mark] = field(default_factory=list)
    resources: list[Mark] = field(default_factory=list)
    names: list[MapName] = field(default_factory=list)
    names_scale: float | None = None
    """The map's units to a pixel, for a picture that is in no frame."""
    signs: list[Mark] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    routes: list[tuple[str, str]] = field(default_factory=list)
    """A style, and the points of a line."""
    supply: str = ""
    supply_line: str = ""

    @property
    def opening(self) -> MapView:
        return self.home or self.box

    @property
    def scale(self) -> float:
        """The map's units to a pixel, until a script has measured the frame."""
        return self.names_scale or max(1, self.opening.scale)

    def add_signs(self, label: str, *signs: str) -> None:
        """Put signs from ui/signs.html on a hex. An overview shows only capitals and starts."""
        if label not in self.shown:
            return
        if self.is_overview:
            signs = tuple(sign for sign in signs if sign in ("capital", "start"))
        self.signs += [
            Mark(at(label, x, -6), sign) for sign, x in zip(signs, _row(len(signs), 19), strict=True)
        ]

    def add_counters(self, label: str, forces: Mapping[tuple[str, str], int]) -> None:
        """Put counters on a hex. `forces` has the number of units by faction and shape."""
        if self.is_overview or label not in self.shown:
            return
        for ((faction, shape), units), x in zip(forces.items(), _row(len(forces), 30), strict=True):
            self.counters.append(Counter(at(label, x, 19), faction, units, shape))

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
            MapName(x, y + 26, plain_name(label, places[label]), "city" if rank < _CITIES else "town")
            for rank, label in enumerate(ranked)
            for x, y in [centre(label)]
        ]
        parts = [(each.name, [label for label in each.hexes if label in self.shown]) for each in regions]
        lands = [_region_name(*part) for part in sorted(parts, key=lambda part: -len(part[1])) if part[1]]
        self.names = by_zoom([*towns[:_CITIES], *lands, *towns[_CITIES:]])


def centre(label: str) -> Point:
    column, row = column_and_row(label)
    return column * COLUMN, row * ROW + column % 2 * ROW // 2


def at(label: str, right: int = 0, down: int = 0) -> str:
    x, y = centre(label)
    return f"{x + right} {y + down}"


def line(labels: Iterable[str]) -> str:
    return " ".join(f"{x},{y}" for x, y in map(centre, labels))


def stamped(shape: str, labels: Iterable[str]) -> str:
    return "".join(f"M{at(label)}{shape}" for label in labels)


def outline(labels: set[str], shown: Collection[str]) -> str:
    """The part of the border round these hexes that is shown."""
    edges = []
    for label in sorted(each for each in labels if each in shown):
        q, r = axial(label)
        for (dq, dr), (start, end) in zip(DIRECTIONS, _EDGES, strict=True):
            if label_at(q + dq, r + dr) not in labels:
                edges.append(f"M{at(label, *start)}L{at(label, *end)}")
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
            chart.reliefs["river"] = river_path(grounds["river"], water)
        return chart
    chart.reliefs = {key: stamped(shape, grounds[key]) for key, shape in RELIEFS.items() if grounds[key]}
    if "river" in chart.reliefs:
        chart.reliefs["river"] = river_path(grounds["river"], water)
    chart.roads = _roads(grounds[rules.map.road])
    chart.realms = [_realm(*realm, viewer, chart.shown) for realm in realms]
    _add_tiles(chart, seen, factions, rules, unseen, month, calendar or Calendar())
    return chart


def box_round(labels: Iterable[str]) -> MapView:
    xs, ys = zip(*[centre(label) for label in labels] or [(0, 0)], strict=True)
    left, top = min(xs) - MARGIN, min(ys) - MARGIN
    return MapView(left, top, max(xs) + MARGIN - left, max(ys) + MARGIN - top)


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
    points = [centre(label) for label in labels]
    middle_x, middle_y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    x, y = min(points, key=lambda point: (point[0] - middle_x) ** 2 + (point[1] - middle_y) ** 2)
    written = MapName(x, y - 18, name, "region")
    return written._replace(upto=max(1, 2 * COLUMN * sqrt(len(points)) / written.pixels))


def _row(count: int, pitch: int) -> list[int]:
    return [(2 * place + 1 - count) * pitch // 2 for place in range(count)]


def _realm(faction: Rival, land: set[str], viewer: str | None, shown: Collection[str]) -> Realm:
    ordered, own = sorted(label for label in land if label in shown), faction.id == viewer
    centres = [] if own else [at(label, -28) for label in ordered]
    return Realm(faction, own, stamped(HEX, ordered), outline(land, shown), centres)


def _realm_from_afar(
    faction: Rival, land: set[str], viewer: str | None, shown: Collection[str], step: int
) -> Realm:
    area = _blocks((label for label in land if label in shown), step)
    return Realm(faction, faction.id == viewer, area, "", [])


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
            curves.append(stamped(RELIEFS["river"], [label]))
    return "".join(curves)


def _resources(label: str, place: Hex, rules: Ruleset) -> list[Mark]:
    names = [rules.goods[good].name.split()[0] for good, reserve in place.reserves.items() if reserve.left]
    return [Mark(at(label, 0, y - 4), name) for name, y in zip(names, _row(len(names), 15), strict=True)]
