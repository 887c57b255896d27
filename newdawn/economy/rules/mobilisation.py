"""Paying to turn Industry and Research from private work to the state's."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.goods import ENERGY, INDUSTRY, RESEARCH, WEALTH
from newdawn.core.modifiers import Effects
from newdawn.core.orders import Choices, Objection, Order, warning
from newdawn.core.totals import Total, ceil_div
from newdawn.economy.rules.rationing import ration
from newdawn.economy.rules.schema import EconomyRules, EconomyStat
from newdawn.economy.rules.shortages import MOBILISATION
from newdawn.economy.rules.state import EconomyContext, EconomyView
from newdawn.economy.rules.works import Workplan, plants
from newdawn.factions.rules.support import judge_mobilisation
from newdawn.research.rules.projects import research_price

# The flow that was lacking, by a warning's kind and subject.
_LACKING = {
    ("job_waiting", INDUSTRY): INDUSTRY,
    ("special_project_short", INDUSTRY): INDUSTRY,
    ("special_project_short", RESEARCH): RESEARCH,
    ("short_team", None): RESEARCH,
    ("commitment_short", None): RESEARCH,
}


def industry_price(support: int, rules: EconomyRules, effects: Effects) -> Total:
    """The Wealth that it costs to mobilise a hundred points of Industry."""
    price, treasury = rules.treasury.industry_price, rules.treasury
    swing = price * (treasury.price_base - support - 100)
    return effects.total(
        EconomyStat.INDUSTRY_PRICE, ("Price", price * 100), ("Domestic Support", swing)
    ).within(0)


def mobilise(context: EconomyContext, plan: Workplan) -> dict[str, int]:
    """Pays to mobilise Industry and Research, and returns the points of each that were paid for."""
    works, rules = plan.works, context.rules
    prices = {
        INDUSTRY: industry_price(context.nation.support, rules, context.effects).value,
        RESEARCH: research_price(rules, context.effects).value * 100,
    }
    ordered = {flow: context.nation.economy.mobilised.get(flow, 0) for flow in prices}
    wanted = {flow: min(ordered[flow], works[flow].staffed) for flow in prices}
    claims = {flow: ceil_div(points * prices[flow], 100) for flow, points in wanted.items()}
    funds = ration(context, WEALTH, claims, {flow: works[flow].sector for flow in prices})
    mobilised = {}
    for flow, price in prices.items():
        mobilised[flow] = min(wanted[flow], funds[flow] * 100 // price) if price else wanted[flow]
        context.ledger.post(WEALTH, -ceil_div(mobilised[flow] * price, 100), f"Mobilised {works[flow].name}")
        if mobilised[flow] < wanted[flow]:
            works[flow].short_of = [WEALTH]
        elif mobilised[flow] == ordered[flow]:
            # Any workers that it lacks would have done private work.
            works[flow].short_of = []
    capacity, staffed = (
        sum(works[flow].capacity for flow in prices),
        sum(works[flow].staffed for flow in prices),
    )
    judge_mobilisation(context, sum(mobilised.values()), capacity, staffed)
    return mobilised


def explain_shortfalls(context: EconomyContext, plan: Workplan) -> None:
    """Names mobilisation as the cause in each warning that mobilising more would answer."""
    for place, event in enumerate(context.events):
        flow = _LACKING.get((event.kind, event.subject))
        if flow and _could_mobilise_more(context, plan, flow):
            work = plan.works[flow]
            cause = f"You have mobilised only {work.made:,} of your {work.capacity:,} {work.name}."
            context.events[place] = replace(event, text=f"{event.text} {cause}", subject=MOBILISATION)


def _could_mobilise_more(context: EconomyContext, plan: Workplan, flow: str) -> bool:
    """Whether all that was ordered was delivered, with workers, Energy and Wealth to spare."""
    work, power = plan.works[flow], plan.works[ENERGY]
    has_power = not power.short_of and power.planned < max(1, power.capacity)
    return (
        context.nation.economy.mobilised.get(flow, 0) == work.made < work.staffed
        and (has_power or not plants(context.rules)[flow].energy)
        and context.ledger.available(WEALTH) > 0
    )


class Mobilise(Order):
    """Set how much Industry or Research works for you each month. The rest earns Wealth."""

    type: Literal["mobilise"] = "mobilise"
    flow: Annotated[Literal["industry", "research"], *terms.WORD]
    """Industry or Research."""
    points: terms.Amount
    """Points a month. Research is counted before the multiplier."""

    syntax = "mobilise {flow} {points}"
    example = "mobilise industry 10"
    aliases = ("mobilize",)
    step = Step.WORKFORCE
    topic = "economy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        return {"flow": [(flow, rules.goods[flow].name) for flow in plants(rules)]}

    def subject(self, view: EconomyView) -> str:
        return f"the mobilisation of {self.flow}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        if self.points > (most := view.capacity(self.flow)):
            yield warning(
                f"You have {most} {rules.goods[self.flow].name}, so no more than that is mobilised."
            )

    def apply(self, context: EconomyContext) -> None:
        context.nation.economy.mobilised[self.flow] = self.points
