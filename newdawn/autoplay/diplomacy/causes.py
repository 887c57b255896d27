"""The wars that a computer player fights beside others: for an ally, or against a runaway leader."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.diplomacy.runaway import runaway_leader
from newdawn.autoplay.war.assessment import war_of
from newdawn.autoplay.war.prospects import prospects, within_reach

# Its might in percent of the enemy's: by itself, and with half of each partner's, who may be far away.
_ALONE, _TOGETHER = 75, 130


def at_war_with(now: Situation, faction: str) -> set[str]:
    """Returns the other factions that are publicly at war with this one."""
    wars = (each.factions for each in now.briefing.public_relations if each.kind == "war")
    return {key for pair in wars if faction in pair for key in pair} - {faction, now.nation.id}


def allies_attacked_by(now: Situation, rival: str) -> list[str]:
    """Returns its allies in a war that this rival began. It owes nothing to one that picks a fight."""
    began = any((each.by, each.wrong) == (rival, "attack_on_ally") for each in now.nation.grievances)
    return sorted(at_war_with(now, rival) & now.nation.friends) if began else []


def common_enemies(now: Situation) -> list[str]:
    """Returns the rivals that it has a cause to fight beside others, whether or not it does yet."""
    if not now.temperament.treaties:
        return []
    friends = war_of(now).friends
    return [
        key
        for key, rival in now.factions.items()
        if key not in friends and not rival.fallen
        if allies_attacked_by(now, key) or (key == runaway_leader(now) and at_war_with(now, key))
    ]


def can_join(now: Situation, enemy: str) -> bool:
    """Returns whether it could fight this enemy to some purpose, beside those who already do."""
    war, outlook = war_of(now), prospects(now, enemy)
    if not outlook.in_reach or outlook.losing or now.nation.relation(enemy).truce_until > now.month:
        return False
    if set(war.foes) & set(within_reach(war)) or not now.temperament.aggression:
        return False
    help_ = sum(war.might_of(key) for key in at_war_with(now, enemy)) // 2
    return outlook.odds >= _ALONE and outlook.odds + 100 * help_ // max(1, war.might_of(enemy)) >= _TOGETHER
