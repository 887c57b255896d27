"""Experience: hours make XP, and enough XP buys a roll for the next level."""

from newdawn.leaders.rules.systems.scene import Scene
from newdawn.leaders.rules.systems.traveller.character import TravellerCharacter, level, throw
from newdawn.leaders.rules.systems.traveller.schema import JACK, TravellerRules


def next_level(who: TravellerCharacter, skill: str, rules: TravellerRules) -> int:
    known = level(who, skill, rules)
    return 0 if known is None else known + 1


def study(who: TravellerCharacter, skill: str, hours: int, rules: TravellerRules, scene: Scene) -> None:
    if skill == JACK:
        return
    if skill != who.studying:
        who.studying, who.hours = skill, 0
    who.hours += hours
    while (sought := next_level(who, skill, rules)) < len(rules.level_costs):
        if who.hours < (cost := rules.level_costs[sought] * rules.hours_per_xp):
            break
        who.hours -= cost
        tries, name = who.attempts.pop(skill, 0), f"{rules.skills[skill].name} {sought}"
        if scene.show(
            who, throw("EDU", who.dm("edu") + tries, rules, scene), f"attains {name}", f"fails {name}"
        ):
            who.skills[skill] = sought
        else:
            who.attempts[skill] = tries + 1
