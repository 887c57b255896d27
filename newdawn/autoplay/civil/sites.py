"""Where to put structures."""

from collections import Counter
from functools import cached_property

from newdawn.atlas.hexes import distance
from newdawn.autoplay.civil.country import Country
from newdawn.military.rules.build_order import Build

# The plots that are kept for mines in a hex with a reserve, for as long as there is room elsewhere.
_KEPT_FOR_MINES = 3


class Sites:
    def __init__(self, country: Country) -> None:
        self._country, self._nation = country, country.nation

    @cached_property
    def _free(self) -> Counter[str]:
        """The plots that are free in each hex, after the queue and this month's orders so far."""
        nation, now = self._nation, self._country.now
        free = Counter(dict.fromkeys(nation.territory, now.rules.structures.plots))
        free.subtract(each.hex for each in nation.economy.structures.values())
        for job in nation.economy.queue:
            free[job.hex] -= job.count * (not now.catalogue[job.design].propulsion)
        # The army's new works may be named before they are designs, so anything that it sites counts.
        free.subtract(each.hex for each in now.orders if isinstance(each, Build) and each.hex)
        return free

    @cached_property
    def _by_safety(self) -> list[str]:
        """Its hexes that no enemy is in: the clean ones first, and then the nearest to the capital."""
        nation, now = self._nation, self._country.now
        seen = nation.forces.observations
        quiet = (
            label
            for label in nation.territory
            if label not in seen or not any(each.faction in now.enemies for each in seen[label].contacts)
        )
        return sorted(
            quiet,
            key=lambda label: (bool(nation.chart[label].contamination), distance(nation.capital, label)),
        )

    def for_works(self) -> str | None:
        """Returns a hex with room for a structure that could stand anywhere."""
        chart, free = self._nation.chart, self._free
        roomy = (
            label for label in self._by_safety if free[label] > _KEPT_FOR_MINES * bool(chart[label].reserves)
        )
        return next(roomy, None) or next((label for label in self._by_safety if free[label] > 0), None)

    def for_mine(self, resource: str) -> str | None:
        """Returns the hex with a free plot where the most of a resource is still untapped."""
        reserves = self._country.reserves.get(resource, {})
        open_seams = (label for label in self._by_safety if label in reserves and self._free[label] > 0)
        best = max(open_seams, key=lambda label: self.untapped(label, resource), default=None)
        return best if best and self.untapped(best, resource) > 0 else None

    def untapped(self, label: str, resource: str) -> float:
        """Returns how much more of a resource the hex could give each month, if it had the mines."""
        return self._country.seam(label, resource) - self._country.rigs(resource)[label]

    def take(self, label: str) -> None:
        self._free[label] -= 1
