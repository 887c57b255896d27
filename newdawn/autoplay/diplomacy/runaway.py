"""Whether one rival is running away with the game. No briefing holds a rival's score, so it is estimated."""

from collections import Counter

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.assessment import war_of
from newdawn.diplomacy.rules.covert.espionage import CITIZENS, PEOPLE, STRUCTURES, TECHNOLOGY
from newdawn.engine.score import score_parts

# Before this month a lead says little, since everything is still small.
_FIRST_MONTH = 12
# Its lead over the next best, in percent. With two giants, each is a check on the other.
_OVER_THE_REST = 115


def runaway_leader(now: Situation) -> str | None:
    """Returns the rival who seems to be far ahead of it, and clearly ahead of all the others."""
    if runaway_leader not in now.notes:
        now.notes[runaway_leader] = _find(now) if now.month >= _FIRST_MONTH else None
    leader: str | None = now.notes[runaway_leader]
    return leader


def _find(now: Situation) -> str | None:
    team = now.factions[now.nation.id].team
    rivals = [
        key
        for key, each in now.factions.items()
        if each.role == "major" and not each.fallen and key != now.nation.id
        if not team or each.team != team
    ]
    own = score_parts(now.nation, now.catalogue, now.rules)
    if now.briefing.victory.kind == "land":
        own = {"land": len(now.nation.territory)}
    land = Counter(seen.owner for seen in now.nation.chart.values())
    scores = {key: _estimate(now, key, own, land[key]) for key in rivals}
    leader = max(scores, key=scores.__getitem__, default=None)
    if leader is None:
        return None
    rest = max((score for key, score in scores.items() if key != leader), default=0)
    bar = max(max(1, sum(own.values())) * now.skill.alarm, rest * _OVER_THE_REST)
    return leader if scores[leader] * 100 >= bar else None


def _estimate(now: Situation, rival: str, own: dict[str, int], hexes: int) -> int:
    """Returns a rival's score. Each part is taken to equal its own, unless it has seen that it is more."""
    nation, war = now.nation, war_of(now)
    found = nation.dossiers[rival].findings if rival in nation.dossiers else {}
    seen = sum(
        not contact.propulsion and contact.faction == rival
        for each in nation.forces.observations.values()
        for contact in each.contacts
    )
    theirs_and_ours = {
        "land": (hexes, len(nation.territory)),
        "citizens": (found.get(PEOPLE, {}).get(CITIZENS, 0), nation.citizens),
        "structures": (max(seen, sum(found.get(STRUCTURES, {}).values())), len(nation.economy.structures)),
        "forces": (war.might(war.intelligence.seen("ground").get(rival, {})), war.own_might),
    }
    theirs_and_ours["output"] = theirs_and_ours["structures"]
    score = sum(own.values())
    for part, (theirs, ours) in theirs_and_ours.items():
        score += own.get(part, 0) * max(0, theirs - ours) // max(1, ours)
    if "technology" in own:
        levels = sum(found.get(TECHNOLOGY, {}).values()) - sum(nation.research.levels.values())
        score += max(0, levels) * now.rules.score.tech_levels // 100
    return score
