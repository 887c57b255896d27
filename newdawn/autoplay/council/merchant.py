"""Deals: buying what it lacks, selling what it has too much of, and answering offers."""

from newdawn.autoplay.council.situation import Situation
from newdawn.core.goods import FOOD, FUEL, SUPPLIES, WEALTH
from newdawn.core.lookup import in_order
from newdawn.military.rules.deals.orders import Accept, OfferDeal, Withdraw
from newdawn.military.rules.deals.state import Consignment, Deal
from newdawn.military.rules.deals.wares import shortfalls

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
_UNIT = 5
_CAP_LEVEL = 5


def bargain(now: Situation) -> None:
    """One acceptance a month, since two could both count on the same stock."""
    offers = [deal for deal in in_order(now.nation.deals) if not deal.ours and deal.since is None]
    taken = next((deal for deal in offers if _is_good(now, deal)), None)
    for deal in offers:
        if deal is taken:
            now.order(Accept(deal=deal.id))
        elif not _is_good(now, deal):
            now.order(Withdraw(deal=deal.id))
    waiting = any(deal.ours and deal.since is None for deal in now.nation.deals.values())
    if not (taken or waiting) and now.lots.chance(now.temperament.haggling):
        _offer(now)


def _surplus(now: Situation, good: str) -> int:
    """Below 0 it is a want."""
    return now.held(good) - _STAPLES[good][0]


def _is_good(now: Situation, deal: Deal) -> bool:
    """It never parts with land, nor with what it needs, and counts nothing that it has no use for."""
    months, owed = deal.months, deal.give.goods
    if deal.give.hexes or any(shortfalls(deal.give, now.nation, now.rules)):
        return False
    spare = {WEALTH: now.spare_wealth} | {good: _surplus(now, good) for good in _STAPLES}
    if any(amount * months > spare.get(good, 0) for good, amount in owed.items()):
        return False
    cost = sum(
        amount * months * (_STAPLES[good][1] if good != WEALTH else 1) for good, amount in owed.items()
    )
    return _worth(now, deal.get, months) > cost


def _worth(now: Situation, wares: Consignment, months: int) -> int:
    worth = _HEX * len(wares.hexes) + _UNIT * sum(each.units for each in wares.batches)
    worth += _CAP_LEVEL * sum(max(each.caps.values(), default=0) for each in wares.metacaps)
    for good, amount in wares.goods.items():
        if good in _STAPLES:
            worth += 2 * _STAPLES[good][1] * max(0, min(amount * months, -_surplus(now, good)))
        else:
            worth += amount * months * (1 if good == WEALTH else now.rules.goods[good].cash)
    return worth


def _offer(now: Situation) -> None:
    """At half as much again as the fair price, which suits both a seller in plenty and a buyer in want."""
    partners = sorted(key for key, relation in now.nation.relations.items() if relation.trade)
    partners = partners or [key for key in now.neighbours if key not in now.enemies]
    good = now.lots.choose(list(_STAPLES))
    stock, price = _STAPLES[good]
    amount = min(abs(_surplus(now, good)), stock // 3)
    if not partners or amount < stock // 5:
        return
    partner, goods, money = now.lots.choose(partners), {good: amount}, {WEALTH: amount * price * 3 // 2}
    if _surplus(now, good) > 0:
        now.order(OfferDeal(faction=partner, goods=goods, price=money))
    elif now.spare_wealth > money[WEALTH]:
        now.order(OfferDeal(faction=partner, goods=money, price=goods))
