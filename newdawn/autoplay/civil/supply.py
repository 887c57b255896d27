"""How much of each good a nation should make in a month, worked back from what it uses."""

from collections import defaultdict
from functools import cached_property
from math import ceil
from typing import NamedTuple

from newdawn.autoplay.civil.contentment import Contentment
from newdawn.autoplay.civil.country import Country
from newdawn.autoplay.civil.options import Output
from newdawn.autoplay.civil.prices import UNOBTAINABLE, Prices
from newdawn.core.goods import ENERGY, FLOWS, INDUSTRY, RESEARCH, WATER, WEALTH, Bill, multiplied, summed
from newdawn.economy.rules.schema import PowerSource, Process
from newdawn.economy.rules.structures import structure_upkeep
from newdawn.factions.rules.population import civilian_needs
from newdawn.military.rules.upkeep import training_cost, wartime_upkeep
from newdawn.research.rules.specs import UPKEEP_SCALE

# It likes to hold this many months' use of a good, and takes `_CATCH_UP` months to get there.
_MONTHS_IN_STOCK = 3
_CATCH_UP = 10
# The months in which it tries to find what the army or a builder has asked for.
_HURRY = 4
# The months in which it makes up the stock that it keeps for sale.
_RESTOCK = 6
# A good is running out if it would be short within this many months.
_SOON = 4
# It turns to another process when it has the materials for fewer than this many batches of one.
_LAST_BATCHES = 20
_REPEATED = 0.6
_HEADROOM = 1.04
# Power stations burn what refineries make, and refineries use power, so the plan is worked out twice.
_ROUNDS = 2


class Line(NamedTuple):
    """A mine or a process, and what is asked of it."""

    good: str
    output: Output
    draft: int
    wanted: float


