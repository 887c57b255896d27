"""Colours written as #rrggbb: how different two look, and what can be read on one."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from math import cbrt, dist, inf

PATTERN = "^#[0-9a-f]{6}$"
BLACK, WHITE = "#000000", "#ffffff"

Point = tuple[float, float, float]


def _linear(colour: str) -> Iterator[float]:
    for byte in bytes.fromhex(colour[1:]):
        level = byte / 255
        yield level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4


@lru_cache(maxsize=8192)
def oklab(colour: str) -> Point:
    """Returns the colour's place in Oklab, a space in which equal distances look equally different."""
    red, green, blue = _linear(colour)
    long = cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue)
    medium = cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue)
    short = cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue)
    return (
        0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def difference(one: str, other: str) -> float:
    """Returns how different two colours look, from 0 for the same to 1 for black and white."""
    return dist(oklab(one), oklab(other))


def clearance(colour: str, others: Iterable[str]) -> float:
    """Returns the difference between a colour and the nearest of the others."""
    return min((difference(colour, other) for other in others), default=inf)


def ink_on(colour: str) -> str:
    """Returns black or white, whichever has more contrast with the colour. That is at least 4.5 to 1."""
    red, green, blue = _linear(colour)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    return BLACK if luminance / 0.05 > 1.05 / luminance else WHITE


@cache
def swatches() -> tuple[str, ...]:
    """Returns the 4,096 colours that can be written with three digits."""
    return tuple(f"#{r * 2}{g * 2}{b * 2}" for r, g, b in product("0123456789abcdef", repeat=3))
