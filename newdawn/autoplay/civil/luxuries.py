"""The resources that only some provinces have: which a nation has in plenty, and which it must buy."""

from functools import cached_property

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.civil.country import Country
from newdawn.core.totals import ceil_div

MONTHS_PER_LOT = 10
"""It buys and sells in lots of what its people use in so many months."""

# A reserve is rich if it is over this many times the size of a usual one.
_RICH = 2
# The lots that it keeps ready for sale.
_LOTS_ON_SALE = 1.5


def rich_resources(now: Situation, faction: str) -> set[str]:
    """Returns the resources that a faction's province is rich in, if that is known."""
    name = now.briefing.provinces.get(faction)
    return {resource for each in now.rules.map.provinces if each.name == name for resource in each.rich}


class Luxuries:
    def __init__(self, country: Country) -> None:
        self._country, self._rules = country, country.rules

    @cached_property
    def traded(self) -> list[str]:
        """Those that are bought and sold for civilians. What a process takes has a better use."""
        rules = self._rules
        taken = {good for process in rules.processes.values() for good in process.inputs}
        rich = {good for province in rules.map.provinces for good in province.rich}
        goods = (good for good in sorted(rich - taken) if good in rules.mines)
        return [good for good in goods if rules.goods[good].appeal and not rules.goods[good].cash]

    def ration(self, good: str) -> int:
        """Returns what contents all its citizens for a month."""
        return ceil_div(self._country.nation.citizens, self._rules.goods[good].appeal)

    def lot(self, good: str) -> int:
        return self.ration(good) * min(MONTHS_PER_LOT, self._country.horizon)

    def spare_in_ground(self, good: str) -> int:
        """Returns its reserves, less what it keeps for its own machines of a good that is hard to replace."""
        rules = self._rules
        kept = rules.deposits[good].size * _RICH if good in rules.map.provincial else 0
        return max(0, self._country.in_ground(good) - kept)

    def spare_in_stock(self, good: str) -> int:
        """Returns its stock, less what it keeps for building. It is below 0 if it has too little."""
        kept = max(self._rules.opening.stocks.get(good, 0), self._country.materials_wanted.get(good, 0))
        return self._country.now.held(good) - kept

    @cached_property
    def imports(self) -> list[str]:
        return [good for good in self.traded if not self.spare_in_ground(good)]

    @cached_property
    def exports(self) -> dict[str, int]:
        """The stock to keep for sale, by good."""
        now = self._country.now
        sells = now.temperament.haggling and any(each.trade for each in now.nation.relations.values())
        return {
            good: int(self.lot(good) * _LOTS_ON_SALE)
            for good in (self.traded if sells and self._country.horizon > MONTHS_PER_LOT / 2 else ())
            if good not in self.imports
        }
