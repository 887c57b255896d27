"""Scouts, who watch from the border what could not otherwise be seen until it had crossed."""

from newdawn.atlas.hexes import distance
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.deployment import send, take_stance
from newdawn.autoplay.war.roles import SCOUT
from newdawn.research.rules.stats import DesignStat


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
