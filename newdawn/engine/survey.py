"""Bringing every faction's knowledge of the map up to date."""

from collections.abc import Mapping, Set

from newdawn.atlas.sight import sight, territories
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.military.rules.spotting import Target, Watch, keep_watch, pooled, targets
from newdawn.military.rules.state import Observation
from newdawn.research.rules.catalogue import Catalogue


def survey(world: World, rules: Ruleset, visited: Mapping[str, Set[str]] | None = None) -> None:
    """`visited` has the hexes that each faction's forces passed through."""
    held = territories(world.hexes)
    watches: dict[str, Watch] = {}
    present: dict[str, list[Target]] = {}
    for key, nation in world.nations.items():
        nation.territory = held.get(key, [])
        catalogue = Catalogue(nation.research, rules)
        watches[key] = keep_watch(nation, catalogue, (visited or {}).get(key, ()), rules)
        for label, target in targets(nation, catalogue, world.hexes, rules):
            present.setdefault(label, []).append(target)
    for nation in world.nations.values():
        shared = [watches[friend] for friend in nation.friends if friend in watches]
        _look(world, nation, pooled(shared), present)


def _look(world: World, nation: Nation, watch: Watch, present: Mapping[str, list[Target]]) -> None:
    friends, observations = nation.friends, nation.forces.observations
    for label in sorted(watch.keys() & world.hexes.keys()):
        nation.chart[label] = sight(world.hexes[label], nation.id, world.month)
        contacts = [
            target.contact(world.secrets)
            for target in present.get(label, ())
            if target.faction != nation.id and (target.faction in friends or target.signature >= watch[label])
        ]
        wrecks = sum(wreck.disabled + wreck.destroyed for wreck in world.wrecks.get(label, ()))
        if contacts or wrecks:
            observations[label] = Observation(
                world.month, tuple(sorted(contacts, key=lambda each: each.tag)), wrecks
            )
        else:
            observations.pop(label, None)
