"""The computer's play for every Broken batch in a world. Each is led from its own faction's Briefing."""

from newdawn.autoplay.advisers import broken_batches
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.advisers.temperament import CARETAKER
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.known_rules import known_rules
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.world import World
from newdawn.military.rules.desertion import BrokenMoves


def broken_moves_in(world: World, rules: Ruleset) -> BrokenMoves:
    return {
        key: broken_batches.lead(
            Situation(brief(world, key, rules, None), known_rules(rules, nation), CARETAKER)
        )
        for key, nation in world.nations.items()
        if any(batch.broken for batch in nation.forces.batches.values())
    }
