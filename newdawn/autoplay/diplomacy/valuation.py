"""What the wares in a deal are worth to a nation, in Wealth. What it has no use for is worth nothing."""

from collections import Counter
from collections.abc import Sequence

from newdawn.atlas.hexes import neighbours
from newdawn.autoplay.civil.survey import Survey
from newdawn.autoplay.war.assessment import war_of
from newdawn.autoplay.war.strength import might_needed
from newdawn.core.goods import WEALTH
from newdawn.core.totals import ceil_div
from newdawn.diplomacy.rules.deals.state import BatchOnOffer, Consignment, Deal, MetaCapOnOffer
from newdawn.diplomacy.rules.deals.wares import shortfalls
from newdawn.research.rules.metacaps import beyond_technology

# A good that it is short of is worth this many times the cost of making it, since making takes time.
_IN_WANT = 2
# It sells nothing that would leave it with less than this many times the stock that it wants.
_RESERVE = 1.2
# Up to this many times the stock that it wants, more of a good still saves it the cost of making it.
_PLENTY = 2
# It sells an empty hex only for this many times the Wealth that would score as much.
_LAND_PREMIUM = 3
# It holds at most this many lots of a good for its civilians.
_LOTS_BOUGHT = 1.5


class Valuation:
    def __init__(self, survey: Survey) -> None:
        self._now, self._prices, self._supply = survey.now, survey.prices, survey.treasury.supply
        self._contentment, self._luxuries = survey.contentment, survey.contentment.luxuries

    def gain(self, deal: Deal) -> float:
        """Returns what a deal is worth beyond its cost and the margin. It is above 0 if it is worth taking.

        The other side can break a monthly deal at any time, so the first delivery must pay by itself too.
        """
        if not self._can_spare(deal.give, deal.months):
            return 0
        cost = self._cost(deal.give) * (100 + self._now.temperament.margin) / 100
        return min(self._worth(deal.get, months) - cost * months for months in (1, deal.months))

    def price(self, good: str) -> float:
        """Returns what a unit costs it to replace. What it cannot make counts as a point of Industry."""
        if good == WEALTH:
            return 1
        return self._now.rules.goods[good].cash or min(self._prices.goods[good], self._prices.industry)

    def want(self, good: str, times: int = 1) -> int:
        """Returns how far it is from so many times the stock that it wants, with what is on its way."""
        wanted = int(self._supply.stock_wanted(good) * times)
        return max(0, wanted - self._now.held(good) - self._promised(good))

    def civilians_want(self, good: str) -> int:
        """Returns how much more of a good that it cannot mine it would buy to hand out."""
        if good not in self._luxuries.imports:
            return 0
        most = int(self._luxuries.lot(good) * _LOTS_BOUGHT)
        return max(0, most - max(0, self._luxuries.spare_in_stock(good)) - self._promised(good))

    def spare(self, good: str) -> int:
        """Returns how much it can part with. It does not count on what is only promised."""
        now = self._now
        kept = now.temperament.savings if good == WEALTH else self._supply.stock_wanted(good) * _RESERVE
        if good in self._luxuries.imports and good in self._contentment.comforts:
            return 0
        return max(0, now.held(good) + min(0, self._promised(good)) - max(0, int(kept)))

    def _promised(self, good: str) -> int:
        """Returns what the deals in force will still bring. Below 0 it owes that much."""
        running = (deal for deal in self._now.nation.deals.values() if deal.since is not None)
        return sum(
            each.months * (each.get.goods.get(good, 0) - each.give.goods.get(good, 0)) for each in running
        )

    def _can_spare(self, wares: Consignment, months: int) -> bool:
        now = self._now
        return (
            not any(shortfalls(wares, now.nation, now.rules, {}))
            and all(amount * months <= self.spare(good) for good, amount in wares.goods.items())
            and all(map(self._is_spare_land, wares.hexes))
        )

    def _is_spare_land(self, label: str) -> bool:
        now, economy = self._now, self._now.nation.economy
        used = label in {each.hex for each in economy.structures.values()} | {
            job.hex for job in economy.queue
        }
        on_the_edge = any(label in neighbours(each) for each in now.borderland)
        scored = now.briefing.victory.kind == "score"
        return scored and on_the_edge and not used and not now.nation.chart[label].reserves

    def _cost(self, wares: Consignment) -> float:
        score = self._now.rules.score
        land = _LAND_PREMIUM * max(self._hex, score.hexes / max(1, score.wealth)) * len(wares.hexes)
        return land + sum(self.price(good) * amount for good, amount in wares.goods.items())

    def _worth(self, wares: Consignment, months: int) -> float:
        worth = self._hex * sum(map(self._is_good_land, wares.hexes))
        worth += self._prices.research * self._levels_gained(wares.metacaps) + self._of_units(wares.batches)
        for good, amount in wares.goods.items():
            if good == WEALTH or self._now.rules.goods[good].cash:
                worth += self.price(good) * amount * months
            else:
                needed, usable = (min(amount * months, self.want(good, times)) for times in (1, _PLENTY))
                enjoyed = min(amount * months, self.civilians_want(good))
                worth += max(
                    self.price(good) * (_IN_WANT * needed + usable - needed),
                    enjoyed and enjoyed * self._contentment.worth_of_import(good),
                )
        return worth

    @property
    def _hex(self) -> float:
        return self._now.rules.score.hexes / 100 * self._prices.point_of_score

    def _is_good_land(self, label: str) -> bool:
        now = self._now
        if label not in now.borderland:
            return False
        seen = now.nation.chart[label]
        return not (seen.contamination or now.rules.terrain[seen.terrain].water)

    def _levels_gained(self, offered: Sequence[MetaCapOnOffer]) -> int:
        """Returns the levels beyond its own best, in sound parts that it can make, of caps that it knows.

        The seller keeps a Meta-Cap, and can offer it for ever.
        """
        rules, research = self._now.rules, self._now.nation.research
        best, rises = Counter[str](), Counter[str]()
        for metacap in research.metacaps.values():
            best |= Counter(metacap.caps)
        for each in offered:
            sound = not each.flaws and all(rules.caps[cap].role == "positive" for cap in each.caps)
            if sound and not beyond_technology(each.type, each.caps, research.levels, rules):
                rises |= Counter(each.caps) - best
        return sum(rise for cap, rise in rises.items() if cap in best)

    def _of_units(self, offered: Sequence[BatchOnOffer]) -> float:
        """Returns the worth of armed units, as far as it is short of troops.

        An offer does not show how they fight, so each counts as its bare template, at what the Industry
        would have earned idle. Nothing can then be built just to be sold.
        """
        if not offered:
            return 0
        rules, war = self._now.rules, war_of(self._now)
        weapons = {each.name for each in rules.metacap_types.values() if each.kind == "weapon"}
        industry = sum(
            each.units
            * ceil_div(rules.templates[each.template].cost * rules.templates[each.template].scale, 100)
            for each in offered
            if any(part.partition(" + ")[0] in weapons for part in each.parts)
        )
        return min(industry, max(0, might_needed(war) - war.own_might)) * rules.industry.idle_wealth
