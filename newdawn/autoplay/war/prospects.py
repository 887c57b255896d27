"""Whether a war is worth starting, going on with or ending, judged by arms alone."""

from typing import NamedTuple

from newdawn.atlas.hexes import distance
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.civil.luxuries import rich_resources
from newdawn.autoplay.war.assessment import War, war_of
from newdawn.autoplay.war.odds import EVEN, price_of
from newdawn.autoplay.war.sea.shores import shores_in_reach
from newdawn.autoplay.war.strength import most_might

# The odds that it wants before it starts a war fall by 2 for each point of aggression.
_WARY_ODDS, _ODDS_PER_AGGRESSION = 240, 2
# A defender is taken to build this percent of a month's Industry before its works can be reached.
_RAISED_IN_DEFENCE = 150
# It prepares a war only if it lacks at most this percent of a month's Industry. A longer race is a waste.
_MOST_LACKING = 200
_LEAST_ODDS = 130
_LOSING, _WINNING = 70, 120
# The Domestic Support below which it starts no war, and below which it wants any war ended.
_RESTIVE, _MUTINOUS = 40, 30
# In the last months nobody has time to strike back, so it takes what it can.
_LAST_MONTHS = 3
# A rival that is rich in resources that it lacks is this percent as tempting.
_OTHER_RESOURCES = 130


class Prospects(NamedTuple):
    odds: int
    """Its might in percent of the rival's, and of its other enemies'."""
    in_reach: bool
    """Whether it can get at the rival, by land or by sea."""
    worth_starting: bool
    winning: bool
    """Whether a war would gain more by going on."""
    losing: bool
    sated: bool
    """Whether more conquered people would cost it more support than they are worth."""
    strands_army: bool
    """Whether peace would close a border between much of its army and its capital."""


def prospects(now: Situation, rival: str) -> Prospects:
    """Returns how a war with this rival goes, or would go."""
    war = war_of(now)
    odds = EVEN * war.own_might // _opposed_by(war, rival)
    in_reach = rival in within_reach(war)
    eager = bool(now.temperament.aggression) and in_reach
    return Prospects(
        odds,
        in_reach,
        worth_starting=eager
        and war.is_provisioned
        and war.own_might >= might_to_attack(war, rival)
        and now.nation.support >= _RESTIVE,
        winning=eager and odds >= _WINNING and now.nation.support >= _MUTINOUS,
        losing=odds < _LOSING or now.nation.support < _MUTINOUS,
        sated=_has_conquered(war, now.temperament.appetite),
        strands_army=rival in now.enemies and _would_strand(war, rival),
    )


def room_for_conquest(war: War, percent: float) -> float | None:
    """Returns how many more it could conquer before they were this share of its citizens.

    Returns None if nobody would resent it, or would have the time to.
    """
    nation = war.now.nation
    if not war.now.rules.support.settling or war.months_left <= _LAST_MONTHS:
        return None
    return nation.citizens * percent / 100 - nation.unsettled


def _has_conquered(war: War, percent: float) -> bool:
    return (room_for_conquest(war, percent) or 0) < 0


def _would_strand(war: War, rival: str) -> bool:
    cut_off = price_of(war.force(war.shut_in(closed=rival))) - price_of(war.force(war.shut_in()))
    return 3 * cut_off > price_of(war.force(war.batches("ground")))


def might_to_attack(war: War, rival: str) -> int:
    """Returns the might that it wants before it starts a war on a rival."""
    now, opposed = war.now, _opposed_by(war, rival)
    if war.months_left <= _LAST_MONTHS:
        return opposed * _LEAST_ODDS // EVEN
    aggression = now.temperament.aggression + now.skill.opportunism
    odds = max(_LEAST_ODDS, _WARY_ODDS - _ODDS_PER_AGGRESSION * aggression)
    return (opposed * odds + now.manned_industry * _RAISED_IN_DEFENCE) // EVEN


def within_reach(war: War) -> list[str]:
    """Returns the rivals that it borders, and those whose shores it could sail to."""
    now = war.now
    overseas = {each.owner for each in shores_in_reach(war) if each.owner} - {now.nation.id, *war.borders}
    return [*war.borders, *(key for key in sorted(overseas) if now.factions[key].role != "scavengers")]


def choose_victim(now: Situation) -> str | None:
    """Returns the rival to attack next: the richest for its strength, among those it could outmatch.

    The army is then raised and gathered against it. It may be attacked once `prospects` says so.
    """
    war, nation = war_of(now), now.nation
    ambition = now.temperament.aggression * now.skill.ambition // 100
    engaged = set(war.foes) & set(within_reach(war)) or war.intelligence.positions(set(war.foes), "ground")
    if ambition < 10 or now.month < now.skill.first_war or (engaged and war.months_left > _LAST_MONTHS):
        return None
    if _has_conquered(war, now.temperament.appetite / 2):
        return None
    neighbours = (war.might_of(key) for key in war.borders if key not in war.friends)
    if max(neighbours, default=0) > 2 * war.own_might:
        return None
    soon = war.own_might + now.manned_industry * _MOST_LACKING // 100
    most = max(war.own_might, min(soon, most_might(war)))
    beatable = [
        key
        for key in within_reach(war)
        if key not in now.enemies and key not in war.friends and nation.relation(key).truce_until <= now.month
        if might_to_attack(war, key) <= most
    ]
    war.victim = max(beatable, key=lambda key: _appeal(war, key), default=None)
    return war.victim


def _opposed_by(war: War, rival: str) -> int:
    others = sum(war.might_of(key) for key in war.foes if key != rival and key in war.borders)
    return max(1, war.might_of(rival) + others)


def _appeal(war: War, rival: str) -> tuple[bool, int]:
    chart = war.now.nation.chart
    seen = sum(worth for label, worth in war.rival_works.items() if chart[label].owner == rival)
    riches = max(seen, war.works.total() // 2) + war.works.total() // 2
    if rich_resources(war.now, rival) - rich_resources(war.now, war.now.nation.id):
        riches = riches * _OTHER_RESOURCES // 100
    appeal = 1000 * riches // (war.might_of(rival) + war.own_might // 2 + 1)
    # The army's distance counts, or it would march from border to border as its guesses changed.
    army = max(war.batches("ground"), key=lambda each: each.units * war.now.price(each.design), default=None)
    away = min((distance(army.hex, label) for label in war.borders.get(rival, ())), default=0) if army else 0
    return rival in war.borders, appeal // (3 + away)
