"""The founding buy: the traits and levels that are worth the most for the points."""

from collections.abc import Iterator
from itertools import combinations

from newdawn.autoplay.civil.country import YEAR
from newdawn.autoplay.civil.survey import Survey
from newdawn.engine.worldgen.point_buy import Found, quote, raise_price
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.research.rules.technology import level_cost

# It tries every mix of this many of the best advantages and of the mildest disadvantages.
_ADVANTAGES, _DISADVANTAGES = 7, 5
# A level that is bought at the start comes about this many months sooner than a researched one would.
_HEAD_START = 2 * YEAR
# For a nation that thinks of nothing but war, a point that is spent on it is worth this many months' income.
_POINT_FOR_WAR = 1.2

Raise = tuple[dict[str, int], int, float]
"""Levels to buy together, with their price in points and their worth."""


def found(survey: Survey) -> None:
    now, mind = survey.now, survey.now.temperament
    if now.nation.creation_points is None or not (mind.founding or mind.preset):
        return
    reason = "These traits and levels will do the most for your nation."
    chosen = mind.founding or (_best_buy(survey, now.nation.creation_points) if now.skill.founds else None)
    if not (chosen and now.order(chosen, reason)):
        now.order(Found(preset=mind.preset), "This ready purchase suits the way that you mean to play.")


def _best_buy(survey: Survey, points: int) -> Found | None:
    rules, levels = survey.now.rules, survey.now.nation.research.levels
    worth = {key: _worth_of_trait(survey, key) for key in rules.traits}
    costs = {key: trait.cost for key, trait in rules.traits.items()}
    by_value = sorted(worth, key=lambda key: -worth[key] / (abs(costs[key]) or 1))
    shortlist = [
        *[key for key in by_value if costs[key] >= 0][:_ADVANTAGES],
        *[key for key in by_value if costs[key] < 0][:_DISADVANTAGES],
    ]
    raises = list(_raises(survey))
    spent: dict[int, tuple[dict[str, int], float]] = {}
    buys = []
    for count in range(rules.creation.most_traits + 1):
        for traits in combinations(shortlist, count):
            if (left := points - sum(costs[key] for key in traits)) >= 0:
                if left not in spent:
                    spent[left] = _spend_on_levels(raises, left, rules.creation.wealth_per_point)
                buys.append((spent[left][1] + sum(worth[key] for key in traits), traits, spent[left][0]))
    purchases = (
        Found(traits=traits, raises=raised) for _, traits, raised in sorted(buys, key=lambda buy: -buy[0])
    )
    return next((each for each in purchases if not quote(each, rules, levels, points).faults), None)


def _worth_of_trait(survey: Survey, key: str) -> float:
    """Returns what a trait comes to over the game. One that does nothing for the economy is taken to be for
    war and intrigue, and to be as good or bad as its price says."""
    now, trait = survey.now, survey.now.rules.traits[key]
    goods = sum(
        amount * (now.rules.goods[good].cash or min(1, survey.prices.goods[good]))
        for good, amount in trait.goods.items()
    )
    at_home = survey.worth.of_all(trait.modifiers) * survey.country.horizon + goods
    return at_home or trait.cost * survey.worth.income * _POINT_FOR_WAR * now.temperament.arms_share / 100


def _raises(survey: Survey) -> Iterator[Raise]:
    """Yields a level of each subcategory. Those that multiply Research count only all together."""
    rules, levels, technology = survey.now.rules, survey.now.nation.research.levels, survey.technology
    together = rules.advancement.multiplier
    for keys in (together, *((key,) for key in levels if key not in together)):
        if rules.creation.level_prices and all(levels[key] < MAX_TECH_LEVEL for key in keys):
            saved = sum(level_cost(key, levels[key], rules) for key in keys) * technology.price_of_point
            sooner = sum(map(technology.effect_of_level, keys)) * min(_HEAD_START, survey.country.horizon)
            yield dict.fromkeys(keys, 1), sum(raise_price(key, 1, rules) for key in keys), saved + sooner


def _spend_on_levels(raises: list[Raise], points: int, per_point: int) -> tuple[dict[str, int], float]:
    """Returns the best levels that these points buy, and their worth with that of the points left over."""
    bought, total = dict[str, int](), 0.0
    for levels, price, worth in sorted(raises, key=lambda each: -each[2] / (each[1] or 1)):
        if price <= points and worth > price * per_point:
            bought, points, total = bought | levels, points - price, total + worth
    return bought, total + points * per_point
