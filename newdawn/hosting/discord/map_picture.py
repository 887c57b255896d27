"""A public map as a PNG, since Discord shows no SVG."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from math import cos, dist, pi, sin, sqrt
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont
from xstatic.pkg import roboto_fontface

from newdawn.atlas.hexes import axial, label_at, neighbours
from newdawn.atlas.schema import AtlasRules
from newdawn.engine.gazette.public import PublicHex, PublicMap

MAX_WIDTH, MAX_HEIGHT, MAX_RADIUS = 1400, 1000, 44
# Pillow does not smooth the edges of shapes, so the map is drawn this much too large and then reduced.
_SMOOTHING = 2
_MARGIN, _FOOT = 16 * _SMOOTHING, 34 * _SMOOTHING
# Below this radius, a hex has no outline and no sign of its features.
_DETAILED = 7 * _SMOOTHING
_MAX_PLACES, _MAX_SPOTS = 40, 100

_PAPER, _INK, _HALO, _CAPITAL = "#efe8d6", "#33291f", "#fcf6e8", "#f6b24e"
_LAND, _WATER = "#e8e0b4", "#b2d5d4"
_TERRAIN = {"rough": "#e0d0a0", "broken": "#d3c0a0", "deep_water": "#86b2c6"}
_TINTS = {"forest": "#7fa86040", "desert": "#f2b24c5c", "ice": "#f6fbffcc"}
# Each sign is some peaks, as their distances across and down from the centre and their height, in radii.
_HILLS = {"rough": ((-0.25, 0.1, 0.2), (0.25, 0.3, 0.2)), "broken": ((-0.2, 0.15, 0.5), (0.3, 0.3, 0.35))}
_TREES = ((-0.4, 0.55, 0.36), (0, -0.3, 0.36), (0.45, -0.05, 0.36))
_LINES = {"river": "#3f86adcc", "highway": "#6f5d4588"}
_FONTS = Path(roboto_fontface.BASE_DIR) / "fonts"
_TEXT, _DISPLAY = _FONTS / "roboto/Roboto-Medium.ttf", _FONTS / "Roboto-Slab/Roboto-Slab-Bold.ttf"
# The neighbour beyond the edge from each corner to the next, clockwise from the east.
_BEYOND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

Point = tuple[float, float]


class Owner(NamedTuple):
    name: str
    """Empty for a faction whose land is not labelled."""
    colour: str


def map_png(shown: PublicMap, owners: Mapping[str, Owner], rules: AtlasRules, caption: str) -> bytes:
    sheet = _Sheet(shown)
    for label, each in shown.hexes.items():
        sheet.ground(label, each, _WATER if rules.terrain[each.terrain].water else _LAND)
    for feature, colour in _LINES.items():
        sheet.network({label for label, each in shown.hexes.items() if feature in each.features}, colour)
    lands = {key: {label for label, each in shown.hexes.items() if each.owner == key} for key in owners}
    for key, land in lands.items():
        sheet.territory(land, owners[key].colour)
    for capital in shown.capitals.values():
        sheet.star(capital)
    for key, land in sorted(lands.items(), key=lambda each: -len(each[1])):
        if land and owners[key].name:
            sheet.name_nation(owners[key].name, land)
    places = sorted(shown.places.items(), key=lambda each: -each[1].population)
    for label, place in [each for each in places if each[0] in shown.hexes][:_MAX_PLACES]:
        sheet.name_place(place.name, label)
    sheet.footer(caption, shown.credit)
    return sheet.png()


class _Sheet:
    """The picture, with the place of each hex on it and the room that names have taken."""

    def __init__(self, shown: PublicMap) -> None:
        units = {label: (1.5 * q, sqrt(3) * (r + q / 2)) for label in shown.hexes for q, r in [axial(label)]}
        across, down = zip(*units.values(), strict=True)
        left, top = min(across) - 1, min(down) - 1
        width, height = max(across) + 1 - left, max(down) + 1 - top
        self.radius: float = _SMOOTHING * min(MAX_WIDTH / width, MAX_HEIGHT / height, MAX_RADIUS)
        self.centres = {
            label: (_MARGIN + (x - left) * self.radius, _MARGIN + (y - top) * self.radius)
            for label, (x, y) in units.items()
        }
        size = round(width * self.radius) + 2 * _MARGIN, round(height * self.radius) + 2 * _MARGIN + _FOOT
        self.image = Image.new("RGB", size, _PAPER)
        self.pen = ImageDraw.Draw(self.image, "RGBA")
        self.taken: list[tuple[float, float, float, float]] = []

    def corners(self, label: str, share: float = 1) -> list[Point]:
        (x, y), reach = self.centres[label], self.radius * share
        return [(x + reach * cos(pi / 3 * each), y + reach * sin(pi / 3 * each)) for each in range(6)]

    def ground(self, label: str, place: PublicHex, plain: str) -> None:
        corners = self.corners(label)
        self.pen.polygon(corners, _TERRAIN.get(place.terrain, plain))
        for tint in filter(None, map(_TINTS.get, place.features)):
            self.pen.polygon(corners, tint)
        if self.radius < _DETAILED:
            return
        self.pen.line([*corners, corners[0]], "#4a3a1c1c", _SMOOTHING)
        for hill in _HILLS.get(place.terrain, ()):
            self.pen.line(self._peak(label, hill, half_width=0.24), "#6d522670", _SMOOTHING)
        for tree in _TREES if "forest" in place.features else ():
            self.pen.polygon(self._peak(label, tree, half_width=0.13), "#5f8a4fb0")

    def network(self, labels: set[str], colour: str) -> None:
        """Join neighbouring hexes. Three that touch make a bend, and not a triangle."""
        for label in sorted(labels):
            q, r = axial(label)
            ends = [label_at(q + 1, r), label_at(q + 1, r - 1)]
            if not labels & {label_at(q + 1, r), label_at(q - 1, r + 1)}:
                ends.append(label_at(q, r + 1))
            for end in filter(labels.__contains__, filter(None, ends)):
                self.pen.line([self.centres[label], self.centres[end]], colour, self._stroke(0.1))

    def territory(self, land: set[str], colour: str) -> None:
        for label in sorted(land):
            self.pen.polygon(self.corners(label), f"{colour}80")
        edges = list(self._edges(land))
        for ink, width in ((_INK, self._stroke(0.1) + _SMOOTHING), (colour, self._stroke(0.1))):
            for edge in edges:
                self.pen.line(edge, ink, width)
                for corner in edge:
                    self.pen.circle(corner, (width - 1) / 2, ink)

    def star(self, label: str) -> None:
        (x, y), reach = self.centres[label], max(self.radius * 0.45, 7 * _SMOOTHING)
        points = [
            (x + length * sin(pi / 5 * each), y - length * cos(pi / 5 * each))
            for each, length in enumerate((reach, reach * 0.45) * 5)
        ]
        self.pen.polygon(points, _CAPITAL, _INK, _SMOOTHING)
        self.taken.append((x - reach, y - reach, x + reach, y + reach * 0.8))

    def name_nation(self, name: str, land: set[str]) -> None:
        """Write a name as near to the middle of the land as there is room, on it or just beside it."""
        middle = [fmean(axis) for axis in zip(*map(self.centres.__getitem__, land), strict=True)]
        beside = {each for label in land for each in neighbours(label) if each in self.centres} - land
        spots = sorted(
            land | beside, key=lambda each: (each in beside, dist(self.centres[each], middle), each)
        )
        font = ImageFont.truetype(_DISPLAY, 21 * _SMOOTHING)
        for spot in spots[:_MAX_SPOTS]:
            if self._write(name, self.centres[spot], font, "mm"):
                return

    def name_place(self, name: str, label: str) -> None:
        x, y = self.centres[label]
        is_marked = self._is_taken((x, y, x, y))
        below = max(self.radius * 0.45, 7 * _SMOOTHING) if is_marked else 4 * _SMOOTHING
        if (
            self._write(name, (x, y + below), ImageFont.truetype(_TEXT, 13 * _SMOOTHING), "ma")
            and not is_marked
        ):
            self.pen.circle((x, y), 2.5 * _SMOOTHING, _INK, _HALO)

    def footer(self, caption: str, credit: str) -> None:
        width, height = self.image.size
        line = height - _MARGIN
        self.pen.text((_MARGIN, line), caption, _INK, ImageFont.truetype(_DISPLAY, 19 * _SMOOTHING), "ls")
        small = ImageFont.truetype(_TEXT, 10 * _SMOOTHING)
        self.pen.text((width - _MARGIN, line + 11 * _SMOOTHING), " ".join(credit.split()), _INK, small, "rs")

    def png(self) -> bytes:
        file = BytesIO()
        self.image.reduce(_SMOOTHING).save(file, "PNG")
        return file.getvalue()

    def _peak(self, label: str, peak: tuple[float, float, float], half_width: float) -> list[Point]:
        (x, y), (across, down, height) = self.centres[label], peak
        points = ((across - half_width, down), (across, down - height), (across + half_width, down))
        return [(x + dx * self.radius, y + dy * self.radius) for dx, dy in points]

    def _stroke(self, share: float) -> int:
        return max(round(self.radius * share), _SMOOTHING)

    def _edges(self, land: set[str]) -> Iterator[list[Point]]:
        for label in sorted(land):
            (q, r), corners = axial(label), self.corners(label)
            for side, (dq, dr) in enumerate(_BEYOND):
                if label_at(q + dq, r + dr) not in land:
                    yield [corners[side], corners[(side + 1) % 6]]

    def _write(self, text: str, at: Point, font: ImageFont.FreeTypeFont, anchor: str) -> bool:
        """Write a name unless it would cover another, moving it in from the picture's edge."""
        halo = 2 * _SMOOTHING
        half = font.getlength(text) / 2 + halo
        at = (min(max(at[0], half), self.image.width - half), at[1])
        box = self.pen.textbbox(at, text, font, anchor, stroke_width=halo)
        if self._is_taken(box):
            return False
        self.taken.append(box)
        self.pen.text(at, text, _INK, font, anchor, stroke_width=halo, stroke_fill=_HALO)
        return True

    def _is_taken(self, box: tuple[float, float, float, float]) -> bool:
        left, top, right, bottom = box
        return any(left < x2 and x1 < right and top < y2 and y1 < bottom for x1, y1, x2, y2 in self.taken)
