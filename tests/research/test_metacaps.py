import icepool
import pytest

from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.research.rules.evaluation import IllegalMetaCapError, MetaCapQuery, evaluate

CANNON = {"range": 3, "firepower": 2, "autoloader": 1}


def rate(metacap_type, caps, technology=None, **more):
    return evaluate(MetaCapQuery(type=metacap_type, caps=caps, **more), standard_ruleset(), technology)


@pytest.mark.parametrize(
    ("metacap_type", "caps", "expected"),
    [
        ("projectile", CANNON, (6, 6, 6)),
        ("projectile", CANNON | {"large": 2}, (8, 4, 6)),
        ("projectile", CANNON | {"compact": 2}, (4, 8, 8)),
        ("projectile", CANNON | {"fragile": 2}, (6, 4, 6)),
        ("projectile", {}, (1, 1, 0)),
        ("wheels", {}, (0, 0, 0)),
        ("armor", {"armor": 1, "compact": 1}, (1, 2, 2)),
        ("armor", {"armor": 1, "large": 1}, (2, 1, 1)),
    ],
)
def test_size_cost_and_rating(metacap_type, caps, expected):
    found = rate(metacap_type, caps)
    assert (found.size, found.cost, found.rating) == expected


@pytest.mark.parametrize(("doublings", "months", "rolls"), [(0, 6, 0), (1, 3, 2), (2, 2, 3)])
def test_each_doubling_halves_the_months_and_brings_its_own_rolls(doublings, months, rolls):
    """The standard rules give a doubling one roll for every four months of work, rounded up."""
    found = rate("projectile", CANNON, doublings=doublings)
    assert (found.months, found.rush_rolls) == (months, rolls)


@pytest.mark.parametrize(
    ("base", "caps", "months"),
    [
        ({"armor": 2, "compact": 1}, {"armor": 3, "compact": 2}, 2),
        ({"armor": 4, "large": 2}, {"armor": 4}, 2),
        ({"armor": 2}, {"armor": 5, "large": 1}, 2),
        ({"armor": 4, "compact": 2}, {"armor": 6}, 2),
        ({"armor": 4}, {"armor": 3}, 1),
    ],
)
def test_only_the_difference_is_researched(base, caps, months):
    assert rate("armor", caps, base=base).months == months


@pytest.mark.parametrize(("old", "new", "rolls"), [(3, 5, 0), (3, 6, 1), (4, 10, 4), (0, 6, 3), (0, 3, 0)])
def test_growth_brings_flaw_rolls(old, new, rolls):
    assert rate("armor", {"armor": new}, base={"armor": old} if old else None).flaw_rolls == rolls


def test_levels_that_are_not_kept_give_no_credit():
    assert rate("projectile", {"firepower": 6}, base={"range": 6}).flaw_rolls == 3


@pytest.mark.parametrize("rolls", [2, 3, 4])
def test_a_leap_is_a_real_gamble(rolls):
    chance = float((rolls @ (3 @ icepool.d6 > 12)).probability(">", 0))
    assert rate("armor", {"armor": 3 + rolls}).flaw_chance == round(chance * 100)
    assert 0.3 <= chance <= 0.7


@pytest.mark.parametrize(
    ("metacap_type", "caps", "more", "message"),
    [
        ("armor", {"armor": 3, "compact": 3}, {}, "Compact is limited to 2"),
        ("armor", {"armor": 4, "large": 2, "fragile": 1}, {}, "Drawbacks together are limited to 2"),
        ("armor", {"armor": 4, "thirsty": 1}, {}, "Thirsty does not fit"),
        ("walk", {"speed": 2, "thirsty": 1}, {}, "Thirsty does not fit"),
        ("projectile", {"rnage": 1}, {}, 'Did you mean "range"'),
        ("catapult", {}, {}, "no type of Meta-Cap"),
        ("armor", {"armor": 1}, {"doublings": 3}, "at most 2 times"),
        ("armor", {"armor": 1}, {"base": {"range": 1}}, "In the base: Range does not fit"),
    ],
)
def test_illegal_metacaps(metacap_type, caps, more, message):
    with pytest.raises(IllegalMetaCapError, match=message):
        rate(metacap_type, caps, **more)


def test_missing_technology_is_only_a_warning():
    levels = dict.fromkeys(standard_ruleset().technology, 2)
    assert rate("energy", {}, levels).warnings == ["Energy needs High Energy Physics at TL4; you have TL2."]
