"""What a change to a national stat is worth, in Wealth a month.

Traits, ministers, technology and structures all act through modifiers, so this one table judges them all.
"""

from collections.abc import Iterable
from functools import cache, cached_property

from newdawn.autoplay.civil.country import Country
from newdawn.autoplay.civil.options import Output, planned_stats
from newdawn.autoplay.civil.prices import Prices
from newdawn.core.checks import THROWS, passes
from newdawn.core.goods import FOOD, INDUSTRY, RESEARCH
from newdawn.core.modifiers import Modifier
from newdawn.economy.rules.schema import EconomyStat
from newdawn.engine.score import support_counted
from newdawn.factions.rules.population import RATE
from newdawn.factions.rules.schema import FactionStat
from newdawn.factions.rules.support import MAX_SUPPORT
from newdawn.research.rules.stats import ResearchStat
from newdawn.research.rules.technology import technology_target

# The shares of a grown nation's workers who are in factories and labs, and of its income that goes on
# mobilising Industry and on technology.
_IN_PLANTS = 0.7
_ON_INDUSTRY = 0.3
_ON_TECHNOLOGY = 0.3
_KEENEST = 160
# The share of its income that rides on a point of the design check, and on a point of a survey.
_DESIGN_CHECK = 0.03
_PROSPECTING = 0.001
# The share of its income that hangs on the whole of its mining, or of the efficiency of one process.
_MINING = 0.04
_EFFICIENCY = 0.02
_CREDIT = 0.003
_LOWEST_THROW, _HIGHEST_THROW = 3, 18


@cache
def expected_draws(target: int, margin_per_draw: int) -> float:
    """Returns how many times, on average, a technology roll against this target gives points."""
    target = min(target, 2 * _HIGHEST_THROW)
    return (
        sum(passes(each) for each in range(target, _LOWEST_THROW - 1, -margin_per_draw)) / THROWS
        or 1 / THROWS
    )


class Worth:
    def __init__(self, country: Country, prices: Prices) -> None:
        self._country, self._prices, self._rules = country, prices, country.rules
        self._plants = country.base(FactionStat.WORKFORCE) * _IN_PLANTS / max(1, self._rules.industry.draft)
        self.income = (
            country.base(FactionStat.WORKFORCE) * _IN_PLANTS * prices.wage
            + country.base(EconomyStat.TRADE) * prices.tax
        )
        """What it would earn in a month with all its workers busy."""
        self.research_spending = (
            self.income * _ON_TECHNOLOGY * min(_KEENEST, country.now.temperament.research) / 100
        )

    @cached_property
    def citizen(self) -> float:
        """What one more citizen earns in a month, less the work of feeding them."""
        rules, prices = self._rules, self._prices
        earned = rules.people.workforce / 100 * prices.wage + prices.tax / rules.treasury.citizens_per_trade
        return max(earned / 2, earned - prices.goods[FOOD] / rules.people.fed_per_food)

    @cached_property
    def birth(self) -> float:
        """What a citizen who is born at some time within the horizon comes to in all."""
        return (
            self.citizen * self._country.horizon / 2
            + self._rules.score.citizens / 100 * self._prices.point_of_score
        )

    @cached_property
    def support(self) -> float:
        """What a standing change of 1 a month to Domestic Support is worth, while there is room for it."""
        rules, prices = self._rules, self._prices
        counted = support_counted(100, self._country.nation.citizens, rules) / 100
        score = counted * rules.score.support / 100 * prices.point_of_score / self._country.horizon
        # It expects to spend a quarter of its time above the mark at which expectations rise.
        fading = rules.support.drift + rules.support.expectations / 4
        return min(MAX_SUPPORT, 100 / max(1, fading)) * (self.income / 200 + score)

    def of_all(self, modifiers: Iterable[Modifier]) -> float:
        return sum(map(self.of, modifiers))

    def of(self, modifier: Modifier) -> float:
        """Returns what a modifier is worth. It is 0 for a stat that does not bear on the economy."""
        stat, country = modifier.stat, self._country
        if stat == EconomyStat.EXTRACTION and modifier.op == "percent":
            return self.income * _MINING * modifier.amount / 100
        if stat in (EconomyStat.EFFICIENCY, EconomyStat.ENERGY_YIELD):
            return self.income * _EFFICIENCY * modifier.amount / 100
        base = max(country.base(stat), self._plants / 2 if stat in (INDUSTRY, RESEARCH) else 0)
        return (
            self.of_one(Output.of(modifier)) * modifier.amount * (1 if modifier.op == "add" else base / 100)
        )

    def of_one(self, output: Output) -> float:
        """Returns what one more unit of an output is worth. More of a capacity only saves building it."""
        if output.stat in planned_stats(self._rules):
            return self._prices.rent(output)
        return self._by_stat.get(output.stat, 0)

    @cached_property
    def _by_stat(self) -> dict[str, float]:
        people, prices, country = self._rules.people, self._prices, self._country
        disease = max(0, country.effects.total(FactionStat.DISEASE, ("", people.disease)).value)
        return {
            FactionStat.BIRTHS: self.birth,
            # It supposes that half of its people are cared for.
            FactionStat.DISEASE: -self.birth
            * country.nation.citizens
            / RATE
            * (1 - people.care_prevents / 200),
            FactionStat.CARE: self.birth * disease / RATE * people.care_prevents / 100,
            FactionStat.WORKFORCE: prices.wage,
            FactionStat.SUPPORT: self.support,
            FactionStat.POLICING: self.support,
            EconomyStat.TRADE: prices.tax,
            EconomyStat.CREDIT: _CREDIT,
            EconomyStat.INDUSTRY_PRICE: -self.income * _ON_INDUSTRY / prices.industry / 100,
            EconomyStat.PROSPECTING: self.income * _PROSPECTING,
            ResearchStat.RESEARCH_PRICE: -self.research_spending / prices.research,
            ResearchStat.DESIGN_CHECK: self.income * _DESIGN_CHECK,
            ResearchStat.TECH_CHECK: self.research_spending
            * (self.draws(1) - self.draws(-1))
            / (2 * self.draws()),
        }

    def draws(self, bonus: int = 0) -> float:
        target = technology_target(self._rules, self._country.effects).value + bonus
        return expected_draws(target, self._rules.advancement.margin_per_extra_draw)
