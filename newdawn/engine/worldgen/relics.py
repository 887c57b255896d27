"""Hiding relics in a new world's ruins, the same number for each major faction."""

from collections.abc import Iterable, Iterator

from newdawn.atlas.hexes import around, distance
from newdawn.atlas.walking import nearest_sources
from newdawn.core.lookup import in_order
from newdawn.core.seeded_random import SeededRandom
from newdawn.core.storage import digest
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.military.rules.schema import RelicKind
from newdawn.military.rules.state import Relic, Rumour
from newdawn.research.rules.metacaps import beyond_technology, illegalities


def hide_relics(world: World, rules: Ruleset, seed: int) -> None:
    """Hides relics a round at a time, the guarded first. A round is left out unless every faction has one."""
    if (table := rules.relics) is None:
        return
    rng = SeededRandom(digest(["relics", seed]))
    nations = [each for each in in_order(world.nations) if world.factions[each.id].role == "major"]
    sites = _sites(world, nations, rules, table.reach, rng)
    for guarded, rounds in ((True, table.guarded), (False, table.unguarded)):
        kinds = _kinds(world, rules, guarded=guarded)
        for _ in range(rounds if kinds else 0):
            if not (labels := _one_each(rng.shuffled(sites), world)):
                break
            for label in labels:
                kind = rng.choose(kinds)
                rumour = rumour_of(label, kind.guards, table.rumour_radius, world, rng) if guarded else None
                world.secrets.relics[label] = Relic(
                    kind.name, kind.type, dict(kind.caps), kind.count, kind.guards, rumour
                )
                if rumour:
                    spread(rumour, (each for each in nations if distance(each.capital, label) <= table.reach))


def rumour_of(label: str, guards: int, radius: int, world: World, rng: SeededRandom) -> Rumour:
    """Returns a true rumour. Its centre is drawn evenly, so that it points to no one hex of its area."""
    return Rumour(rng.choose([at for at in around(label, radius) if at in world.hexes]), radius, guards)


def spread(rumour: Rumour, nations: Iterable[Nation]) -> None:
    """Tells the nations a rumour. Each list is sorted, so that its order does not show whose is whose."""
    for nation in nations:
        nation.forces.rumours = sorted({*nation.forces.rumours, rumour})


def usable_kinds(rules: Ruleset) -> Iterator[RelicKind]:
    """Yields the kinds of relic that house rules have left legal, and whose caps everyone knows of."""
    for _, kind in sorted(rules.relics.kinds.items()) if rules.relics else ():
        legal = not any(illegalities(kind.type, kind.caps, rules))
        if legal and all(rules.is_for(None, "caps", key) for key in kind.caps):
            yield kind


def _kinds(world: World, rules: Ruleset, *, guarded: bool) -> list[RelicKind]:
    """Returns those that are beyond the game's opening technology or, if none is, all."""
    kinds = [each for each in usable_kinds(rules) if bool(each.guards) == guarded]
    levels = dict.fromkeys(rules.technology, world.tech_level)
    return [each for each in kinds if beyond_technology(each.type, each.caps, levels, rules)] or kinds


def _sites(
    world: World, nations: list[Nation], rules: Ruleset, reach: int, rng: SeededRandom
) -> list[list[str]]:
    """Returns each nation's ruins within reach, in the order in which it is given them.

    First come those outside its borders that it can walk to sooner than any rival, and then its own.
    """
    land = {label for label, place in world.hexes.items() if not rules.terrain[place.terrain].water}
    nearest = nearest_sources({each.capital: each.id for each in nations}, land, reach)
    squatters = {key for key, rival in world.factions.items() if rival.role == "scavengers"}

    def of(nation: Nation) -> list[str]:
        ruins = [
            label
            for label in around(nation.capital, reach)
            if label in land and rules.map.ruins in world.hexes[label].features
            if world.hexes[label].owner in (None, nation.id, *squatters)
        ]
        return sorted(
            rng.shuffled(ruins),
            key=lambda at: (nearest.get(at) != {nation.id}, world.hexes[at].owner == nation.id),
        )

    return [of(each) for each in nations]


def _one_each(sites: list[list[str]], world: World) -> list[str]:
    """Returns an empty ruin from each list, or none at all if a list has run out."""
    chosen: dict[str, None] = {}
    for labels in sites:
        label = next((at for at in labels if at not in world.secrets.relics and at not in chosen), None)
        if label is None:
            return []
        chosen[label] = None
    return list(chosen)
