"""The shapes that machines are drawn with, and moving, stretching and painting them.

A drawing is text, with one shape to a line: a paint, and then a path or an ellipse. A path is SVG's, with the
absolute commands M, L, Q and C only, and its first M may be left out. An ellipse is `O x,y rx,ry`. The ground
is at y = 0, and y rises upward.
"""

import re
from collections.abc import Callable
from math import copysign, cos, radians, sin
from typing import NamedTuple

Point = tuple[float, float]

OUTLINE = "#1c1b24"
_MIDDLE = 6
"""Stretching leaves alone what is nearer than this to x = 0."""

_FILLS = {
    "body": "currentColor",
    "steel": "#aab1bc",
    "iron": "#69707f",
    "rubber": "#41444f",
    "glass": "#c4e9f5",
    "wall": "#f1e7d0",
    "canvas": "#d6c496",
    "wood": "#b5804b",
    "leaf": "#5fa052",
    "skin": "#e3b088",
    "lamp": "#ffd45e",
    "red": "#dd4b32",
    "ray": "#6ff0f5",
    "water": "#5aa9dc",
}
# Each paint is one or more coats. They are attributes, so that a downloaded picture needs no stylesheet.
PAINTS = {
    **{name: [f'fill="{fill}"'] for name, fill in _FILLS.items()},
    "dark": ['fill="currentColor"', 'fill="#000" fill-opacity=".3"'],
    "pale": ['fill="currentColor"', 'fill="#fff" fill-opacity=".28"'],
    "shade": ['fill="#000" opacity=".22" stroke="none"'],
    "shine": ['fill="#fff" opacity=".36" stroke="none"'],
    "ink": [f'fill="{OUTLINE}" stroke="none"'],
    "smoke": ['fill="#a9adba" opacity=".55" stroke="none"'],
    "flame": ['fill="#ff9a3c" stroke="none"'],
    "sea": ['fill="#4f9fd6" opacity=".85" stroke="none"'],
    "line": ['fill="none" stroke-width=".8"'],
    "wire": ['fill="none" stroke="#7c8392"'],
    "foam": ['fill="none" stroke="#eaf7fc"'],
    "strut": ['fill="none" stroke-width="3.4"', 'fill="none" stroke="#aab1bc" stroke-width="1.4"'],
}
_OPEN = {"line", "wire", "foam", "strut"}


class Shape(NamedTuple):
    paint: str
    commands: tuple[str, ...]
    """The command, if any, that comes before each point."""
    points: tuple[Point, ...]
    radii: Point | None = None


Drawing = list[Shape]


def read(text: str) -> Drawing:
    return [_shape(*line.split(maxsplit=1)) for line in text.splitlines() if line.strip()]


def _shape(paint: str, path: str) -> Shape:
    found = re.findall(r"([MLQCO]?) ?(-?[\d.]+),(-?[\d.]+)", path)
    commands, points = tuple(each[0] for each in found), tuple((float(x), float(y)) for _, x, y in found)
    if commands[0] == "O":
        return Shape(paint, ("",), points[:1], points[1])
    return Shape(paint, ("M", *commands[1:]), points)


def _moved(drawing: Drawing, move: Callable[[Point], Point], scale: float = 1) -> Drawing:
    return [
        each._replace(
            points=tuple(map(move, each.points)),
            radii=each.radii and (each.radii[0] * scale, each.radii[1] * scale),
        )
        for each in drawing
    ]


def placed(drawing: Drawing, x: float, y: float, scale: float = 1, angle: float = 0) -> Drawing:
    """Turns a drawing about its origin, scales it and moves it there. A negative scale also mirrors it."""
    along, across, size = cos(radians(angle)), sin(radians(angle)), abs(scale)

    def move(point: Point) -> Point:
        a, b = point
        return x + scale * (a * along - b * across), y + size * (a * across + b * along)

    return _moved(drawing, move, size)


def spread(x: float, by: float) -> float:
    return x if abs(x) < _MIDDLE else x + copysign(1, x) * by


def stretched(drawing: Drawing, by: float) -> Drawing:
    """Moves each end of a drawing outward, so that it is longer and its ends keep their shape."""
    return _moved(drawing, lambda point: (spread(point[0], by), point[1]))


def bounds(drawing: Drawing) -> tuple[float, float, float, float]:
    """Returns the left, right, bottom and top."""
    corners = [
        (x + side * rx, y + side * ry)
        for each in drawing
        for rx, ry in [each.radii or (0, 0)]
        for x, y in each.points
        for side in (-1, 1)
    ]
    xs, ys = zip(*corners, strict=True)
    return min(xs), max(xs), min(ys), max(ys)


def markup(drawing: Drawing, ground: float) -> str:
    """Writes a drawing as SVG elements, with its ground at that height from the top."""
    elements = []
    for each in drawing:
        points = [(round(x, 1), round(ground - y, 1)) for x, y in each.points]
        if each.radii:
            (x, y), (rx, ry) = points[0], each.radii
            element = f'ellipse cx="{x:g}" cy="{y:g}" rx="{rx:.1f}" ry="{ry:.1f}"'
        else:
            path = "".join(f"{c or ' '}{x:g} {y:g}" for c, (x, y) in zip(each.commands, points, strict=True))
            if each.paint not in _OPEN:
                path = path.replace("M", "zM").removeprefix("z") + "z"
            element = f'path d="{path}"'
        elements += [f"<{element} {coat}/>" for coat in PAINTS[each.paint]]
    return "".join(elements)
