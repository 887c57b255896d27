"""A figure over the months, laid out for ui/plot.html."""

from collections.abc import Sequence
from dataclasses import dataclass

from newdawn.core.calendar import MONTHS

LEFT, RIGHT, TOP, BOTTOM = 44, 312, 10, 110
_MOST_YEARS_MARKED = 6


@dataclass(frozen=True)
class Plot:
    title: str
    months: Sequence[int]
    values: Sequence[int]
    points: str
    zero: int
    levels: list[tuple[int, int]]
    """A height, and the value there."""
    years: list[tuple[int, int]]
    end: tuple[int, int]


def plot(title: str, months: Sequence[int], values: Sequence[int]) -> Plot:
    """It takes at least two months. The scale always holds 0, so that a small change looks small."""
    low, high = -_round_up(-min(0, *values)), _round_up(max(1, *values))

    def x(month: int) -> int:
        return LEFT + (RIGHT - LEFT) * (month - months[0]) // (months[-1] - months[0])

    def y(value: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (value - low) // (high - low)

    januaries = [month for month in months if month % len(MONTHS) == 1]
    marked = januaries[:: len(januaries) // _MOST_YEARS_MARKED + 1]
    # A level too near another would print over it.
    levels = {high, low, low + (high - low) // 2} if not low else {high, low}
    return Plot(
        title,
        months,
        values,
        points=" ".join(f"{x(month)},{y(value)}" for month, value in zip(months, values, strict=True)),
        zero=y(0),
        levels=[(y(level), level) for level in sorted(levels)],
        years=[(x(month), month // len(MONTHS) + 1) for month in marked],
        end=(RIGHT, y(values[-1])),
    )


def _round_up(value: int) -> int:
    """To a figure that halves neatly."""
    step = 2 * 10 ** max(0, len(str(value)) - 2)
    step *= 5 if value > 20 * step // 2 else 1
    return int(-(-value // step) * step)
