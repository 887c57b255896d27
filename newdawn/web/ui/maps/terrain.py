"""The shapes of hills, woods and water, as SVG paths that start from the centre of a hex."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from newdawn.web.ui.maps.geometry import HEX

Spot = tuple[int, int, int]
"""Where a shape stands, right and down from the centre, and its size."""


class Relief(NamedTuple):
    """One way to draw a kind of ground. The light comes from the left."""

    body: str
    shade: str = ""
    light: str = ""

    @property
    def layers(self) -> list[tuple[str, str]]:
        """The class and the path of each part that it has, from the bottom up."""
        return [(style, path) for style, path in zip(("relief", "shade", "light"), self, strict=True) if path]


def _placed(shape: str, spots: Iterable[Spot]) -> str:
    """Repeats a closed shape of size 1, which ends where it began, at each spot."""
    path, last_x, last_y = "", 0, 0
    for x, y, size in spots:
        path += f"m{x - last_x} {y - last_y}{_scaled(shape, size)}z"
        last_x, last_y = x, y
    return path


def _scaled(shape: str, size: int) -> str:
    return re.sub(r"[\d.]+", lambda number: f"{float(number[0]) * size:g}", shape)


def _peaks(*tops: Spot) -> Relief:
    shapes = ("l2 3 1 1 1 2h-8l2-3 1-1", "l2 3 1 1 1 2h-3l-2-2 1-2", "l1 1.5-1 0.5-0.5-0.5-0.5 0.5")
    return Relief(*(_placed(shape, tops) for shape in shapes))


def _hills(*middles: Spot) -> Relief:
    right_feet = [(x + 2 * size, y, size) for x, y, size in middles]
    return Relief(_placed("q-1-1-2-1t-2 1", right_feet), _placed("q-1-1-2-1q0.5 0.5 0 1", right_feet))


def _trees(*tops: tuple[int, int]) -> Relief:
    spots = [(x, y, 1) for x, y in tops]
    return Relief(_placed("l5 9h-2l4 7h-14l4-7h-2", spots), _placed("l5 9h-2l4 7h-7", spots))


_TUFT = "l1 4 1-5m2 1-1 4"

# Neighbouring hexes take different ones. Ground that house rules add has none, and is named in its title.
VARIANTS: dict[str, tuple[Relief, ...]] = {
    "open": (Relief(f"m-26 8{_TUFT}m38-26{_TUFT}"), Relief(""), Relief(f"m20 14{_TUFT}")),
    "desert": (Relief(f"{HEX}m-46 16q9-7 18 0-9-3-18 0m-20-34q9-7 18 0-9-3-18 0"),),
    "ice": (Relief(f"{HEX}m-48 20 9-4 5 5m-30-38 8-5 8 3"),),
    "shallow_water": (Relief("m-20-4q4-4 8 0t8 0m4 18q4-4 8 0t8 0"), Relief("m-8 2q4-4 8 0t8 0")),
    "deep_water": (Relief("m-24-8q4-5 8 0t8 0 8 0m-4 22q4-5 8 0t8 0 8 0"), Relief("m-12 2q4-5 8 0t8 0 8 0")),
    "rough": (
        _hills((-14, -7, 10), (17, 6, 10), (-8, 24, 10)),
        _hills((10, -11, 10), (-18, 7, 10), (8, 24, 11)),
    ),
    "forest": (
        _trees((-16, -27), (15, -30), (0, -17), (-29, -9), (28, -12),
               (-14, -2), (14, -1), (-1, 14), (-19, 16), (18, 17)),
        _trees((-14, -31), (17, -26), (-26, -14), (2, -19), (30, -8),
               (-11, -6), (13, 0), (-24, 7), (-6, 16), (16, 18)),
    ),
    "broken": (
        _peaks((-10, -27, 6), (24, -12, 3), (8, 9, 4)),
        _peaks((9, -28, 6), (-26, -9, 3), (-8, 8, 4)),
    ),
    "river": (Relief("m-30 10q12-22 30-10t30-10"),),
    "ruins": (Relief("m17 20v-17l5 3v6h4l1-9 5 4v13zm-49-2v-12l5-3v7h4v-4l4 3v9z"),),
}  # fmt: skip

RELIEFS = {key: variants[0].body for key, variants in VARIANTS.items()}
"""One outline for each kind of ground, for the editor's unsaved strokes."""
