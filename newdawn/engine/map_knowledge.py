"""Bringing every faction's knowledge of the map up to date."""

from collections import Counter
from collections.abc import Mapping, Set
from itertools import chain

from msgspec.structs import replace

from newdawn.atlas.old_world import OldMap, OldWorld
from newdawn.atlas.places import Places, known_places, plain_name
from newdawn.atlas.sight import sight, territories
from newdawn.atlas.state import Hex, Place
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.military.rules.duties.blockade import survey_blockades
from newdawn.military.rules.duties.sea_lanes import survey_lanes
from newdawn.military.rules.spotting import Target, Watch, keep_watch, pooled, targets
from newdawn.military.rules.state import Observation
from newdawn.research.rules.catalogue import Catalogue


def update_map_knowledge(world: World, rules: Ruleset, visited: Mapping[str, Set[str]] | None = None) -> None:
    """Updates what each faction holds and sees. `visited` has the hexes that its forces passed through."""
    if world.known_geography and not world.old_world.map.columns:
        # In a game that was saved under way, a name that was given in play is known only to who has seen it.
        new = {label for nation in world.nations.values() for label in nation.places_seen}
        places = {label: place for label, place in world.places.items() if label not in new}
        world.old_world = OldWorld(old_map_of(replace(world, places=places), rules), places, world.regions)
    held = territories(world.hexes)
    catalogues = {key: Catalogue(nation.research, rules) for key, nation in world.nations.items()}
    watches: dict[str, Watch] = {}
    for key, nation in world.nations.items():
        nation.territory = held.get(key, [])
        watches[key] = keep_watch(nation, catalogues[key], (visited or {}).get(key, ()), rules)
    # A faction watches wherever it has anything, so it takes a second watcher to see it there.
    watchers = Counter(chain.from_iterable(watches.values()))
    watched = {label for label, count in watchers.items() if count > 1}
    present: dict[str, list[Target]] = {}
    for key, nation in world.nations.items():
        # Rivals see things as they are. That shows their owner nothing, so no flaw is revealed by it.
        actual = catalogues[key].with_flaws(world.secrets.flaws.get(key, {}))
        for label, target in targets(nation, actual, world.hexes, watched, rules):
            present.setdefault(label, []).append(target)
    for key, nation in world.nations.items():
        allied = [watches[friend] for friend in nation.friends if friend in watches]
        _look(world, nation, pooled(allied) if len(allied) > 1 else watches[key], present)
    survey_blockades(world.nations, catalogues, world.hexes, rules)
    for key, nation in world.nations.items():
        survey_lanes(nation, world.factions, world.month, catalogues[key], rules)


def places_known_to(nation: Nation, world: World) -> Places:
    return known_places(world.old_world.places, nation.places_seen)


def read_name(world: World, nation: Nation, label: str) -> None:
    """Notes what a hex is called. A label that was added to its name would tell of a namesake elsewhere."""
    place = world.places.get(label)
    seen = Place(plain_name(label, place), place.population) if place else None
    if seen == world.old_world.places.get(label):
        nation.places_seen.pop(label, None)
    else:
        nation.places_seen[label] = seen


def _look(world: World, nation: Nation, watch: Watch, present: Mapping[str, list[Target]]) -> None:
    friends, observations = nation.friends, nation.forces.observations
    for label in sorted(watch.keys() & world.hexes.keys()):
        nation.chart[label] = sight(world.hexes[label], nation.id, world.month)
        read_name(world, nation, label)
        if label not in present and label not in world.wrecks:
            observations.pop(label, None)
            continue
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


def old_map_of(world: World, rules: Ruleset) -> OldMap:
    """Leaves out highways and unnamed ruins, which are made for capitals and camps and would show them."""
    hexes = {}
    for label, place in world.hexes.items():
        hidden = (rules.map.road,) if label in world.places else (rules.map.road, rules.map.ruins)
        hexes[label] = Hex(place.terrain, tuple(each for each in place.features if each not in hidden))
    return OldMap.of(hexes)
