"""A large, busy world for the benchmark."""

from newdawn.autoplay.whims import play_at_random
from newdawn.core.orders import Order
from newdawn.engine.briefing import brief
from newdawn.engine.genesis import faction_names, new_world
from newdawn.engine.ruleset import Ruleset
from newdawn.engine.world import World
from newdawn.military.rules.batches import muster


def crowded_world(rules: Ruleset, factions: int, batches: int) -> tuple[World, dict[str, list[Order]]]:
    world = new_world(rules, 0, faction_names(factions))
    for nation in world.nations.values():
        design = next(iter(nation.forces.batches.values())).design
        nation.forces.batches.clear()
        for number in range(batches):
            muster(nation, design, nation.territory[number % len(nation.territory)], 1, rules)
    return world, {key: play_at_random(brief(world, key, rules, None), rules) for key in world.nations}
