"""Teams: major factions that win together."""

from collections.abc import Iterable, Mapping
from itertools import permutations

from newdawn.core.lookup import in_order
from newdawn.engine.world import World
from newdawn.factions.rules.state import Rival

Side = tuple[Rival, ...]
"""A team, or a faction that is in none."""


def teams_of(factions: Mapping[str, Rival]) -> dict[str, Side]:
    return {side[0].team: side for side in sides_of(in_order(factions)) if side[0].team}


def sides_of(factions: Iterable[Rival]) -> list[Side]:
    sides: dict[tuple[str, str], Side] = {}
    for rival in factions:
        key = rival.team, "" if rival.team else rival.id
        sides[key] = (*sides.get(key, ()), rival)
    return list(sides.values())


def ally_team(world: World, team: str) -> None:
    """Makes allies of those members of a team that still stand."""
    standing = [each.id for each in teams_of(world.factions).get(team, ()) if not each.fallen]
    for one, other in permutations(standing, 2):
        world.nations[one].revise(other, war=False, alliance=True, parting=False)
