"""A month's orders from a Briefing. It remembers nothing, so it can take over any seat at any time."""

from newdawn.autoplay.advisers import air_force, army, covert, deals, economy, leaders, research, treaties
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, SKILLS, Skill
from newdawn.autoplay.advisers.situation import Advice, Situation
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.core.cloning import clone
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.worldgen.point_buy import Found


def advise(
    temperament: Temperament, briefing: Briefing, rules: Ruleset, skill: Skill = SKILLS[DEFAULT_DIFFICULTY]
) -> list[Order]:
    return [order for each in plan(temperament, briefing, rules, skill) for order in each.orders]


def plan(temperament: Temperament, briefing: Briefing, rules: Ruleset, skill: Skill) -> list[Advice]:
    """Returns the month's orders in groups, each with its reason."""
    if briefing.factions[briefing.nation.id].fallen:
        return []
    # The copy has its dictionaries in key order, so a briefing gives one plan whether or not it was stored.
    now = Situation(clone(briefing), rules, temperament, skill)
    if briefing.nation.creation_points is not None and temperament.preset:
        now.order(temperament.founding or Found(preset=temperament.preset))
    if temperament.governs:
        treaties.negotiate(now)
    army.order_troops(now)
    air_force.fly(now)
    if temperament.governs:
        if temperament.haggling:
            deals.make_deals(now)
        covert.plan_operations(now)
        leaders.manage_leaders(now)
        economy.draw_up_budget(now)
        research.advance(now)
        # Whoever orders first is first in the queue: arms in war, and in peace every other month.
        builders = [economy.plan_works, air_force.equip, army.recruit]
        for build in reversed(builders) if now.foes or briefing.month % 2 else builders:
            build(now)
        economy.set_standing_orders(now)
    return now.advice
