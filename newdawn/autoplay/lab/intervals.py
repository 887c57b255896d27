"""How far a figure from a sample of games or battles can be trusted."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} (95% interval {self.low:.1f} to {self.high:.1f})"


def share(outcomes: Sequence[bool]) -> Estimate:
    """Returns the percent that are true, with Wilson's interval, which holds near 0 and 100 too."""
    count, rate = len(outcomes), fmean(outcomes)
    centre, scale = rate + _Z**2 / (2 * count), 100 / (1 + _Z**2 / count)
    margin = _Z * sqrt(rate * (1 - rate) / count + (_Z / (2 * count)) ** 2)
    return Estimate(100 * rate, max(0, scale * (centre - margin)), min(100, scale * (centre + margin)))


def mean(values: Sequence[float]) -> Estimate:
    """Returns the mean of two or more values, with the normal approximation to its interval."""
    average, margin = fmean(values), _Z * stdev(values) / sqrt(len(values))
    return Estimate(average, average - margin, average + margin)
