"""A faction's chart, laid out for SVG."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from newdawn.atlas.hexes import DIRECTIONS, around, axial, column_and_row, label_at
from newdawn.atlas.state import Sighting
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order
from newdawn.economy.rules.state import Structure
from newdawn.engine.briefing import Briefing
from newdawn.engine.ruleset import Ruleset
from newdawn.military.rules.batches import specs_of
from newdawn.military.rules.pathfinding import find_path
from newdawn.military.rules.routes import Move
from newdawn.military.rules.state import Batch, Observation
from newdawn.military.rules.terrain import mobility_of

Point = tuple[int, int]

# A hex is 88 wide and 76 high, which is regular to within a pixel and keeps every point whole.
COLUMN, ROW, MARGIN = 66, 76, 48

# Just inside a hex, so that both sides of a border show. Each pair is the edge toward one of DIRECTIONS.
_CORNERS = ((21, 36), (41, 0), (21, -36), (-21, -36), (-41, 0), (-21, 36), (21, 36))
_EDGES = [f"M{x1} {y1}L{x2} {y2}" for (x1, y1), (x2, y2) in pairwise(_CORNERS)]

COLOURS = 6


@dataclass(frozen=True)
class Flag:
    """A faction on the map: a colour, and a number for those who cannot tell colours apart."""

    name: str
    number: int
    colour: str


@dataclass(frozen=True)
class Tile:
    label: str
    at: Point
    seen: Sighting
    age: int
    """Months since it was seen."""
    flag: Flag | None
    border: str
    capital: bool
    battle: bool
    reserves: list[str]
    observation: Observation | None
    structures: list[Structure] = field(default_factory=list)
    batches: list[Batch] = field(default_factory=list)

    @property
    def units(self) -> int:
        return sum(batch.heads for batch in self.batches)

    @property
    def sighted(self) -> int:
        """Others' units. Their structures have no propulsion."""
        contacts = self.observation.contacts if self.observation else ()
        return sum(contact.units for contact in contacts if contact.propulsion)

    @property
    def signs(self) -> list[tuple[str, int]]:
        """Each with its place in a centred row. Open ground has none."""
        contacts = self.observation.contacts if self.observation else ()
        built = self.structures or any(contact.propulsion is None for contact in contacts)
        marks = {
            "contamination": self.seen.contamination,
            "structures": built and not self.capital,
            "capital": self.capital,
            "battle": self.battle,
        }
        signs = [*{self.seen.terrain} - {"open"}, *self.seen.features, *filter(marks.get, marks)]
        return [(sign, (2 * place + 1 - len(signs)) * 7) for place, sign in enumerate(signs)]


@dataclass(frozen=True)
class Chart:
    tiles: dict[str, Tile]
    fog: dict[str, Point]
    """The uncharted hexes next to the chart or on a route."""
    routes: list[tuple[str, str]]
    """A style, and the points of a line."""
    flags: list[Flag]

    @property
    def places(self) -> dict[str, Point]:
        return self.fog | {label: tile.at for label, tile in self.tiles.items()}

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height."""
        xs, ys = zip(*self.places.values() or [(0, 0)], strict=True)
        left, top = min(xs) - MARGIN, min(ys) - MARGIN
        return left, top, max(xs) + MARGIN - left, max(ys) + MARGIN - top


def centre(label: str) -> Point:
    column, row = column_and_row(label)
    return column * COLUMN, row * ROW + column % 2 * ROW // 2


def draw(briefing: Briefing, rules: Ruleset, orders: Sequence[Order] = ()) -> Chart:
    flags = {
        rival.id: Flag(rival.name, number, "own" if rival.id == briefing.nation.id else str(number % COLOURS))
        for number, rival in enumerate(in_order(briefing.factions), 1)
    }
    tiles = _tiles(briefing, rules, flags)
    routes = sorted(set(_routes(briefing, rules, orders)))
    beyond = {near for label in tiles for near in around(label, 1)}.union(*(path for _, path in routes))
    shown = {tile.flag for tile in tiles.values()}
    return Chart(
        tiles,
        {label: centre(label) for label in sorted(beyond - tiles.keys()) if label in briefing.extent},
        [(style, _line(path)) for style, path in routes],
        [flag for flag in flags.values() if flag in shown],
    )


def _tiles(briefing: Briefing, rules: Ruleset, flags: dict[str, Flag]) -> dict[str, Tile]:
    nation = briefing.nation
    fought = {battle.hex for battle in briefing.report.battles} if briefing.report else set()
    tiles = {
        label: Tile(
            label,
            centre(label),
            seen,
            age=briefing.month - seen.month,
            flag=flags.get(seen.owner or ""),
            border=_border(label, nation.chart),
            capital=label == nation.capital and seen.owner == nation.id,
            battle=label in fought,
            reserves=[rules.goods[good].name for good, reserve in seen.reserves.items() if reserve.left],
            observation=nation.forces.observations.get(label),
        )
        for label, seen in sorted(nation.chart.items(), key=lambda item: column_and_row(item[0]))
    }
    for structure in in_order(nation.economy.structures):
        if tile := tiles.get(structure.hex):
            tile.structures.append(structure)
    for batch in in_order(nation.forces.batches):
        if tile := tiles.get(batch.hex):
            tile.batches.append(batch)
    return tiles


def _routes(
    briefing: Briefing, rules: Ruleset, orders: Sequence[Order]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    batches = briefing.nation.forces.batches
    yield from (("marching", (batch.hex, *batch.route)) for batch in batches.values() if batch.route)
    for order in orders:
        if isinstance(order, Move) and (batch := batches.get(order.batch)):
            mobility = mobility_of(specs_of(batch, briefing, rules), rules)
            if (path := find_path(batch.hex, order.hex, mobility, briefing, rules)) and path.hexes:
                yield "ordered", (batch.hex, *path.hexes)


def _line(labels: Collection[str]) -> str:
    return " ".join(f"{x},{y}" for x, y in map(centre, labels))


def _border(label: str, chart: dict[str, Sighting]) -> str:
    owner, (q, r) = chart[label].owner, axial(label)
    beyond = (chart.get(label_at(q + dq, r + dr) or "") for dq, dr in DIRECTIONS)
    edges = zip(_EDGES, beyond, strict=True)
    return "".join(edge for edge, other in edges if owner and (other is None or other.owner != owner))
