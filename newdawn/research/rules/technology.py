"""Technology levels, the year's commitment, and December's rolls."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Struct

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.checks import Check
from newdawn.core.goods import RESEARCH, TECHNOLOGY
from newdawn.core.modifiers import Effects, Modifier
from newdawn.core.orders import Choices, Objection, Order, error, options, unknown
from newdawn.core.schema import Key
from newdawn.core.totals import Total, ceil_div
from newdawn.core.wording import counted
from newdawn.research.rules.schema import MAX_TECH_LEVEL, ResearchRules
from newdawn.research.rules.state import Research, ResearchContext, ResearchView
from newdawn.research.rules.stats import ResearchStat


class YearEndRoll(Struct, frozen=True):
    number: int
    target: int
    roll: int
    result: str
    gains: dict[str, int]
    """Points by subcategory."""


def multiplier(research: Research, rules: ResearchRules) -> int:
    keys = rules.advancement.multiplier
    return sum(research.levels[key] for key in keys) // len(keys)


def level_cost(key: str, level: int, rules: ResearchRules) -> int:
    """Points to rise from this level to the next."""
    return ceil_div(rules.advancement.level_costs[level - 1] * rules.technology[key].cost, 100)


def technology_modifiers(levels: Mapping[str, int], rules: ResearchRules) -> Iterator[Modifier]:
    for key, technology in rules.technology.items():
        for modifier in technology.modifiers:
            yield modifier.times(levels[key] - 1, f"{technology.name} TL{levels[key]}")


class Commit(Order):
    """Assign Research to advancing technology, every month. It buys rolls in December."""

    type: Literal["commit"] = "commit"
    points: terms.Amount
    """Research a month, after the multiplier. It can be lowered only in January."""
    focus: Annotated[Key | None, terms.KEY] = None
    """A subcategory that successes are more likely to favour."""

    syntax = "commit {points} [focus {focus}]"
    example = "commit 8 focus agricultural biology"
    step = Step.RESEARCH
    topic = "research"

    @classmethod
    def choices(cls, view: ResearchView, rules: ResearchRules) -> Choices:
        return {"focus": options(rules.technology)}

    def subject(self, view: ResearchView) -> str:
        return "the commitment to technology"

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        floor = view.nation.research.commitment_floor
        if self.points < floor:
            points = counted(floor, "point is", "points are")
            yield error(f"{points} committed for this year. That can rise, but not fall until January.")
        if self.focus is not None and self.focus not in rules.technology:
            yield unknown("subcategory", self.focus, rules.technology)

    def apply(self, context: ResearchContext) -> None:
        context.nation.research.commitment = self.points
        context.nation.research.focus = self.focus


def pay_commitment(context: ResearchContext) -> None:
    research = context.nation.research
    research.commitment_floor = research.commitment
    paid = context.ledger.pay_up_to(RESEARCH, research.commitment, "Technology", TECHNOLOGY)
    research.point_months += paid
    if paid < research.commitment:
        context.warn(
            "commitment_short", f"Technology got {paid} of the {research.commitment} Research committed."
        )


def rolls_bought(point_months: int, rules: ResearchRules) -> tuple[int, int]:
    """December's rolls, and the point-months that carry over."""
    price = rules.advancement.point_months_per_roll
    rolls = min(point_months // price, rules.advancement.most_rolls)
    return rolls, point_months - rolls * price


def technology_target(rules: ResearchRules, effects: Effects) -> Total:
    return effects.total(ResearchStat.TECH_CHECK, ("Advancement", rules.advancement.target))


def roll_for_technology(context: ResearchContext) -> list[YearEndRoll]:
    research = context.nation.research
    research.commitment_floor = 0
    count, research.point_months = rolls_bought(research.point_months, context.rules)
    context.tell("tech_rolls", f"This year's Research bought {counted(count, 'roll')} for technology.")
    target = technology_target(context.rules, context.effects)
    rolls = []
    for number in range(1, count + 1):
        check = context.open_dice.check(f"tech/{number}", f"Technology roll {number} of {count}", target)
        if check.passed or check.failed:
            gains = _draw_gains(context, number, check) if check.passed else {}
            rolls.append(
                YearEndRoll(number, target.value, target.value - check.margin, check.result.value, gains)
            )
    return rolls


def _draw_gains(context: ResearchContext, number: int, check: Check) -> dict[str, int]:
    research, rules = context.nation.research, context.rules.advancement
    gains: dict[str, int] = {}
    for draw in range(1, 2 + max(0, check.margin) // rules.margin_per_extra_draw):
        weighted = [
            key
            for key in context.rules.technology
            if research.levels[key] < MAX_TECH_LEVEL
            for _ in range(rules.focus_weight if key == research.focus else 1)
        ]
        if not weighted:
            break
        key = context.open_dice.choose(
            f"tech/{number}/{draw}", f"Where technology roll {number} leads", weighted
        )
        gains[key] = gains.get(key, 0) + rules.points
        gain_points(context, key, rules.points)
    return gains


def gain_points(context: ResearchContext, key: str, points: int) -> None:
    research = context.nation.research
    points += research.points.get(key, 0)
    while (level := research.levels[key]) < MAX_TECH_LEVEL and points >= level_cost(
        key, level, context.rules
    ):
        points -= level_cost(key, level, context.rules)
        research.levels[key] += 1
        context.tell("breakthrough", f"{context.rules.technology[key].name} reached TL{level + 1}.")
    research.points[key] = points if level < MAX_TECH_LEVEL else 0
