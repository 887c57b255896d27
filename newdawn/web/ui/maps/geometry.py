"""Where hexes are in a drawing, and the lines that run through and round them."""

from collections.abc import Collection, Iterable, Set
from math import dist
from statistics import median

from newdawn.atlas.hexes import DIRECTIONS, axial, column_and_row, label_at
from newdawn.web.ui.maps.view import MapView

Point = tuple[int, int]

# A hex is 88 wide and 76 high, which is regular to within a pixel and keeps every point whole.
COLUMN, ROW, MARGIN = 66, 76, 52
HEX = "m44 0-22 38h-44l-22-38 22-38h44z"

# The edge toward each of DIRECTIONS runs from the corner of that number to the next.
_CORNERS = ((22, 38), (44, 0), (22, -38), (-22, -38), (-44, 0), (-22, 38))
# How far short of a hex's centre an arrow ends, so that a counter there does not hide its head.
ARROW_GAP = 27


def centre(label: str) -> Point:
    column, row = column_and_row(label)
    return column * COLUMN, row * ROW + column % 2 * ROW // 2


def at(label: str, right: int = 0, down: int = 0) -> str:
    x, y = centre(label)
    return f"{x + right} {y + down}"


def line(labels: Iterable[str]) -> str:
    """The points of an arrow through these hexes, of which there are at least two."""
    *points, (x, y) = map(centre, labels)
    back = ARROW_GAP / max(ROW, dist(points[-1], (x, y)))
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


def middle_of(labels: Collection[str]) -> str:
    """The one of these hexes that is nearest their middle. An outlying part does not pull it away."""
    middle = [median(axis) for axis in zip(*map(centre, labels), strict=True)]
    return min(labels, key=lambda label: (dist(centre(label), middle), label))


def box_round(labels: Iterable[str]) -> MapView:
    xs, ys = zip(*[centre(label) for label in labels] or [(0, 0)], strict=True)
    left, top = min(xs) - MARGIN, min(ys) - MARGIN
    return MapView(left, top, max(xs) + MARGIN - left, max(ys) + MARGIN - top)