class Supply:
    """`building` is the Industry to go into structures."""

    def __init__(self, country: Country, prices: Prices, contentment: Contentment, building: float) -> None:
        self._country, self._prices, self._rules = country, prices, country.rules
        self._luxuries, self._building = contentment.luxuries, building
        self._comforts = {
            good: amount
            for good, amount in contentment.comforts.items()
            if good not in self._luxuries.imports
        }
        self.bills = summed([structure_upkeep(country.nation, country.now.catalogue), _army_upkeep(country)])
        """A month's upkeep of its structures and forces."""
        self.use: defaultdict[str, float] = defaultdict(float)
        """What it goes through in a month, by good."""
        self.lines: dict[str, Line] = {}
        """By the key that limits the mine or the process."""
        for _ in range(_ROUNDS):
            self._plan(self._burnt(self.use[ENERGY]))

    def _plan(self, burnt: dict[str, float]) -> None:
        rules = self._rules
        use = self.use = defaultdict(float, self._final_use)
        for good, amount in burnt.items():
            use[good] += amount
        for key in self._processes:
            process = rules.processes[key]
            wanted = self._to_make(process.makes)
            self.lines[key] = Line(process.makes, Output(process.capacity), process.draft, wanted)
            for good, amount in process.inputs.items():
                use[good] += wanted * amount / process.amount
        for good, mine in rules.mines.items():
            mining = Output.mining(good)
            treasure = rules.goods[good].cash and self._country.wants_treasure
            wanted = max(self._to_make(good), self._country.capacity(mining) if treasure else 0)
            self.lines[good] = Line(good, mining, mine.draft, wanted)

    def _to_make(self, good: str) -> float:
        use, held = self.use[good], self._country.now.held(good)
        asked = max(0, self._stocks_asked.get(good, 0) - held) / _HURRY
        if for_sale := self._luxuries.exports.get(good):
            asked = max(asked, (for_sale + self.stock_wanted(good) - held) / _RESTOCK)
        return max(0, use + max(asked or -use, (use * _MONTHS_IN_STOCK - held) / _CATCH_UP))

    @cached_property
    def _processes(self) -> list[str]:
        """The cheapest process for each good, with each ahead of those that make its inputs."""
        processes, best = self._rules.processes, dict[str, str]()
        for key in sorted(processes, key=lambda key: self._dearness(processes[key])):
            best.setdefault(processes[key].makes, key)
        depths = dict.fromkeys(best, 0)
        for _ in best:
            for good, key in best.items():
                depths[good] = max(depths.get(each, -1) for each in ("", *processes[key].inputs)) + 1
        return [best[good] for good in sorted(best, key=lambda good: -depths[good])]

    def _dearness(self, process: Process) -> tuple[bool, float]:
        """Returns whether a process is down to the last of something mined, and then its price."""
        country = self._country
        spent = any(
            country.in_ground(good) + country.now.held(good) < amount * _LAST_BATCHES
            for good, amount in process.inputs.items()
            if good in self._rules.mines
        )
        return spent, self._prices.of_making(process)

    @cached_property
    def _final_use(self) -> dict[str, float]:
        country, rules, nation = self._country, self._rules, self._country.nation
        people = civilian_needs(int(nation.citizens * _HEADROOM), rules)
        use = defaultdict[str, float](float, summed([people, self.bills, self._comforts]))
        for deal in (each for each in nation.deals.values() if each.since is not None):
            for good, amount in deal.give.goods.items():
                use[good] += amount
        for good, due in rules.designs.needs.items():
            material, percent = self._material_for(good)
            use[material] += self._building * due * percent / 10_000
            # The army asks for a month's materials, and in danger will ask for as much again each month.
            repeated = country.now.budget.goods_wanted[good] * country.now.budget.danger / 100 * _REPEATED
            use[good] += min(repeated, nation.economy.mobilised.get(INDUSTRY, 0) * due / 100)
        for flow, plant in ((INDUSTRY, rules.industry), (RESEARCH, rules.labs)):
            use[ENERGY] += min(country.has(flow), nation.economy.mobilised.get(flow, 0)) * plant.energy / 100
        return {good: amount for good, amount in use.items() if good not in (WEALTH, INDUSTRY)}

    def _material_for(self, good: str) -> tuple[str, int]:
        """Returns the cheapest thing to build with for a good, and the percent of it that is needed."""
        materials = [self._rules.materials[key] for key in self._country.substitutes]
        choices = [(good, 100), *((each.good, each.ratio) for each in materials if each.replaces == good)]
        return min(choices, key=lambda choice: self._prices.goods[choice[0]] * choice[1])

    @cached_property
    def _stocks_asked(self) -> dict[str, int]:
        """The stocks that the army has asked for, and that its own designs call for."""
        country, asked = self._country, dict(self._country.materials_wanted)
        waiting = (
            multiplied(country.now.materials(job.design), job.waiting) for job in country.nation.economy.queue
        )
        for good, amount in summed([country.now.budget.goods_wanted, *waiting]).items():
            asked[good] = max(asked.get(good, 0), amount)
        return {good: amount for good, amount in asked.items() if good not in FLOWS}

    def stock_wanted(self, good: str) -> float:
        return max(self.use[good] * _MONTHS_IN_STOCK, self._stocks_asked.get(good, 0))

    @cached_property
    def sources(self) -> list[PowerSource]:
        """The sources of Energy that it can keep running, the first that it can for each kind of station."""
        first: dict[str, PowerSource] = {}
        for source in filter(self._can_fuel, self._rules.power.sources.values()):
            first.setdefault(source.capacity, source)
        return list(first.values())

    def _can_fuel(self, source: PowerSource) -> bool:
        """Returns whether the source's fuel can be had, and for less Energy than it gives back."""
        if not source.burns:
            return True
        if source.burns in self._rules.mines:
            return self._country.in_ground(source.burns) > 0
        made_by = [
            each for key in self._processes if (each := self._rules.processes[key]).makes == source.burns
        ]
        return self._prices.goods[source.burns] < UNOBTAINABLE / 2 and all(
            2 * each.inputs.get(ENERGY, 0) * 10 < each.amount * source.energy for each in made_by
        )

    def firings(self, energy: float) -> list[tuple[PowerSource, float]]:
        """Returns the Energy that each source would give toward this much."""
        left, firings = max(0, energy - self._rules.power.by_hand), []
        for source in self.sources:
            firings.append((source, given := min(left, self._country.capacity(Output(source.capacity)))))
            left -= given
        return firings

    def _burnt(self, energy: float) -> dict[str, float]:
        return {
            source.burns: given * 10 / source.energy for source, given in self.firings(energy) if source.burns
        }

    def runs_out(self, line: Line) -> bool:
        """Returns whether a good will soon be short. That begins with a month's use still in stock."""
        necessary = self.use[line.good] - self._comforts.get(line.good, 0)
        lacking = necessary - self._country.capacity(line.output)
        return lacking > 0 and self._country.now.held(line.good) - necessary < lacking * _SOON

    @cached_property
    def is_failing(self) -> bool:
        """Whether something that it makes is about to run out, with too little on order to make more."""
        return any(self.runs_out(self.lines[key]) for key in self._processes)

    @cached_property
    def energy_for_processes(self) -> float:
        """The Energy for as much of what is wanted as it has the structures to make."""
        processes, lines = self._rules.processes, self.lines
        return sum(
            min(lines[key].wanted, self._country.capacity(lines[key].output))
            * processes[key].inputs.get(ENERGY, 0)
            / processes[key].amount
            for key in self._processes
        )

    @cached_property
    def workers(self) -> float:
        """The workers that its mines, processes and power stations will take."""
        lines = (line for line in self.lines.values() if line.wanted)
        making = sum(
            self._country.staffing(line.output).workers_for(
                ceil(min(line.wanted, self._country.capacity(line.output)))
            )
            for line in lines
        )
        return making + self.use[ENERGY] * self._rules.power.draft

    @cached_property
    def most_citizens(self) -> float:
        """How many its land can water, for drinking and for farming, year after year."""
        country = self._country
        if not country.recharges(WATER):
            return float("inf")
        renewed = sum(country.seam(label, WATER) for label in country.reserves.get(WATER, ()))
        needs = summed([civilian_needs(country.nation.citizens, self._rules), self.bills])
        water = sum(amount * self._water_in(good, len(self._processes)) for good, amount in needs.items())
        return country.nation.citizens * renewed / max(1, water)

    def _water_in(self, good: str, depth: int) -> float:
        """Returns the Water that goes into a unit of a good, through at most `depth` processes."""
        for process in (self._rules.processes[key] for key in self._processes if depth):
            if process.makes == good:
                return (
                    sum(self._water_in(each, depth - 1) * due for each, due in process.inputs.items())
                    / process.amount
                )
        return good == WATER


def _army_upkeep(country: Country) -> Bill:
    """Returns a month's upkeep of the forces, at the wartime rate for those that may have to march."""
    now, bills = country.now, []
    for batch in country.nation.forces.batches.values():
        specs = now.catalogue[batch.design]
        wartime = wartime_upkeep(specs, batch.heads, country.rules)
        marching = now.foes or batch.moved or batch.fought
        bills.append(wartime if marching else multiplied(specs.upkeep, batch.heads, per=UPKEEP_SCALE))
        if batch.drill != "none":
            bills.append(training_cost(wartime))
    return summed(bills)
