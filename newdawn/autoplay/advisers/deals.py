"""Deals: buying what it lacks, selling what it has too much of, and answering offers."""

from collections import Counter
from collections.abc import Sequence

from newdawn.autoplay.advisers.situation import Situation
from newdawn.core.goods import FOOD, FUEL, SUPPLIES, WEALTH
from newdawn.core.lookup import in_order
from newdawn.core.totals import ceil_div
from newdawn.diplomacy.rules.deals.orders import Accept, OfferDeal, Withdraw
from newdawn.diplomacy.rules.deals.state import BatchOnOffer, Consignment, Deal, MetaCapOnOffer
from newdawn.diplomacy.rules.deals.wares import shortfalls

# For each good that it deals in: the stock that it likes to have, and a fair price in Wealth.
_STAPLES = {
    FOOD: (250, 2),
    FUEL: (90, 3),
    SUPPLIES: (60, 3),
    "oil": (40, 2),
    "iron": (100, 3),
    "copper": (30, 5),
    "aluminum": (20, 5),
}
_HEX = 150
_CAP_LEVEL = 5


def make_deals(now: Situation) -> None:
    """Answers offers, and may make one. It accepts one a month, since two could count on the same stock."""
    offers = [deal for deal in in_order(now.nation.deals) if not deal.ours and deal.since is None]
    taken = next((deal for deal in offers if _is_good(now, deal)), None)
    for deal in offers:
        if deal is taken:
            now.order(Accept(deal=deal.id))
        elif not _is_good(now, deal):
            now.order(Withdraw(deal=deal.id))
    waiting = any(deal.ours and deal.since is None for deal in now.nation.deals.values())
    if not (taken or waiting) and now.rng.chance(now.temperament.haggling):
        _offer(now)


def _surplus(now: Situation, good: str) -> int:
    """Below 0 it is a want."""
    return now.held(good) + _still_to_come(now, good) - _STAPLES[good][0]


def _still_to_come(now: Situation, good: str) -> int:
    """Under the deals in force. Below 0 it owes that much."""
    running = (deal for deal in now.nation.deals.values() if deal.since is not None)
    return sum(deal.months * (deal.get.goods.get(good, 0) - deal.give.goods.get(good, 0)) for deal in running)


def _spare(now: Situation, good: str) -> int:
    """What it can part with. It does not count on what is only promised."""
    if good != WEALTH and good not in _STAPLES:
        return 0
    kept = now.temperament.savings if good == WEALTH else _STAPLES[good][0]
    return now.held(good) + min(0, _still_to_come(now, good)) - kept


def _is_good(now: Situation, deal: Deal) -> bool:
    """It never parts with land, nor with what it needs, and counts nothing that it has no use for."""
    months, owed = deal.months, deal.give.goods
    if deal.give.hexes or any(shortfalls(deal.give, now.nation, now.rules, {})):
        return False
    if any(amount * months > _spare(now, good) for good, amount in owed.items()):
        return False
    cost = sum(
        amount * months * (_STAPLES[good][1] if good != WEALTH else 1) for good, amount in owed.items()
    )
    return _worth(now, deal.get, months) > cost


def _worth(now: Situation, wares: Consignment, months: int) -> int:
    land = [label for label in wares.hexes if label in now.borderland and _is_habitable(now, label)]
    worth = _HEX * len(land) + _CAP_LEVEL * _levels_gained(now, wares.metacaps)
    worth += sum(_hull_price(now, each) for each in wares.batches)
    for good, amount in wares.goods.items():
        if good in _STAPLES:
            worth += 2 * _STAPLES[good][1] * max(0, min(amount * months, -_surplus(now, good)))
        else:
            worth += amount * months * (1 if good == WEALTH else now.rules.goods[good].cash)
    return worth


def _is_habitable(now: Situation, label: str) -> bool:
    seen = now.nation.chart[label]
    return not (seen.contamination or now.rules.terrain[seen.terrain].water)


def _levels_gained(now: Situation, offered: Sequence[MetaCapOnOffer]) -> int:
    """Beyond the best that it knows of each cap. The seller keeps a Meta-Cap, and can offer it for ever."""
    best = Counter[str]()
    for metacap in now.nation.research.metacaps.values():
        best |= Counter(metacap.caps)
    rises = Counter[str]()
    for each in offered:
        rises |= Counter(each.caps) - best
    return sum(rise for cap, rise in rises.items() if now.rules.caps[cap].role == "positive")


def _hull_price(now: Situation, batch: BatchOnOffer) -> int:
    """What the Industry for the bare template costs in Wealth, so that nothing is built just to be sold."""
    template = now.rules.templates[batch.template]
    return batch.units * ceil_div(template.cost * template.scale, 100) * now.rules.industry.idle_wealth


def _offer(now: Situation) -> None:
    """At half as much again as the fair price, which suits both a seller in plenty and a buyer in want."""
    partners = sorted(key for key, relation in now.nation.relations.items() if relation.trade)
    partners = partners or [key for key in now.neighbours if key not in now.enemies]
    good = now.rng.choose(list(_STAPLES))
    stock, price = _STAPLES[good]
    amount = min(abs(_surplus(now, good)), stock // 3)
    if not partners or amount < stock // 5:
        return
    partner, goods, money = now.rng.choose(partners), {good: amount}, {WEALTH: amount * price * 3 // 2}
    if _spare(now, good) >= amount:
        now.order(OfferDeal(faction=partner, goods=goods, price=money))
    elif _surplus(now, good) < 0 and _spare(now, WEALTH) > money[WEALTH]:
        now.order(OfferDeal(faction=partner, goods=money, price=goods))
