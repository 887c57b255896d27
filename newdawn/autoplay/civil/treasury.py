"""Wealth, debt and mobilisation: what a nation can afford this month, and how it is shared out."""

from functools import cached_property

from newdawn.autoplay.civil.contentment import Contentment
from newdawn.autoplay.civil.country import Country
from newdawn.autoplay.civil.options import Output
from newdawn.autoplay.civil.prices import Prices
from newdawn.autoplay.civil.supply import Supply
from newdawn.autoplay.civil.technology import Technology
from newdawn.core.goods import INDUSTRY, RESEARCH, WEALTH
from newdawn.core.totals import ceil_div
from newdawn.economy.rules.schema import EconomyStat
from newdawn.economy.rules.state import Job
from newdawn.economy.rules.works import plants

# It spends what it has beyond its savings, or makes up what it lacks, over this many months.
_SPREAD = 4
# Labs never take more than this share of the workers that they share with factories.
_MOST_IN_LABS = 0.45
# They may take this share, so that projects do not stop.
_MOST_FOR_PROJECTS = 0.7
# With this many times the labs that it should staff, it no longer lets them go first.
_CROWDED = 1.15
# The share of its credit that it will use in the gravest danger, and when the score is about to be counted.
_MOST_CREDIT = 0.7
# In this much danger, factories get their workers before labs do.
_GRAVE = 85
_LAST_MONTHS = 4
# A nation with a usual taste for research sets aside this share of its surplus, from this month on.
_FOR_RESEARCH, _FIRST_STUDIES = 0.45, 7
# That shrinks to nothing as its debt nears this share of its credit, and stops at war in this much danger.
_MOST_DEBT, _MOST_DANGER = 0.6, 70
# The share of the Industry and Research that it expects to have workers for that surely will.
_SURELY_STAFFED = 0.95
# However keen it is, it sets aside no more than this share of its surplus.
_MOST_FOR_RESEARCH = 0.6


