"""A faction's chart, laid out for SVG."""

from dataclasses import dataclass
from itertools import pairwise

from newdawn.atlas.hexes import DIRECTIONS, axial, column_and_row, label_at
from newdawn.atlas.state import Sighting
from newdawn.core.lookup import in_order
from newdawn.economy.rules.state import Structure
from newdawn.engine.briefing import Briefing
from newdawn.engine.ruleset import Ruleset
from newdawn.military.rules.state import Batch

# A hex is 88 wide and 76 high, which is regular to within a pixel and keeps every point whole.
COLUMN, ROW, MARGIN = 66, 76, 52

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
    x: int
    y: int
    seen: Sighting
    stale: bool
    flag: Flag | None
    border: str
    capital: bool
    reserves: list[str]
    structures: list[Structure]
    batches: list[Batch]

    @property
    def units(self) -> int:
        return sum(batch.units for batch in self.batches)

    @property
    def signs(self) -> list[tuple[str, int]]:
        """Each with its place in a centred row. Open ground has none."""
        marks = {
            "contamination": self.seen.contamination,
            "structures": self.structures and not self.capital,
            "capital": self.capital,
        }
        signs = [*{self.seen.terrain} - {"open"}, *self.seen.features, *filter(marks.get, marks)]
        return [(sign, (2 * place + 1 - len(signs)) * 7) for place, sign in enumerate(signs)]


@dataclass(frozen=True)
class Chart:
    tiles: dict[str, Tile]
    flags: list[Flag]
    view_box: str
    least_width: int
    """In pixels. Any narrower, and its labels could not be read."""


def centre(label: str) -> tuple[int, int]:
    column, row = column_and_row(label)
    return column * COLUMN, row * ROW + column % 2 * ROW // 2


def draw(briefing: Briefing, rules: Ruleset) -> Chart:
    nation = briefing.nation
    flags = {
        rival.id: Flag(rival.name, number, "own" if rival.id == nation.id else str(number % COLOURS))
        for number, rival in enumerate(in_order(briefing.factions), 1)
    }
    tiles = {
        label: Tile(
            label,
            *centre(label),
            seen,
            stale=seen.month < briefing.month,
            flag=flags.get(seen.owner or ""),
            border=_border(label, nation.chart),
            capital=label == nation.capital and seen.owner == nation.id,
            reserves=[rules.goods[good].name for good, reserve in seen.reserves.items() if reserve.left],
            structures=[],
            batches=[],
        )
        for label, seen in sorted(nation.chart.items(), key=lambda item: column_and_row(item[0]))
    }
    for structure in in_order(nation.economy.structures):
        if tile := tiles.get(structure.hex):
            tile.structures.append(structure)
    for batch in in_order(nation.forces.batches):
        if tile := tiles.get(batch.hex):
            tile.batches.append(batch)
    shown = {tile.flag for tile in tiles.values()}
    left, top, width, height = _bounds(list(tiles.values()))
    return Chart(
        tiles, [flag for flag in flags.values() if flag in shown], f"{left} {top} {width} {height}", width
    )


def _border(label: str, chart: dict[str, Sighting]) -> str:
    owner, (q, r) = chart[label].owner, axial(label)
    beyond = (chart.get(label_at(q + dq, r + dr) or "") for dq, dr in DIRECTIONS)
    edges = zip(_EDGES, beyond, strict=True)
    return "".join(edge for edge, other in edges if owner and (other is None or other.owner != owner))


def _bounds(tiles: list[Tile]) -> tuple[int, int, int, int]:
    xs, ys = [tile.x for tile in tiles] or [0], [tile.y for tile in tiles] or [0]
    return min(xs) - MARGIN, min(ys) - MARGIN, max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
