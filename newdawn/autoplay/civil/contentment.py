"""Keeping the people behind the government: civilian goods, and how much mobilisation they will bear."""

from functools import cached_property

from newdawn.autoplay.civil.country import YEAR, Country
from newdawn.autoplay.civil.luxuries import Luxuries
from newdawn.autoplay.civil.options import Output
from newdawn.autoplay.civil.prices import Prices
from newdawn.autoplay.civil.worth import Worth
from newdawn.core.goods import WATER
from newdawn.factions.rules.schema import FactionStat
from newdawn.factions.rules.support import MAX_SUPPORT, in_proportion

# Below this much Domestic Support it mobilises no more than the people think right.
_RESTIVE = 40
# It plans for this share of the worst that mobilisation can do to support.
_EXPECTED_STRAIN = 0.5
# A good is handed out only if there is enough for this many months, in the ground or in stock.
_MONTHS_OF_SUPPLY = 24
# New mines count for more than they cost, so that it does not keep changing from one good to another.
_NEW_MINES = 3
_NEARLY_ENOUGH = 0.75
_LAST_PUSH = 3


class Contentment:
    def __init__(self, country: Country, prices: Prices, worth: Worth) -> None:
        self._country, self._prices, self._worth, self._rules = country, prices, worth, country.rules
        self.luxuries, support = Luxuries(country), self._rules.support
        policing = min(support.most_policing, country.has(FactionStat.POLICING))
        unrest = in_proportion(support.conquered, country.nation.unsettled, country.nation.citizens)
        self._pull = support.bills_paid + policing + unrest + country.effects.total(FactionStat.SUPPORT).value
        """The standing change to support each month, before civilian goods and mobilisation."""

    def _pull_for(self, level: int) -> float:
        """Returns the standing change at which support settles at this level."""
        support = self._rules.support
        expected = max(0, level - support.expectations_above) * support.expectations
        return ((level - support.resting) * support.drift + expected) / 100

    @cached_property
    def lacking(self) -> float:
        """The standing change that it has a use for, beyond what it gets without civilian goods."""
        strain = -self._rules.support.over_mobilised * _EXPECTED_STRAIN
        return max(0, self._pull_for(MAX_SUPPORT) + strain - self._pull)

    @cached_property
    def comforts(self) -> dict[str, int]:
        """The goods to hand out each month: the cheapest, for as long as one more is worth its price."""
        rules = self._rules
        amounts = {
            key: amount for key, good in rules.goods.items() if good.appeal and (amount := self._ration(key))
        }
        bills = {key: self._price_of(key, amount) for key, amount in amounts.items()}
        chosen = dict[str, int]()
        for key in sorted(bills, key=bills.__getitem__):
            if self._worth_of_another(len(chosen)) > bills[key]:
                chosen[key] = amounts[key]
        return chosen

    def _worth_of_another(self, kinds: int) -> float:
        """Returns what a month of one more kind of good is worth, when it hands out so many already."""
        now, rules = self._country.now, self._rules
        if kinds >= min(now.temperament.comforts, now.skill.most_comforts):
            return 0
        room = min(self.lacking, rules.comforts.max_support) - kinds * rules.comforts.support
        trade = now.nation.citizens / rules.treasury.citizens_per_trade * rules.comforts.prosperity / 100
        return max(0, min(room, rules.comforts.support)) * self._worth.support + trade * self._prices.tax

    def worth_of_import(self, good: str) -> float:
        """Returns what a unit of a good that it cannot mine is worth for handing out."""
        return self._worth_of_another(len(self.comforts.keys() - {good})) / max(1, self.luxuries.ration(good))

    def _price_of(self, good: str, amount: int) -> float:
        """Returns the monthly price of handing out a good, with that of any mines that it would need."""
        if good in self.luxuries.imports:
            return 0
        mining = Output.mining(good)
        lacking = max(0, amount - self._country.capacity(mining))
        return amount * self._prices.goods[good] + lacking * self._prices.rent(mining) * _NEW_MINES

    def _ration(self, good: str) -> int:
        """Returns how much of a good it could go on handing out, or 0 if that would content too few."""
        country, luxuries = self._country, self.luxuries
        enough, left = luxuries.ration(good), luxuries.spare_in_ground(good)
        if good in luxuries.imports:
            spare = luxuries.spare_in_stock(good)
        elif not (left and country.can_build(Output.mining(good))):
            return 0
        elif country.recharges(good):
            spare = left // YEAR // (2 if good == WATER else 1)
        elif good in country.materials_wanted and good not in luxuries.traded:
            return 0
        else:
            spare = left // min(country.horizon, _MONTHS_OF_SUPPLY)
        return min(spare, enough) if spare >= enough * _NEARLY_ENOUGH else 0

    @cached_property
    def most_mobilised(self) -> float:
        """The share of its Industry and Research that it can mobilise and keep the support that it wants."""
        country, support = self._country, self._rules.support
        bearable, worst = support.over_mobilised_above / 100, -support.over_mobilised
        if worst <= 0:
            return 1
        if country.nation.support < _RESTIVE:
            return bearable
        if country.now.budget.danger > _RESTIVE or (country.months_left or YEAR) <= _LAST_PUSH:
            return 1
        given = len(country.nation.economy.allocations) * self._rules.comforts.support
        pull = self._pull + min(given, self._rules.comforts.max_support)
        spare = int(pull - self._pull_for(country.now.temperament.support))
        return bearable + (1 - bearable) * max(0, min(1, spare / worst))
