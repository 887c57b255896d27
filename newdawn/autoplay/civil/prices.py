"""What goods, workers and structures cost a nation, all in Wealth so that they can be compared.

A worker is worth what one earns in an idle factory, and a good costs the work that goes into it.
"""

from functools import cached_property

from newdawn.autoplay.civil.country import Country
from newdawn.autoplay.civil.options import Output, drafts
from newdawn.core.goods import ENERGY, INDUSTRY, RESEARCH, WEALTH, Bill
from newdawn.economy.rules.mobilisation import industry_price
from newdawn.economy.rules.schema import PowerSource, Process
from newdawn.economy.rules.staffing import productivity
from newdawn.research.rules.projects import research_price
from newdawn.research.rules.specs import UPKEEP_SCALE, Specs
from newdawn.research.rules.stats import USUAL

# The price of a good that it has no way to get.
UNOBTAINABLE = 1000.0

_MOST_SCARCITY = 10
# Goods are made from goods, so their prices take a few rounds to settle.
_ROUNDS = 3
# The last plot is worth this many points of Industry.
_LAST_PLOT = 60
# Wealth that it spends now could have earned this much a month elsewhere.
_IMPATIENCE = 0.02
_LEAST_WAGE = 0.01
_LEAST_SCORE = 0.01


class Prices:
    def __init__(self, country: Country) -> None:
        self._country = country
        rules, support = country.rules, country.nation.support
        self.tax = (rules.treasury.tax_base + support) / 100
        self.idle_industry = rules.industry.idle_wealth * self.tax
        """What a point of Industry earns when it is not mobilised."""
        self.wage = max(_LEAST_WAGE, self.idle_industry / self._hands_for(INDUSTRY))
        mobilising = industry_price(support, rules, country.effects).value / 100
        self.industry = max(self.wage, mobilising + self.idle_industry)
        """What it loses by mobilising a point of Industry: the price, and the idle income."""
        self.mobilising_research = research_price(rules, country.effects).value
        self.research = max(self.wage, self.mobilising_research + self._hands_for(RESEARCH) * self.wage)
        """The same for a point of Research, whose workers could have been in a factory."""
        self.goods = self._price_goods()
        self._impatience = 1 + _IMPATIENCE * country.horizon
        self._costs: dict[Specs, float] = {}
        self._rents: dict[Output, float] = {}

    def _hands_for(self, flow: str) -> float:
        """Returns the workers for one more point of Industry or Research, in its best structures."""
        staffing = self._country.staffing(Output(flow))
        return max(1, staffing.draft) * USUAL / staffing.best

    def of_labour(self, output: Output, specs: Specs) -> float:
        """Returns the monthly price of the workers for a point of an output from such a structure."""
        return drafts(self._country.rules).get(output, 0) * USUAL / productivity(specs) * self.wage

    def _price_goods(self) -> dict[str, float]:
        rules = self._country.rules
        goods = self.goods = {key: self._as_found(key) for key in rules.goods}
        goods |= {WEALTH: 1, INDUSTRY: self.industry, ENERGY: 2 * rules.power.draft * self.wage}
        for _ in range(_ROUNDS):
            for process in rules.processes.values():
                goods[process.makes] = min(goods[process.makes], self.of_making(process))
        return goods

    def _as_found(self, good: str) -> float:
        """Returns the price of mining a good, which rises as the nation's supply of it runs out."""
        country, rules = self._country, self._country.rules
        if good not in rules.mines:
            return UNOBTAINABLE
        work, left = rules.mines[good].draft * self.wage, country.in_ground(good)
        if left and country.recharges(good):
            return work
        usual = rules.deposits[good].size if good in rules.deposits else 0
        if not (left := left + country.now.held(good)):
            return UNOBTAINABLE
        return max(rules.goods[good].cash, work * min(_MOST_SCARCITY, 1 + usual / (2 * left)))

    def of(self, bill: Bill) -> float:
        return sum(self.goods[good] * amount for good, amount in bill.items())

    def of_making(self, process: Process) -> float:
        """Returns the price of one unit that is made by this process."""
        return process.draft * self.wage + self.of(process.inputs) / process.amount

    def of_energy_from(self, source: PowerSource) -> float:
        burning = (10 * self.goods[source.burns] + source.haulage) / source.energy if source.burns else 0
        return self._country.rules.power.draft * self.wage + burning

    def of_keeping(self, specs: Specs) -> float:
        """Returns the price of a structure's upkeep over the horizon."""
        return self.of(specs.upkeep) / UPKEEP_SCALE * self._country.horizon

    def of_owning(self, specs: Specs) -> float:
        if specs not in self._costs:
            self._costs[specs] = self.of(specs.price) * self._impatience + self.plot + self.of_keeping(specs)
        return self._costs[specs]

    def rent(self, output: Output) -> float:
        """Returns the monthly price of owning a unit of an output, from the best structure that gives it."""
        country = self._country
        if output not in self._rents:
            offers = (
                self.of_owning(each.specs) / amount / country.horizon
                for each in country.options(output)
                if (amount := country.gives(each.specs, output)) > 0
            )
            self._rents[output] = min(offers, default=0)
        return self._rents[output]

    @cached_property
    def plot(self) -> float:
        """Plots are nearly free until most of them are taken."""
        nation = self._country.nation
        full = len(nation.economy.structures) / max(
            1, len(nation.territory) * self._country.rules.structures.plots
        )
        return _LAST_PLOT * self.industry * full * full * full

    @cached_property
    def building_scores(self) -> bool:
        """Whether Wealth scores more when it is turned into structures than when it is kept."""
        return self._score_from_building > self._country.rules.score.wealth / 100

    @cached_property
    def point_of_score(self) -> float:
        """The Wealth that buys a point of score in the cheapest way that is always open."""
        return 1 / max(_LEAST_SCORE, self._country.rules.score.wealth / 100, self._score_from_building)

    @cached_property
    def months_of_score(self) -> float:
        """How many months of its idle income a point of Industry also scores, if it lasts to the end."""
        score, left = self._country.rules.score, self._country.months_left
        counted = min(1, left / score.output_months) if left else 1
        return counted * score.output / 100 * self.point_of_score / max(_LEAST_WAGE, self.idle_industry)

    @cached_property
    def _score_from_building(self) -> float:
        rules = self._country.rules
        materials = sum(
            rules.mines[good].draft * due for good, due in rules.designs.needs.items() if good in rules.mines
        )
        return rules.score.structures / (100 * self.industry + 2 * materials * self.wage)
