"""A Briefing, read once for all the advisers."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from newdawn.atlas.hexes import fringe
from newdawn.autoplay.advisers.budget import Budget
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, SKILLS, Skill
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.core.goods import INDUSTRY, WEALTH, Bill
from newdawn.core.orders import Order
from newdawn.core.schema import MAX_AMOUNT
from newdawn.core.seeded_random import SeededRandom
from newdawn.core.storage import digest
from newdawn.economy.rules.building import materials
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.build_order import Build
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import DrawUp, in_use
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.research.rules.state import Design


def orderable(figure: int) -> int:
    """A figure cut down to the largest that an order may carry."""
    return min(figure, MAX_AMOUNT)


class Advice(NamedTuple):
    """Orders that belong together, and why they are given, in a sentence that is addressed to the player."""

    reason: str
    orders: list[Order]


class Situation:
    """What the advisers know, and their orders so far.

    It is also a View, against which orders are checked.
    """

    def __init__(
        self,
        briefing: Briefing,
        rules: Ruleset,
        temperament: Temperament,
        skill: Skill = SKILLS[DEFAULT_DIFFICULTY],
    ) -> None:
        self.briefing, self.rules, self.temperament, self.skill = briefing, rules, temperament, skill
        self.nation = nation = briefing.nation
        self.month, self.factions, self.extent = briefing.month, briefing.factions, briefing.extent
        self.calendar, self.old_map, self.places = briefing.calendar, briefing.old_map, briefing.places
        self.hex_name = briefing.hex_name
        self.catalogue = Catalogue.whole(nation.research, rules)
        self.notes: dict[Hashable, Any] = {Catalogue: self.catalogue}
        self.rng = SeededRandom(digest([nation.id, briefing.month, nation.citizens, nation.economy.stocks]))
        self.enemies = nation.enemies
        self.orders: list[Order] = []
        self.advice: list[Advice] = []
        """The same orders, in groups."""
        self._group: Advice | None = None
        self.budget = Budget(Counter(nation.economy.stocks))

    def order(self, order: Order, reason: str = "") -> bool:
        """Gives the order if it is legal as things stand. Inside `because`, it needs no reason of its own."""
        if self.frozen and isinstance(order, ResearchMetaCap | DrawUp):
            return False
        legal = all(objection.severity != "error" for objection in order.check(self, self.rules))
        if legal:
            self.add(order, reason)
        return legal

    def add(self, order: Order, reason: str = "") -> None:
        """Gives an order unchecked, as is needed for one that builds a design of this same month."""
        self.orders.append(order)
        if self._group:
            self._group.orders.append(order)
        else:
            self.advice.append(Advice(reason, [order]))

    def commission(self, design: str, count: int, label: str | None = None) -> bool:
        """Orders units or structures out of the budget, if it has the materials. Returns whether it did."""
        specs, count = self.catalogue[design], min(count, self.rules.structures.max_order)
        affordable = self.budget.has_goods(specs.price, count)
        if ordered := affordable and self.order(Build(count=count, design=design, hex=label)):
            self.budget.spend(specs.price, count, specs.template.months)
        return ordered

    @contextmanager
    def because(self, reason: str) -> Iterator[None]:
        """Makes one piece of advice of the orders given inside it. An outer group takes in an inner one."""
        if self._group:
            yield
            return
        self._group = group = Advice(reason, [])
        yield
        self._group = None
        if group.orders:
            self.advice.append(group)

    def attends(self) -> bool:
        """Returns whether it gets round, this month, to a piece of work that could wait."""
        return self.rng.chance(self.skill.diligence)

    @property
    def frozen(self) -> bool:
        """Whether it has stopped making new Meta-Caps and designs."""
        last = self.temperament.frozen_after
        return last is not None and self.month > last

    @property
    def trial_months(self) -> int:
        """How long it tries a part that may be flawed."""
        return 0 if self.temperament.risks == "all" else self.skill.trial_months

    def capacity(self, flow: str) -> int:
        return self.briefing.capacity(flow)

    @cached_property
    def manned_industry(self) -> int:
        """Its Industry, less what had no workers last month. This is the measure of the army it can keep."""
        works = self.briefing.report.works if self.briefing.report else ()
        unmanned = sum(each.capacity - each.staffed for each in works if each.key == INDUSTRY)
        return max(0, self.capacity(INDUSTRY) - unmanned)

    def held(self, good: str) -> int:
        return self.nation.economy.stocks.get(good, 0)

    @property
    def spare_wealth(self) -> int:
        return self.held(WEALTH) - self.temperament.savings

    def price(self, design: str) -> int:
        return self.catalogue[design].price[INDUSTRY]

    def materials(self, design: str) -> Bill:
        return materials(self.catalogue[design])

    @cached_property
    def designs(self) -> list[Design]:
        return in_use(self.nation.research)

    @cached_property
    def on_order(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for job in self.nation.economy.queue:
            counts[job.design] += job.count
        return counts

    @cached_property
    def borderland(self) -> list[str]:
        """The charted hexes next to its own."""
        return list(filter(self.nation.chart.__contains__, fringe(tuple(self.nation.territory))))

    @cached_property
    def neighbours(self) -> list[str]:
        return sorted({owner for label in self.borderland if (owner := self.nation.chart[label].owner)})

    @cached_property
    def foes(self) -> list[str]:
        """Returns the faction's enemies, but for the scavengers who are everyone's."""
        return sorted(key for key in self.enemies if self.briefing.factions[key].role != "scavengers")
