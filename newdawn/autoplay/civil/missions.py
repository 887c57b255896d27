"""Work for agents: missions, and lessons and gear between them."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.leaders.rules.mission_orders import Assassinate, Raid, Rescue, Scavenge
from newdawn.leaders.rules.orders import Equip, Teach
from newdawn.leaders.rules.orders.base import LeaderOrder
from newdawn.leaders.rules.posts import system_of
from newdawn.leaders.rules.state import Leader
from newdawn.leaders.rules.systems.character import Task

# The most Wealth that it spends on one piece of gear.
_DEAREST_GEAR = 16


def employ(now: Situation, agents: list[Leader]) -> None:
    if agents and not _send(now, agents) and now.rng.chance(15):
        _improve(now, now.rng.choose(agents))


def _send(now: Situation, agents: list[Leader]) -> bool:
    """Returns whether it sent them on a mission."""
    team, rng = tuple(each.id for each in agents[: now.rules.leaders.missions.team]), now.rng
    decided = {order.leader for order in now.orders if isinstance(order, LeaderOrder)}
    captives = [each for each in now.nation.court.leaders if each.captor and each.id not in decided]
    if len(team) > 1 and captives and rng.chance(30):
        return now.order(
            Rescue(prisoner=captives[0].id, team=team), f"Your agents may be able to free {captives[0].name}."
        )
    if len(team) > 1 and now.foes and rng.chance(15):
        foe, post = rng.choose(now.foes), rng.choose(list(now.rules.leaders.posts))
        name = now.factions[foe].name
        if now.temperament.intrigue == "plot" and rng.chance(40):
            return now.order(
                Assassinate(faction=foe, post=post, team=team), f"The loss of a leader would weaken {name}."
            )
        return now.order(
            Raid(faction=foe, team=team), f"A raid could carry off some of the stores of {name}."
        )
    if rng.chance(4 * len(team)) and (sites := Scavenge.sites(now.briefing, now.rules)):
        return now.order(
            Scavenge(hex=rng.choose(sites), team=team), "Your agents are idle, and there are ruins to search."
        )
    return False


def _improve(now: Situation, agent: Leader) -> None:
    """Gives an agent lessons in fighting, or a weapon or armor whose price suggests that it is better."""
    system, who = system_of(now.nation.court, now.rules), agent.character
    reason = f"{agent.name} would then be more likely to come back from a mission."
    if not agent.studying and (skill := system.rules.tasks[Task.COMBAT].skill):
        now.order(Teach(leader=agent.id, skill=skill), reason)
        return
    wares, most = system.wares(), min(_DEAREST_GEAR, now.spare_wealth)
    for worn, shelf in zip((who.weapon, who.armor), system.rules.shelves(), strict=False):
        floor = wares[worn].price if worn else 0
        if better := [key for key, each in shelf.items() if floor < each.price <= most]:
            now.order(Equip(leader=agent.id, gear=now.rng.choose(better)), reason)
            return
