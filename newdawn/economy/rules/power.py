"""Making the month's Energy."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.goods import ENERGY, WEALTH, Bill, summed, work_key
from newdawn.core.modifiers import Effects
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.core.totals import Total, ceil_div
from newdawn.economy.rules.schema import EconomyRules, EconomyStat
from newdawn.economy.rules.shortages import BURN_ALLOWANCE
from newdawn.economy.rules.state import EconomyContext, EconomyView
from newdawn.economy.rules.works import Work, capacity


class Firing(NamedTuple):
    source: str
    energy: int
    burnt: Bill


def energy_yield(key: str, rules: EconomyRules, effects: Effects) -> Total:
    """The Energy that a power source makes from ten units of its fuel."""
    source = rules.power.sources[key]
    return effects.total(
        EconomyStat.ENERGY_YIELD, (source.name, source.energy), tags={source.capacity}
    ).within(1)


def _fuels(rules: EconomyRules) -> list[str]:
    return [source.burns for source in rules.power.sources.values() if source.burns]


def _firings(context: EconomyContext, wanted: int, fuels: Bill) -> Iterator[Firing]:
    spare: dict[str, int] = {}
    left = dict(fuels)
    for key, source in context.rules.power.sources.items():
        if not wanted:
            return
        if source.capacity not in spare:
            spare[source.capacity] = capacity(context.effects, source.capacity).value
        if not (energy := min(wanted, spare[source.capacity])):
            continue
        burnt = {}
        if source.burns:
            per_ten = energy_yield(key, context.rules, context.effects).value
            energy = min(energy, left.get(source.burns, 0) * per_ten // 10)
            burnt[source.burns] = ceil_div(energy * 10, per_ten)
            left[source.burns] = left.get(source.burns, 0) - burnt[source.burns]
        spare[source.capacity] -= energy
        wanted -= energy
        if energy:
            yield Firing(key, energy, burnt)


def _in_stock(context: EconomyContext) -> Bill:
    """Only what was in stock when the month began can be burnt."""
    ledger = context.ledger
    return {good: min(ledger.opening.get(good, 0), ledger.available(good)) for good in _fuels(context.rules)}


def fuel_wanted(context: EconomyContext, work: Work) -> Bill:
    return _to_burn(context, work, _in_stock(context))


def fuel_to_keep(context: EconomyContext, work: Work) -> Bill:
    """Returns what power stations would burn next month, out of the stocks that there are now."""
    if not context.rules.power.keeps_fuel:
        return {}
    stocks = {good: context.ledger.available(good) for good in _fuels(context.rules)}
    return _to_burn(context, work, stocks)


def _to_burn(context: EconomyContext, work: Work, stocks: Bill) -> Bill:
    limits = context.nation.economy.burn_limits
    burnable = {good: min(held, limits.get(good, held)) for good, held in stocks.items()}
    return summed(firing.burnt for firing in _firings(context, work.staffed, burnable))


def generate(context: EconomyContext, work: Work, demand: int, fuels: Bill) -> None:
    """Makes the month's Energy, burning no more than the demand calls for."""
    rules, ledger = context.rules.power, context.ledger
    by_hand = min(demand, rules.by_hand) if context.nation.citizens else 0
    ledger.post(ENERGY, by_hand, "Hand and animal power")
    wanted = min(work.staffed, demand - by_hand)
    firings = list(_firings(context, wanted, fuels))
    work.made = sum(firing.energy for firing in firings)
    if work.made < wanted:
        work.short_of = [_missing_fuel(context, firings, fuels)]
    elif work.made == demand - by_hand:
        work.short_of = []
    for firing in firings:
        source = rules.sources[firing.source]
        ledger.pay(firing.burnt, source.name, work_key(ENERGY))
        ledger.post(ENERGY, firing.energy, source.name, work_key(ENERGY))
        ledger.pay_up_to(
            WEALTH, ceil_div(sum(firing.burnt.values()) * source.haulage, 10), "Hauling raw fuel"
        )
        if source.reliability is not None:
            target = Total.of([("Reliability", source.reliability)])
            if context.open_dice.check(
                f"boilers/{firing.source}", f"Reliability: {source.name}", target
            ).failed:
                lost = ceil_div(firing.energy * rules.breakdown_loss, 100)
                ledger.post(ENERGY, -lost, "Breakdowns")
                context.warn("breakdown", f"{source.name} broke down, and {lost} Energy was lost.")


def _missing_fuel(context: EconomyContext, firings: list[Firing], fuels: Bill) -> str:
    """The first fuel that an idle power station would burn, unless the player's own limit holds it back."""
    sources, limits, stocks = (
        context.rules.power.sources,
        context.nation.economy.burn_limits,
        _in_stock(context),
    )
    running = summed({sources[firing.source].capacity: firing.energy} for firing in firings)
    for source in sources.values():
        if (
            source.burns
            and running.get(source.capacity, 0) < capacity(context.effects, source.capacity).value
        ):
            limit = limits.get(source.burns)
            if limit is None or fuels.get(source.burns, 0) < limit:
                return source.burns
            if stocks[source.burns] > limit:
                break
    return BURN_ALLOWANCE


class Burn(Order):
    """Limit how much of a fuel your power stations may burn each month."""

    type: Literal["burn"] = "burn"
    good: terms.Key
    """The fuel."""
    limit: terms.Limit
    """The most to burn, or max for no limit."""

    syntax = "burn {good} {limit}"
    example = "burn timber max"
    step = Step.WORKFORCE
    topic = "economy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        return {"good": [(good, rules.goods[good].name) for good in _fuels(rules)]}

    def subject(self, view: EconomyView) -> str:
        return f"the burning of {self.good}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        if self.good not in _fuels(rules):
            yield error(f'"{self.good}" cannot be burnt. These can: {", ".join(_fuels(rules))}.')

    def apply(self, context: EconomyContext) -> None:
        set_limit(context.nation.economy.burn_limits, self.good, self.limit)


def set_limit(limits: dict[str, int], key: str, limit: int | None) -> None:
    if limit is None:
        limits.pop(key, None)
    else:
        limits[key] = limit
