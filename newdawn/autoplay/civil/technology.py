"""Technology: which levels are worth their price, how much Research they call for, and the focus."""

from functools import cached_property

from newdawn.autoplay.civil.country import YEAR, Country
from newdawn.autoplay.civil.prices import Prices
from newdawn.autoplay.civil.worth import Worth
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.research.rules.technology import level_cost

# The share of a month's income that any level is worth for what it does in war and may unlock.
_ANY_LEVEL = 0.15
# How many times as much a level is worth when the army has asked for it.
_ASKED_FOR = 3
# Rolls fail, and their points overshoot, so it pays for this much more than the levels cost.
_MARGIN = 1.15


class Technology:
    def __init__(self, country: Country, prices: Prices, worth: Worth) -> None:
        self._country, self._prices, self._worth, self._rules = country, prices, worth, country.rules
        now, rules = country.now, country.rules.advancement
        self._research, self.multiplier = country.nation.research, now.briefing.outlook.research_multiplier
        self.months_to_rolls = YEAR - now.calendar.month_of_year(now.month) + 1
        """The months, with this one, in which Research still counts toward this December."""
        self._score = country.rules.score.tech_levels / 100 * prices.point_of_score
        self._per_point_month = worth.draws() * rules.points / rules.point_months_per_roll
        self.price_of_point = prices.research / (self._per_point_month * self.multiplier)
        """What a point toward a level costs, in Wealth."""

    def effect_of_level(self, key: str) -> float:
        """Returns what a level of a subcategory does for the economy, in Wealth a month."""
        keys = self._rules.advancement.multiplier
        faster = self._worth.research_spending / (len(keys) * self.multiplier) if key in keys else 0
        return faster + self._worth.of_all(self._rules.technology[key].modifiers)

    @cached_property
    def _level_worth(self) -> dict[str, float]:
        """What a level of each subcategory that is not yet at the top would come to in all."""
        country, levels = self._country, self._research.levels
        in_force = max(0, country.horizon - self.months_to_rolls)
        any_level = self._worth.income * _ANY_LEVEL * min(1, in_force / YEAR)
        asked = country.now.budget.technology_wanted
        return {
            key: (self._score + any_level + self.effect_of_level(key) * in_force)
            * (_ASKED_FOR if asked.get(key, 0) > level else 1)
            for key, level in levels.items()
            if level < MAX_TECH_LEVEL
        }

    @cached_property
    def wanted(self) -> float:
        """The Research a month, after the multiplier, that would buy by December every level worth buying."""
        country, research = self._country, self._research
        if (country.months_left or YEAR) < self.months_to_rolls:
            return 0
        appetite, points = country.now.temperament.research / 100, 0
        for key, worth in self._level_worth.items():
            begun = research.points.get(key, 0)
            for level in range(research.levels[key], MAX_TECH_LEVEL):
                cost, begun = level_cost(key, level, self._rules) - begun, 0
                if cost * self.price_of_point > worth * appetite:
                    break
                points += cost
        rules = self._rules.advancement
        useful = min(points * _MARGIN / self._per_point_month, rules.most_rolls * rules.point_months_per_roll)
        return max(0, useful - research.point_months) / self.months_to_rolls

    def focus(self, commitment: int) -> str | None:
        """Returns the subcategory in which the focus's share of this December's points would do the most."""
        weight, others = self._rules.advancement.focus_weight, len(self._level_worth) - 1
        points = (self._research.point_months + commitment * self.months_to_rolls) * self._per_point_month
        each, focused = (max(1, points) * share / max(1, weight + others) for share in (1, weight))
        return max(
            self._level_worth, key=lambda key: self._gain(key, focused) - self._gain(key, each), default=None
        )

    def _gain(self, key: str, points: float) -> float:
        """Returns what these points would be worth in a subcategory.

        While there are more Decembers to come, points that stop short of a level are not lost, and the
        score of a level would come anyway. What counts then is how soon its effects come.
        """
        research, levels = self._research, 0.0
        points += research.points.get(key, 0)
        for level in range(research.levels[key], MAX_TECH_LEVEL):
            levels += max(0, min(1, points / (cost := level_cost(key, level, self._rules))))
            points -= cost
        if self._country.horizon < self.months_to_rolls + YEAR:
            return levels * self._level_worth[key]
        return levels * (self._level_worth[key] - self._score)
