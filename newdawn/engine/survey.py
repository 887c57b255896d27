"""Bringing every faction's knowledge of the map up to date."""

from newdawn.atlas.sight import sight, territories, within
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World


def survey(world: World, rules: Ruleset) -> None:
    held = territories(world.hexes)
    for nation in world.nations.values():
        nation.territory = held.get(nation.id, [])
        for label in sorted(within(nation.territory, rules.map.sight) & world.hexes.keys()):
            nation.chart[label] = sight(world.hexes[label], nation.id, world.month)