class Treasury:
    def __init__(
        self,
        country: Country,
        prices: Prices,
        supply: Supply,
        contentment: Contentment,
        technology: Technology,
    ) -> None:
        self._country, self._prices, self.supply = country, prices, supply
        self._contentment, self._technology = contentment, technology
        self._now, self._rules = country.now, country.rules
        self.hands = max(0, self._now.briefing.outlook.workforce.value - supply.workers)
        """The workers who are left for factories and labs."""
        self.credit = self._now.briefing.outlook.credit_limit.value

    @cached_property
    def most_labs(self) -> float:
        return self._points_from(RESEARCH, self.hands * _MOST_IN_LABS)

    @cached_property
    def first_served(self) -> str | None:
        """Whether factories or labs get their workers first, as a flow. None if they share in proportion."""
        now, research, technology = self._now, self._country.nation.research, self._technology
        teams = len(research.projects) + (not self.ending)
        for_projects = self.research_for(teams, research.commitment_floor if research.projects else 0)
        wanted = max(for_projects, technology.wanted / technology.multiplier)
        if not wanted or (now.budget.danger >= _GRAVE and not research.projects):
            return INDUSTRY
        crowded = now.capacity(RESEARCH) > self.most_labs * _CROWDED
        starved = research.projects and now.capacity(RESEARCH) * self._share_staffed < for_projects
        if starved and self._jobs(RESEARCH) <= self.hands * _MOST_FOR_PROJECTS:
            return RESEARCH
        return None if crowded or wanted <= now.capacity(RESEARCH) * self._share_staffed else RESEARCH

    @cached_property
    def _share_staffed(self) -> float:
        jobs = sum(map(self._jobs, plants(self._rules)))
        return min(1, self.hands / max(1, jobs))

    @cached_property
    def research(self) -> int:
        """The points of Research that will have workers."""
        return self._staffed(RESEARCH, INDUSTRY)

    @cached_property
    def industry(self) -> int:
        """The points of Industry that will have workers."""
        return self._staffed(INDUSTRY, RESEARCH)

    def _staffed(self, flow: str, other: str) -> int:
        most, staffing = self._now.capacity(flow), self._country.staffing(Output(flow))
        if not staffing.draft:
            return most
        if self.first_served is None:
            return min(most, staffing.points_from(int(self._jobs(flow) * self._share_staffed)))
        taken = self._jobs(other) if self.first_served == other else 0
        return min(most, self._points_from(flow, self.hands - taken))

    def _jobs(self, flow: str) -> int:
        return self._country.staffing(Output(flow)).workers_for(self._now.capacity(flow))

    def _points_from(self, flow: str, hands: float) -> int:
        staffing = self._country.staffing(Output(flow))
        return staffing._replace(draft=max(1, staffing.draft)).points_from(int(max(0, hands)))

    @cached_property
    def surplus(self) -> float:
        """What it would gain in a month if it mobilised only the Industry for its upkeep."""
        country, prices, bills = self._country, self._prices, self.supply.bills
        domestic = ("", country.base(EconomyStat.TRADE))
        trade = country.effects.total(EconomyStat.TRADE, domestic).value * prices.tax
        idle = self.industry * prices.idle_industry + self.research * self._rules.labs.idle_wealth
        salaries = sum(each.salary for each in country.nation.court.leaders)
        interest = max(0, -self._now.held(WEALTH)) * self._rules.treasury.interest / 100
        return trade + idle - salaries - interest - bills.get(WEALTH, 0) - self.upkeep * prices.industry

    @cached_property
    def upkeep(self) -> int:
        """The Industry that upkeep takes. A batch that splits can take a point more."""
        return self.supply.bills.get(INDUSTRY, 0) + 2

    @cached_property
    def ending(self) -> bool:
        """Whether the score is so soon to be counted that savings are of no more use."""
        return (self._country.months_left or _LAST_MONTHS + 1) <= _LAST_MONTHS

    @cached_property
    def reserve(self) -> float:
        """The Wealth that it means to keep. Below 0, it is the debt that it will run."""
        if self.ending:
            return -self.credit * _MOST_CREDIT if self._prices.building_scores else 0
        savings = max(-self.credit * _MOST_CREDIT, self._now.temperament.savings)
        danger = max(0, self._now.budget.danger - 50) / 50
        return savings - danger * (savings + self.credit * _MOST_CREDIT)

    @cached_property
    def funds(self) -> float:
        """What it can spend this month."""
        months = min(_SPREAD, self._country.horizon)
        return max(0, self.surplus + (self._now.held(WEALTH) - self.reserve) / months)

    @cached_property
    def set_aside(self) -> float:
        """The Wealth that goes to Research whatever else it wants, as building would leave none."""
        now = self._now
        besieged = now.foes and now.budget.danger > _MOST_DANGER
        if now.month < _FIRST_STUDIES or besieged or not self._technology.wanted:
            return 0
        solvency = max(0, min(1, 1 + now.held(WEALTH) / max(1, self.credit * _MOST_DEBT)))
        keenness = now.temperament.research * now.skill.effort / 100**2
        return max(0, self.surplus) * min(_MOST_FOR_RESEARCH, _FOR_RESEARCH * keenness) * solvency

    @cached_property
    def _studies(self) -> int:
        """The points of Research that what it sets aside will pay for."""
        return min(self.research, int(self.set_aside / self.price_of_research))

    @cached_property
    def most_mobilised(self) -> float:
        """The points of Industry and Research together that the people will bear."""
        both, support = self._now.capacity(INDUSTRY) + self._now.capacity(RESEARCH), self._rules.support
        tireless = (
            (self.industry + self.research) * _SURELY_STAFFED * support.exhausted_above / 100
            if support.exhausted
            else both
        )
        return min(tireless, self._contentment.most_mobilised * both)

    @cached_property
    def most_industry(self) -> float:
        """The Industry that it has the workers, the Energy and the support for."""
        per_point = self._rules.industry.energy / 100
        powered = (self._power - self.supply.energy_for_processes) / per_point if per_point else self.industry
        bearable = max(self.most_mobilised - max(self.research_owed, self._studies), self.most_mobilised / 2)
        return max(0, min(self.industry, max(powered, self._rules.power.by_hand), bearable))

    @cached_property
    def blackout(self) -> bool:
        """Whether farms and the like would leave it no Energy to build more power stations with."""
        left = self._power - self.supply.energy_for_processes
        return (
            left < self._rules.power.by_hand * self._rules.industry.energy / 100 and self._share_staffed >= 1
        )

    @cached_property
    def _power(self) -> float:
        """The Energy that its stations could make from the fuel in stock."""
        country, made = self._country, dict[str, float]()
        for source in self._rules.power.sources.values():
            stations = country.has(source.capacity)
            stock = self._now.held(source.burns) if source.burns else 0
            burnable = min(stock, country.nation.economy.burn_limits.get(source.burns or "", stock))
            fuelled = burnable * source.energy / 10 if source.burns else stations
            made[source.capacity] = min(stations, made.get(source.capacity, 0) + fuelled)
        return sum(made.values()) + self._rules.power.by_hand

    @cached_property
    def queued(self) -> int:
        """The Industry that the jobs in the queue can take this month."""
        return sum(map(self._instalment, self._country.jobs))

    @cached_property
    def queued_for_works(self) -> int:
        """The part of that which is for structures."""
        catalogue = self._now.catalogue
        return sum(
            self._instalment(job) for job in self._country.jobs if not catalogue[job.design].propulsion
        )

    def _instalment(self, job: Job) -> int:
        specs = self._now.catalogue[job.design]
        price = specs.price[INDUSTRY]
        instalment = ceil_div(price, specs.template.months)
        return instalment * job.waiting + sum(min(instalment, price - each.industry) for each in job.begun)

    def industry_for(self, funds: float) -> int:
        """Returns the Industry that it could put into building with these funds."""
        return int(max(0, min(self.most_industry - self.upkeep, funds / self._prices.industry)))

    @cached_property
    def investment_funds(self) -> float:
        """What it can spend on works that it cannot do without, or that soon pay for themselves."""
        loan = self.credit * self._now.skill.borrowing / 100
        return max(self.funds, self.surplus + (self._now.held(WEALTH) + loan) / 2, self.surplus / 2)

    @cached_property
    def research_owed(self) -> int:
        """The Research to mobilise so that its projects go on, as the year's commitment is served first."""
        research = self._country.nation.research
        return (
            self.research_for(len(research.projects), research.commitment_floor) if research.projects else 0
        )

    def research_for(self, projects: int, commitment: int) -> int:
        return ceil_div(commitment + projects * self._rules.projects.team, self._technology.multiplier)

    @cached_property
    def price_of_research(self) -> float:
        """What mobilising a staffed point of Research takes from this month's funds."""
        return max(self._prices.wage, self._prices.mobilising_research + self._rules.labs.idle_wealth)

    @cached_property
    def free_teams(self) -> int:
        """The projects that it could start and staff."""
        research = self._country.nation.research
        purse = self._now.held(WEALTH) + self.surplus + self.credit * _MOST_CREDIT
        points = min(self.research, int(purse / self.price_of_research)) * self._technology.multiplier
        return max(
            0, (points - research.commitment_floor) // self._rules.projects.team - len(research.projects)
        )

    @cached_property
    def labs_wanted(self) -> float:
        """The points of Research that it could go on paying for, and has a use for."""
        now, technology = self._now, self._technology
        arms = max(now.budget.danger, now.temperament.arms_share / 2) / 100
        displaced = self._prices.research - self.price_of_research
        steady = self.surplus + (now.held(WEALTH) - self.reserve) / (2 * _SPREAD) + self.research * displaced
        affordable = steady * (1 - arms) * now.skill.effort / 100 / self._prices.research
        affordable = max(affordable, self.set_aside / self.price_of_research)
        for_projects = self.research_for(now.skill.projects, 0) if now.temperament.research else 0
        return min(
            self.most_labs, max(0, min(affordable, technology.wanted / technology.multiplier)) + for_projects
        )

    @cached_property
    def factories_wanted(self) -> float:
        """The points of Industry that would give work to everyone who is not in a lab."""
        labs = min(
            self._country.capacity(Output(RESEARCH)),
            self.most_labs,
            self._technology.wanted / self._technology.multiplier,
        )
        in_labs = self._country.staffing(Output(RESEARCH)).workers_for(int(labs))
        return self._points_from(INDUSTRY, self.hands - in_labs)
