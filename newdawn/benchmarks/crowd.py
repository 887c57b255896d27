"""Large, busy worlds for the benchmark."""

from itertools import cycle

from newdawn.atlas.hexes import neighbours
from newdawn.atlas.state import Hex
from newdawn.autoplay.random_player import legal_among, play_at_random
from newdawn.core import lookup
from newdawn.core.orders import Order
from newdawn.core.seeded_random import SeededRandom
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.world import Nation, World
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.engine.worldgen.setup import Setup
from newdawn.military.rules.batches import BatchOrder, muster
from newdawn.military.rules.combat.fighter import Field, Fighter
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.organisation import TakeStance
from newdawn.military.rules.terrain import landscape_of, layer_at
from newdawn.research.rules.catalogue import Catalogue

_ARMY = ("Militia", "Tank", "Rocket Team", "Artillery", "Scout Car", "Anti-Air")
_SPACING = 4
_FACTIONS_PER_BATTLE = 4
_BATCHES_PER_FLANK = 10


def crowded_world(rules: Ruleset, factions: int, batches: int) -> tuple[World, dict[str, list[Order]]]:
    """About twenty hexes a faction, an order for every batch, and a battle for every four factions."""
    tight = rules.model_copy(update={"map": rules.map.model_copy(update={"spacing": _SPACING})})
    world, rng = new_world(tight, 0, faction_names(factions), Setup(scavengers=False)), SeededRandom("crowd")
    nations = lookup.in_order(world.nations)
    orders = {nation.id: play_at_random(brief(world, nation.id, rules, None), rules) for nation in nations}
    for nation in nations:
        _arm(nation, batches, rules)
        orders[nation.id] = [order for order in orders[nation.id] if not isinstance(order, BatchOrder)]
    for attacker, defender in zip(
        nations[::_FACTIONS_PER_BATTLE], nations[1::_FACTIONS_PER_BATTLE], strict=False
    ):
        orders[attacker.id] += _invade(attacker, defender)
        orders[defender.id] += [TakeStance(batch=key, stance="defend") for key in _flank(defender)]
    for nation in nations:
        busy = {order.batch for order in orders[nation.id] if isinstance(order, BatchOrder)}
        idle = (key for key in nation.forces.batches if key not in busy)
        rear = [label for label in nation.territory if label != nation.capital]
        for key in idle:
            # At war they keep out of the capital, which would draw them all into its battle.
            near = set(neighbours(nation.forces.batches[key].hex))
            goals = [label for label in rear if label in near] if nation.enemies else rear
            orders[nation.id].append(Move(batch=key, hex=rng.choose(goals)))
    update_map_knowledge(world, rules)
    # The random orders were chosen before the troops were replaced and the wars begun.
    return world, {
        key: legal_among(given, brief(world, key, rules, None), rules) for key, given in orders.items()
    }


def _arm(nation: Nation, batches: int, rules: Ruleset) -> None:
    nation.forces.batches.clear()
    rear = [label for label in nation.territory if label != nation.capital]
    for _, name, label in zip(range(batches), cycle(_ARMY), cycle([*rear, rear[0]])):
        muster(nation, lookup.get(nation.research.designs, name).id, label, 2, 0, rules)


def _flank(nation: Nation) -> list[str]:
    return list(nation.forces.batches)[:_BATCHES_PER_FLANK]


def _invade(attacker: Nation, defender: Nation) -> list[Order]:
    """Both flanks start the month at the defender's capital."""
    attacker.revise(defender.id, war=True)
    defender.revise(attacker.id, war=True)
    for nation in (attacker, defender):
        for key in _flank(nation):
            nation.forces.batches[key].hex = defender.capital
    return [TakeStance(batch=key, stance="attack") for key in _flank(attacker)]


def great_battle(rules: Ruleset, batches: int, units: int) -> tuple[list[Fighter], Field]:
    """Two mixed armies on open ground, neither of which will withdraw."""
    nation = new_world(rules, 0, faction_names(1)).nations["f1"]
    catalogue, landscape = (
        Catalogue(nation.research, rules),
        landscape_of(Hex(rules.map.home[0].terrain), rules),
    )
    army = [catalogue[lookup.get(nation.research.designs, name).id] for name in (*_ARMY, "Bomber")]
    fighters = [
        Fighter(
            f"t{number}",
            side,
            f"B{number}",
            specs,
            layer_at(specs, None, landscape, rules),
            units,
            morale=100,
            stance="attack",
            rounds_left=rules.logistics.rounds_carried,
        )
        for number, side, specs in zip(range(batches), cycle(("f1", "f2")), cycle(army))
    ]
    return fighters, Field("A1", landscape, {"f1": {"f2"}, "f2": {"f1"}})
