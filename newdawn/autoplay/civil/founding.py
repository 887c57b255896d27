"""The founding buy: the traits and levels that are worth the most for the points."""

from collections.abc import Iterator
from itertools import chain, combinations

from newdawn.autoplay.civil.country import YEAR
from newdawn.autoplay.civil.survey import Survey
from newdawn.engine.worldgen.point_buy import Found, raise_price
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.research.rules.technology import level_cost

# It tries every mix of this many of the best advantages and of the mildest disadvantages.
_ADVANTAGES, _DISADVANTAGES = 7, 5
# A level that is bought at the start comes about this many months sooner than a researched one would.
_HEAD_START = 2 * YEAR
# The research that it saves would have been paid for when the nation was richer, so it counts for less.
_SAVED_LATER = 0.7
# For a nation that thinks of nothing but war, a point that is spent on it is worth this many months' income.
_POINT_FOR_WAR = 0.48
# The percent of its thoughts that go to war, beyond its army's share of the budget. Anyone may be attacked.
_WARINESS = 38
# A trait that it favours counts for this many times its worth.
_TASTE = 1.3

Raise = tuple[dict[str, int], int, float]
"""Levels to buy together, with their price in points and their worth."""


def found(survey: Survey) -> None:
    now, mind = survey.now, survey.now.temperament
    points = now.nation.creation_points
    if points is None or not mind.founds:
        return
    choices = [mind.founding] if mind.founding else []
    reason = "Create your nation with the traits and technology that suit this adviser. It is done only once."
    for purchase in chain(
        choices, _buys(survey, points) if now.skill.tailors_founding else (), _presets(survey)
    ):
        if now.order(purchase, reason):
            return


def _presets(survey: Survey) -> Iterator[Found]:
    """Yields the ready purchases, those that are most to its taste first."""
    presets = survey.now.rules.presets

    def worth(key: str) -> tuple[int, float]:
        levels = sum(_worth_of_level(survey, each) * by for each, by in presets[key].raises.items())
        traits = presets[key].traits
        return sum(_is_favoured(survey, each) for each in traits), levels + sum(
            _worth_of_trait(survey, each) for each in traits
        )

    yield from (Found(preset=key) for key in sorted(presets, key=worth, reverse=True))


def _buys(survey: Survey, points: int) -> Iterator[Found]:
    """Yields buys of its own, the best first. Some break a rule, and will be refused."""
    rules = survey.now.rules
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
    for _, traits, raised in sorted(buys, key=lambda buy: -buy[0]):
        yield Found(traits=traits, raises=raised)


def _worth_of_level(survey: Survey, key: str) -> float:
    """Returns the research that a bought level saves, and what it does in the months that it comes sooner."""
    technology, level = survey.technology, survey.now.nation.research.levels[key]
    if level >= MAX_TECH_LEVEL:
        return 0
    saved = level_cost(key, level, survey.now.rules) * technology.price_of_point * _SAVED_LATER
    return saved + technology.effect_of_level(key) * min(_HEAD_START, survey.country.horizon)


def _worth_of_trait(survey: Survey, key: str) -> float:
    """Returns what a trait comes to over the game.

    One that does nothing for the economy is taken to be for war, and as good or bad as its price says.
    """
    now, trait = survey.now, survey.now.rules.traits[key]
    goods = sum(
        amount * (now.rules.goods[good].cash or min(1, survey.prices.goods[good]))
        for good, amount in trait.goods.items()
    )
    at_home = survey.worth.of_all(trait.modifiers) * survey.country.horizon + goods
    warlike = (now.temperament.arms_share + _WARINESS) / 100
    worth = at_home or trait.cost * survey.worth.income * _POINT_FOR_WAR * warlike
    return worth * (_TASTE if _is_favoured(survey, key) else 1)


def _is_favoured(survey: Survey, key: str) -> bool:
    trait = survey.now.rules.traits[key]
    return trait.cost > 0 and any(each.stat in survey.now.temperament.favours for each in trait.modifiers)


def _raises(survey: Survey) -> Iterator[Raise]:
    """Yields a level of each subcategory. Those that multiply Research count only all together."""
    rules, levels = survey.now.rules, survey.now.nation.research.levels
    together = rules.advancement.multiplier
    for keys in (together, *((key,) for key in levels if key not in together)):
        if rules.creation.level_prices and all(levels[key] < MAX_TECH_LEVEL for key in keys):
            price = sum(raise_price(key, 1, rules) for key in keys)
            yield dict.fromkeys(keys, 1), price, sum(_worth_of_level(survey, key) for key in keys)


def _spend_on_levels(raises: list[Raise], points: int, per_point: int) -> tuple[dict[str, int], float]:
    """Returns the best levels that these points buy, and their worth with that of the points left over."""
    bought, total = dict[str, int](), 0.0
    for levels, price, worth in sorted(raises, key=lambda each: -each[2] / (each[1] or 1)):
        if price <= points and worth > price * per_point:
            bought, points, total = bought | levels, points - price, total + worth
    return bought, total + points * per_point
