"""Deals: answering offers, buying what it lacks, and selling what it has too much of."""

from math import ceil

from newdawn.autoplay.advisers.situation import Situation, orderable
from newdawn.autoplay.civil.luxuries import rich_resources
from newdawn.autoplay.civil.survey import Survey
from newdawn.autoplay.diplomacy.runaway import runaway_leader
from newdawn.autoplay.diplomacy.speech import Speech
from newdawn.autoplay.diplomacy.trust import has_betrayed
from newdawn.autoplay.diplomacy.valuation import Valuation
from newdawn.autoplay.war.assessment import war_of
from newdawn.core.goods import FLOWS, WEALTH
from newdawn.core.lookup import in_order
from newdawn.diplomacy.rules.deals.orders import Accept, OfferDeal, Withdraw
from newdawn.diplomacy.rules.deals.state import Deal

_MONTHS_BETWEEN_OFFERS = 5
# Its offers are for this many times its own price, which suits a seller in plenty and a buyer in want.
_ASKING = 1.35
# The Wealth that one of its offers comes to. They are of a usual size, so they say little of its stocks.
_LOT = 60
# For what only others can mine, it offers this many times the price of the work.
_FOR_THE_WORK = 2


def make_deals(survey: Survey, speech: Speech) -> None:
    """Answers offers, and may make one. It accepts one a month, since two could count on the same stock."""
    now, valuation = survey.now, Valuation(survey)
    pending = [deal for deal in in_order(now.nation.deals) if deal.since is None]
    gains: dict[str, float] = {}
    for deal in (each for each in pending if not each.ours and each.partner not in now.enemies):
        gain = valuation.gain(deal)
        if refusal := _refusal(now, speech, deal, gain):
            words, why = refusal
            reason = f"Decline the offer from {now.factions[deal.partner].name}, since {why}."
            speech.order(Withdraw(deal=deal.id), deal.partner, words, reason)
        else:
            gains[deal.id] = gain
    if gains:
        best = now.nation.deals[max(gains, key=gains.__getitem__)]
        name = now.factions[best.partner].name
        now.order(
            Accept(deal=best.id), f"Accept the offer from {name}: it is worth more to you than it costs."
        )
    elif not any(deal.ours for deal in pending):
        sought = _seek_luxury(survey, speech, valuation)
        if not sought and now.rng.chance(now.temperament.haggling):
            _offer(now, speech, valuation)


def _refusal(now: Situation, speech: Speech, deal: Deal, gain: float) -> tuple[str, str] | None:
    """Returns what it tells the other side, and its own reason, if it will not take a deal."""
    asks = deal.give.goods or deal.give.hexes
    if asks and has_betrayed(now, deal.partner):
        return speech.words.distrusts, "it has broken its word to you before"
    if deal.give.hexes and deal.partner == runaway_leader(now):
        return speech.words.fears, "it is too far ahead to be sold land"
    # It would have to break a monthly deal in order to attack.
    if gain <= 0 or (deal.months > 1 and deal.partner == war_of(now).victim):
        return speech.words.declines_deal, "what you would get is not worth what you would give"
    return None


def _partners(now: Situation, speech: Speech) -> list[str]:
    """Returns the factions to which it would make an offer this month."""
    traders = sorted(key for key, relation in now.nation.relations.items() if relation.trade)
    return [
        key
        for key in traders or now.neighbours
        if key not in (*now.enemies, now.nation.id, war_of(now).victim, runaway_leader(now))
        if not has_betrayed(now, key) and not speech.has_spoken(key, _MONTHS_BETWEEN_OFFERS)
    ]


def _seek_luxury(survey: Survey, speech: Speech, valuation: Valuation) -> bool:
    """Offers a lot of its own province's goods, or else Wealth, for a lot of another's. Returns if it did."""
    now, luxuries = survey.now, survey.contentment.luxuries
    wanted = [
        good
        for good in luxuries.imports
        if valuation.civilians_want(good) >= luxuries.lot(good) > 0
        if survey.contentment.worth_of_import(good) > _price_abroad(survey, good)
    ]
    if not (wanted and now.rng.chance(max(now.skill.outreach, now.temperament.haggling))):
        return False
    riches = {partner: rich_resources(now, partner) for partner in _partners(now, speech)}
    sellers = [(key, good) for key, rich in riches.items() for good in wanted if good in rich]
    if not sellers:
        return False
    partner, good = now.rng.choose(sellers)
    lot = orderable(luxuries.lot(good))
    payments = [
        {key: orderable(luxuries.lot(key))}
        for key in luxuries.exports
        if key not in riches[partner] and valuation.spare(key) >= luxuries.lot(key)
    ]
    if valuation.spare(WEALTH) >= (price := ceil(lot * _price_abroad(survey, good))):
        payments.append({WEALTH: orderable(price)})
    if not payments:
        return False
    name, what = now.factions[partner].name, now.rules.goods[good].name
    reason = f"Offer to buy {what} from {name}, since your people want it and your land has too little."
    offer = OfferDeal(faction=partner, goods=now.rng.choose(payments), price={good: lot})
    return speech.order(offer, partner, speech.words.buys, reason)


def _price_abroad(survey: Survey, good: str) -> float:
    """Returns the Wealth that it offers for a unit of a good that only others can mine."""
    return survey.now.rules.mines[good].draft * survey.prices.wage * _FOR_THE_WORK


def _offer(now: Situation, speech: Speech, valuation: Valuation) -> None:
    partners = _partners(now, speech)
    lots = {
        key: orderable(ceil(_LOT / _ASKING / price))
        for key, good in now.rules.goods.items()
        if key not in (WEALTH, *FLOWS) and not good.cash and (price := valuation.price(key)) > 0
    }
    wanted = [key for key, lot in lots.items() if valuation.want(key) >= lot]
    wanted = wanted if valuation.spare(WEALTH) >= _LOT else []
    goods = wanted or [key for key, lot in lots.items() if valuation.spare(key) >= 2 * lot]
    if not (partners and goods):
        return
    partner, good = now.rng.choose(partners), now.rng.choose(goods)
    lot, money = {good: lots[good]}, {WEALTH: _LOT}
    name, what = now.factions[partner].name, now.rules.goods[good].name
    if wanted:
        reason = f"Offer to buy {what} from {name}, since you are short of it."
        speech.order(OfferDeal(faction=partner, goods=money, price=lot), partner, speech.words.buys, reason)
    else:
        reason = f"Offer to sell {what} to {name}, since you have more than you need."
        speech.order(OfferDeal(faction=partner, goods=lot, price=money), partner, speech.words.sells, reason)
