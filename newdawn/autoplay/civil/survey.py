"""All that the civil advisers work out about a nation before they give any order."""

from functools import cached_property

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.civil.contentment import Contentment
from newdawn.autoplay.civil.country import Country
from newdawn.autoplay.civil.prices import Prices
from newdawn.autoplay.civil.sites import Sites
from newdawn.autoplay.civil.supply import Supply
from newdawn.autoplay.civil.technology import Technology
from newdawn.autoplay.civil.treasury import Treasury
from newdawn.autoplay.civil.worth import Worth
from newdawn.core.goods import INDUSTRY, WEALTH

# It starts to gather materials this many months before it turns its savings into structures.
_GATHERING = 6
_LONGEST_SPREE = 20
# The share of its Industry that it can mobilise for months on end.
_MOBILISED = 0.7
# The share of its mobilised Industry that goes into structures at other times.
_IN_STRUCTURES = 0.5


class Survey:
    def __init__(self, now: Situation) -> None:
        self.now = now
        self.country = Country(now)
        self.prices = Prices(self.country)
        self.worth = Worth(self.country, self.prices)
        self.contentment = Contentment(self.country, self.prices, self.worth)
        self.technology = Technology(self.country, self.prices, self.worth)
        self.sites = Sites(self.country)

    @cached_property
    def treasury(self) -> Treasury:
        """It is first asked for once the army has judged the danger."""
        return Treasury(self.country, self.prices, self._supply(0), self.contentment, self.technology)

    def plan_supply(self) -> Supply:
        """Returns the plan that counts what the army has asked for, and any building for the score."""
        if self.spends_savings(within=_GATHERING):
            return self._supply(self._pace)
        return self._supply(0) if self.now.budget.goods_wanted else self.treasury.supply

    def _supply(self, building: float) -> Supply:
        last = min(self.now.capacity(INDUSTRY), self.now.nation.economy.mobilised.get(INDUSTRY, 0))
        return Supply(self.country, self.prices, self.contentment, max(building, last * _IN_STRUCTURES))

    @cached_property
    def _pace(self) -> float:
        """The Industry that it could go on putting into structures each month."""
        return max(0, self.treasury.factories_wanted) * _MOBILISED

    def spends_savings(self, within: int = 0) -> bool:
        """Returns whether it is time to build for the score, or will be within these months.

        Structures cost upkeep, so it starts as late as still leaves time to spend all that it will have.
        """
        left, treasury = self.country.months_left, self.treasury
        if left is None or left - within > _LONGEST_SPREE or not self.prices.building_scores:
            return False
        research = min(treasury.research, self.technology.wanted / self.technology.multiplier)
        saved = max(0, treasury.surplus - research * treasury.price_of_research)
        purse = self.now.held(WEALTH) + treasury.credit + saved * left
        return purse >= self._pace * self.prices.industry * (left - within)
