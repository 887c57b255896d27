"""Lays out line charts, for the Trends page and the lab's report to draw as SVG."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from newdawn.core.calendar import Calendar

_MOST_STEPS = 5
_MOST_YEARS_MARKED = 6


class Tick(NamedTuple):
    at: float
    value: int


class Line(NamedTuple):
    points: str
    """As SVG's `points` attribute takes them."""
    end: float
    """The height of the last point."""


class LineChart(NamedTuple):
    """Positions are measured from the top left corner of the plotted area. Labels go outside it."""

    width: int
    height: int
    lines: dict[str, Line]
    across: list[Tick]
    up: list[Tick]
    zero: float


def round_steps(values: Iterable[float]) -> range:
    """Returns a few round numbers that span the values. They include 0, so a small change looks small."""
    spanned = [0, *values]
    low, high = min(spanned), max(*spanned, 1)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_STEPS)
    return range(int(low // step) * step, int(-(-high // step)) * step + 1, step)


def years_along(months: Sequence[int], calendar: Calendar) -> dict[int, int]:
    """Returns the year to write under each of a few Januaries."""
    januaries = [month for month in months if calendar.month_of_year(month) == 1]
    return {
        month: calendar.year_of(month) for month in januaries[:: len(januaries) // _MOST_YEARS_MARKED + 1]
    }


def line_chart(
    months: Sequence[int],
    series: Mapping[str, Sequence[float]],
    *,
    across: Mapping[int, int],
    up: range,
    size: tuple[int, int],
) -> LineChart:
    """Lays out one line for each series. `across` gives the number to write under some of the months."""
    (width, height), first, last = size, months[0], months[-1]

    def x(month: int) -> float:
        return round((month - first) * width / max(1, last - first), 1)

    def y(value: float) -> float:
        return round(height - (value - up[0]) * height / (up[-1] - up[0]), 1)

    def line(values: Sequence[float]) -> Line:
        points = (f"{x(month)},{y(value)}" for month, value in zip(months, values, strict=True))
        return Line(" ".join(points), y(values[-1]))

    return LineChart(
        width,
        height,
        lines={name: line(values) for name, values in series.items()},
        across=[Tick(x(month), number) for month, number in across.items() if first <= month <= last],
        up=[Tick(y(value), value) for value in up],
        zero=y(0),
    )
