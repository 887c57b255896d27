"""Scouts, who find the neighbours, and then watch from the border what could not otherwise be seen."""

from itertools import combinations

from newdawn.atlas.hexes import around, distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.land.deployment import Deployment, send, take_stance
from newdawn.autoplay.war.roles import SCOUT
from newdawn.research.rules.stats import DesignStat

_LAST_MONTH_TO_EXPLORE = 12


def explore(war: War, troops: Deployment) -> None:
    """Sends a pioneer each way to where a neighbour's capital could be, until it has seen a rival's land."""
    now, nation, mass = war.now, war.now.nation, war.landmass
    if now.month > _LAST_MONTH_TO_EXPLORE or not now.temperament.aggression:
        return
    owners = {seen.owner for seen in nation.chart.values()} - {nation.id}
    if any(key and now.factions[key].role == "major" for key in owners):
        return
    spacing = now.rules.map.spacing
    ring = [
        label
        for label in around(nation.capital, spacing)
        if distance(label, nation.capital) == spacing and label in now.extent
        if not now.old_map.columns or mass.get(label) == mass.get(nation.capital)
    ]
    for goal in max(combinations(ring, 2), key=lambda ends: distance(*ends), default=()):
        if pioneers := [each for each in troops.idle() if war.is_pioneer(each)]:
            nearest = min(pioneers, key=lambda each: distance(each.hex, goal))
            troops.assign(nearest, goal, f"look for your neighbours toward {now.hex_name(goal)}", 1)


def watch(war: War) -> None:
    now = war.now
    scouts = [
        each for each in war.batches("ground", armed=False) if now.catalogue[each.design][DesignStat.SIGHT]
    ]
    rivals = [key for key in war.borders if key not in war.friends]
    rivals.sort(key=lambda key: (key not in now.enemies, key != war.victim, -len(war.borders[key])))
    watched = rivals[: now.skill.scouts]
    war.wanted[SCOUT] = len(watched)
    for rival in watched:
        if (post := war.home_near(_middle(war.borders[rival]))) is None:
            return
        if not scouts:
            war.sites[SCOUT] = post
            return
        scout = min(scouts, key=lambda each: distance(each.hex, post))
        scouts.remove(scout)
        with now.because(f"Have {scout.id} watch {now.factions[rival].name} from {now.hex_name(post)}."):
            send(war, scout, post, "")
            take_stance(war, scout, "evade", "")


def _middle(border: list[str]) -> str:
    sample = border[:: 1 + len(border) // 8]
    return min(sample, key=lambda label: sum(distance(label, other) for other in sample))
