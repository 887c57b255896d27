"""The hexes that are worth taking or guarding, and what each is worth."""

from math import ceil

from newdawn.atlas.hexes import around, distance, neighbours
from newdawn.atlas.state import Sighting
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.geography import spread
from newdawn.autoplay.war.odds import Force, joined, price_of
from newdawn.autoplay.war.prospects import room_for_conquest

# What a bare hex is worth, on the scale of `War.works`.
LAND = 10
_RICH_RESERVE = 3 * LAND
# An enemy this many hexes from its works is a threat to them.
_THREAT_RANGE = 2
# With this many times the conquered people at which it seeks peace, it takes no more.
_OVERREACH = 1.2
# A hex with structures is taken to house this share of the citizens that a nation starts with.
_IN_A_TOWN = 0.25


def objectives(war: War) -> dict[str, int]:
    """Returns, with their worth, the hexes within its reach that hold enemies, are theirs or are nobody's."""
    now, reach = war.now, war.now.temperament.reach
    chart, worth = now.nation.chart, {}

    def is_open(label: str) -> bool:
        if (seen := chart.get(label)) is None:
            return label in war.landmass
        return not now.rules.terrain[seen.terrain].water and now.nation.may_enter(seen.owner)

    # Further than this from home, a batch would be out of supply before it had taken anything.
    steps = min(reach, now.rules.logistics.supply_range + 2)
    for label in spread(now.nation.territory, steps, is_open):
        if gain := _gain(war, label):
            worth[label] = gain
    for label in war.rival_works if reach > steps or war.foes else ():
        if reach and chart[label].owner in now.enemies:
            worth[label] = _gain(war, label)
    ranked = sorted(
        worth.keys() - war.struck - _unwanted(war, worth), key=lambda label: (-worth[label], label)
    )
    return {label: worth[label] for label in ranked}


def _room(war: War) -> float | None:
    return room_for_conquest(war, war.now.temperament.appetite * _OVERREACH)


def is_overstretched(war: War) -> bool:
    """Returns whether it is at war, and has all the conquered people that it can rule."""
    return bool(war.foes) and (_room(war) or 0) < 0


def _unwanted(war: War, worth: dict[str, int]) -> set[str]:
    """Returns the hexes that it leaves alone, so as not to conquer more people than it can rule.

    It goes for the nearest towns and no further, since a march takes whatever lies on its way.
    """
    now, nation = war.now, war.now.nation
    foes = {key for key in now.enemies if now.factions[key].role != "scavengers"}
    if not foes or (room := _room(war)) is None:
        return set()
    away = {
        label: far
        for label in worth
        if label not in nation.chart or nation.chart[label].owner in foes
        if (far := distance(label, nation.capital)) > 1
    }
    if room <= 0:
        return set(away)
    towns = sorted(away.keys() & war.rival_works, key=lambda label: (away[label], -worth[label], label))
    most = ceil(room / max(1, now.rules.opening.citizens * _IN_A_TOWN))
    if len(towns) <= most:
        return set()
    return {*towns[most:], *(label for label, far in away.items() if far > away[towns[most - 1]])}


def _gain(war: War, label: str) -> int:
    now = war.now
    seen = now.nation.chart.get(label)
    owner = seen.owner if seen else None
    if owner in now.enemies:
        # Its works lie somewhere beyond what has been seen.
        leads_on = any(near not in now.nation.chart and near in war.landmass for near in neighbours(label))
        gain = 2 * LAND + LAND * leads_on + war.rival_works[label]
    elif owner is None and now.temperament.pioneers:
        gain = LAND // 3 if seen and seen.contamination else LAND + (len(seen.reserves) if seen else 0)
        gain += _RICH_RESERVE * _rich_reserves(now, seen) if seen and seen.reserves else 0
    else:
        gain = 0
    if (enemies := war.enemy_troops.get(label)) and (gain or owner in (None, *now.nation.friends)):
        gain += LAND + price_of(enemies) + max(war.works[near] for near in around(label, _THREAT_RANGE))
    return gain


def _rich_reserves(now: Situation, seen: Sighting) -> int:
    """Returns how many of a hex's reserves are among a province's riches, and not yet spent."""
    riches = {each for province in now.rules.map.provinces for each in province.rich.items()}
    return sum((key, each.size) in riches for key, each in seen.reserves.items() if each.left)


def threats(war: War) -> dict[str, Force]:
    """Returns its hexes with works that enemies are near, the dearest first, each with those enemies."""
    menaced: dict[str, list[Force]] = {}
    for label, force in war.enemy_troops.items():
        mobile = {troop: count for troop, count in force.items() if troop.specs.propulsion}
        if mobile and (near := [each for each in around(label, _THREAT_RANGE) if war.works[each]]):
            target = max(near, key=lambda each: war.works[each] // (1 + distance(label, each)) ** 2)
            menaced.setdefault(target, []).append(mobile)
    return {label: joined(menaced[label]) for label in sorted(menaced, key=lambda each: -war.works[each])}


def post(war: War) -> str | None:
    """Returns where the army waits: by the rival that it means to attack, or else among its works."""
    now = war.now
    if war.victim in war.borders:
        theirs = [label for label in war.rival_works if now.nation.chart[label].owner == war.victim]
        prize = max(theirs, key=war.rival_works.__getitem__, default=now.nation.capital)
        return war.home_near(min(war.borders[war.victim], key=lambda label: distance(label, prize)))
    rivals = [key for key in war.borders if key not in war.friends]
    feared = max(rivals, key=lambda key: (key in now.enemies, war.might_of(key)), default=None)
    if feared not in now.enemies or not war.works:
        return now.nation.capital if now.nation.territory else None
    if war.is_outnumbered:
        return max(war.works, key=lambda label: sum(war.works[each] for each in (label, *around(label, 1))))
    front = min(war.borders[feared], key=lambda label: distance(label, now.nation.capital))
    return min(war.works, key=lambda label: (distance(label, front), -war.works[label]))
