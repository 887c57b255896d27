"""How many workers a line of production needs. Its most productive structures are staffed first."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from newdawn.core.totals import ceil_div
from newdawn.economy.rules.state import Structure
from newdawn.economy.rules.structures import condition
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import USUAL, DesignStat


class Staffing(NamedTuple):
    draft: int
    """The workers for each point of output, at the usual Productivity."""
    grades: tuple[tuple[int, int], ...] = ()
    """Each Productivity, the best first, with the points that can be made at it."""

    @classmethod
    def of(cls, draft: int, capacity: int, shares: Counter[int]) -> "Staffing":
        """Divides a capacity, which national modifiers may have changed, in proportion to `shares`."""
        grades, counted, given, whole = [], 0, 0, shares.total()
        for grade in sorted(+shares, reverse=True):
            counted += shares[grade]
            grades.append((grade, points := capacity * counted // whole - given))
            given += points
        return cls(draft, tuple(grades))

    @property
    def best(self) -> int:
        return self.grades[0][0] if self.grades else USUAL

    def workers_for(self, points: int) -> int:
        """Points beyond its capacity are counted as if more of its best structures were built."""
        workers = 0
        for grade, most in (*self.grades, (self.best, points)):
            made = min(points, most)
            workers, points = workers + ceil_div(made * self.draft * USUAL, grade), points - made
        return workers

    def points_from(self, workers: int) -> int:
        """The inverse of `workers_for`. The line must have a draft."""
        points = 0
        for grade, most in self.grades:
            if workers < (needed := ceil_div(most * self.draft * USUAL, grade)):
                return points + workers * grade // (self.draft * USUAL)
            workers, points = workers - needed, points + most
        return points + workers * self.best // (self.draft * USUAL)


def productivity(specs: Specs) -> int:
    return specs[DesignStat.PRODUCTIVITY] or USUAL


def shares_of(
    stats: Collection[str], structures: Iterable[Structure], catalogue: Catalogue, resource: str = ""
) -> Counter[int]:
    """Returns, by Productivity, the hundredths of these stats that the structures give."""
    shares = Counter[int]()
    for structure in structures:
        specs = catalogue[structure.design]
        for each in specs.provides:
            if each.stat in stats and each.op == "add" and each.holds({resource}):
                shares[productivity(specs)] += max(0, each.amount) * condition(structure, specs)
    return shares
