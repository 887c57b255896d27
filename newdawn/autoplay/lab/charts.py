"""Where the marks of a line chart go."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

WIDTH, HEIGHT = 400, 180
_MOST_TICKS = 5


class Tick(NamedTuple):
    at: float
    value: int


class LineChart(NamedTuple):
    lines: dict[str, str]
    """By series, its points as SVG writes them."""
    across: list[Tick]
    up: list[Tick]


def round_steps(values: Iterable[float]) -> range:
    """A few round numbers that span the values and 0."""
    spanned = [0, *values]
    low, high = min(spanned), max(*spanned, 1)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= _MOST_TICKS)
    return range(int(low // step) * step, int(-(-high // step)) * step + 1, step)


def line_chart(months: Sequence[int], series: Mapping[str, Sequence[float]], scale: range) -> LineChart:
    def x(month: int) -> float:
        return round(month * WIDTH / max(1, months[-1]), 1)

    def y(value: float) -> float:
        return round(HEIGHT - (value - scale[0]) * HEIGHT / (scale[-1] - scale[0]), 1)

    return LineChart(
        {
            name: " ".join(f"{x(month)},{y(value)}" for month, value in zip(months, values, strict=True))
            for name, values in series.items()
        },
        [Tick(x(month), month) for month in round_steps(months) if month <= months[-1]],
        [Tick(y(value), value) for value in scale],
    )
