"""Draws the ground, and who holds it.

Whatever is only drawn, and never clicked, is joined into a few long paths.
A chart holds only what is in view. Where that is too many hexes to draw one by one, it is an overview.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from math import ceil, sqrt
from zlib import crc32

from newdawn.atlas.hexes import axial, column_and_row, neighbours
from newdawn.atlas.state import Hex, Sighting
from newdawn.core.calendar import Calendar
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.state import Rival
from newdawn.web.ui.maps.chart import Chart, Mark, Realm, Tile
from newdawn.web.ui.maps.geometry import (
    COLUMN,
    HEX,
    ROW,
    at,
    box_round,
    centre,
    outline,
    stamped,
)
from newdawn.web.ui.maps.rivers import river_links
from newdawn.web.ui.maps.terrain import VARIANTS
from newdawn.web.ui.maps.view import MapView

MAX_TILES = 2_500
"""The most hexes that are drawn one by one."""
MAX_CELLS = 9_000
"""About the most blocks of colour in an overview."""

# The features that an overview shows as a tint.
_TINTS = ("forest", "desert", "ice")


def ground_name(place: Hex, rules: Ruleset) -> str:
    features = (rules.features[key].name.lower() for key in place.features)
    return ", ".join([rules.terrain[place.terrain].name, *features])


def draw_ground(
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
