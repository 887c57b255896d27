"""Hex geometry. A label is a column's letters and a row's number; odd columns sit half a hex lower."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from string import ascii_uppercase as letters

Axial = tuple[int, int]

DIRECTIONS: tuple[Axial, ...] = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))

_LABEL = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,3})")


def column_and_row(label: str) -> tuple[int, int]:
    """The column and the row of a hex's label, both counted from 0."""
    match = _LABEL.fullmatch(label)
    if match is None:
        raise ValueError(f"{label!r} is not a hex label.")
    column = 0
    for letter in match[1]:
        column = column * len(letters) + letters.index(letter) + 1
    return column - 1, int(match[2]) - 1


# Every distance parses two labels, and routes and computer players ask for many.
@lru_cache(maxsize=65536)
def axial(label: str) -> Axial:
    column, row = column_and_row(label)
    return column, row - column // 2


def label_at(q: int, r: int) -> str | None:
    """The label of the hex at these axial coordinates, or None beyond the top or the left edge."""
    row = r + q // 2
    if q < 0 or row < 0:
        return None
    column, number = "", q + 1
    while number:
        number, index = divmod(number - 1, len(letters))
        column = letters[index] + column
    return f"{column}{row + 1}"


def is_label(text: str) -> bool:
    return _LABEL.fullmatch(text) is not None


def column_runs(labels: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """The first and last hex of each unbroken run down a column, from left to right."""
    runs: list[tuple[str, str]] = []
    for label in sorted(labels, key=column_and_row):
        column, row = column_and_row(label)
        follows = runs and column_and_row(runs[-1][1]) == (column, row - 1)
        runs.append((runs.pop()[0] if follows else label, label))
    return tuple(runs)


def length(q: int, r: int) -> int:
    return max(abs(q), abs(r), abs(q + r))


def distance(one: str, other: str) -> int:
    (q1, r1), (q2, r2) = axial(one), axial(other)
    return length(q1 - q2, r1 - r2)


def ring(radius: int) -> tuple[Axial, ...]:
    """Offsets at exactly this distance, in order round the circle."""
    if radius == 0:
        return ((0, 0),)
    offsets = []
    q, r = -radius, radius
    for dq, dr in DIRECTIONS:
        for _ in range(radius):
            offsets.append((q, r))
            q, r = q + dq, r + dr
    return tuple(offsets)


def disc(radius: int) -> list[Axial]:
    return [offset for each in range(radius + 1) for offset in ring(each)]


# Sight and supply ask about the same hexes every month.
@lru_cache(maxsize=65536)
def around(label: str, radius: int) -> tuple[str, ...]:
    """The hex itself and then all within the radius, nearest first. Some may lie off the map."""
    q, r = axial(label)
    return tuple(filter(None, (label_at(q + dq, r + dr) for dq, dr in disc(radius))))


def neighbours(label: str) -> tuple[str, ...]:
    return around(label, 1)[1:]


def fringe(region: Collection[str]) -> tuple[str, ...]:
    """The hexes next to a region, in order of their labels."""
    return tuple(sorted({each for label in region for each in neighbours(label)}.difference(region)))
