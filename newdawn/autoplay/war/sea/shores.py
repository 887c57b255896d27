"""The shores over water that a faction could land on, and its own ports."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from newdawn.atlas.hexes import distance, neighbours
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.geography import nearest_first
from newdawn.autoplay.war.roles import TRANSPORT
from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for
from newdawn.military.rules.state import Batch

# A longer voyage would be out of supply for too long. An island counts for at most so many hexes.
_LONGEST_VOYAGE = 5
_LARGE_ISLAND = 12


class Port(NamedTuple):
    hex: str
    berth: str
    """The water beside it."""


class Shore(NamedTuple):
    hex: str
    berth: str
    """The water from which it is reached."""
    owner: str | None
    """As far as the faction knows."""
    worth: int
    """More for a large island, and less for a long voyage."""


def shores_from(war: War, navigator: Navigator, starts: Iterable[str]) -> Iterator[Shore]:
    """Yields the coasts of every island and continent but its capital's, the nearest first."""
    now, mass = war.now, war.landmass
    home, sizes, found = mass.get(now.nation.capital), Counter(mass.values()), set()
    if sizes.keys() <= {home}:
        return
    for berth, cost in nearest_first(navigator, starts):
        if cost > _LONGEST_VOYAGE * navigator.speed:
            return
        for label in neighbours(berth):
            if label in mass and mass[label] != home and label not in found:
                found.add(label)
                seen = now.nation.chart.get(label)
                worth = min(_LARGE_ISLAND, sizes[mass[label]]) * 1000 // (cost + 2 * navigator.speed)
                yield Shore(label, berth, seen.owner if seen else None, worth)


def port_for(war: War, ship: Batch, near: str | None = None) -> Port | None:
    """Returns the port of its own that a ship can reach and that is nearest to a hex, or else to the ship."""
    now, mass = war.now, war.landmass
    home, ports = set(now.nation.territory), []
    for berth, _ in nearest_first(navigator_for(ship, now, now.rules), [ship.hex]):
        ports += [Port(label, berth) for label in neighbours(berth) if label in home]
        if ports and near is None:
            return ports[0]
    if near is None:
        return None
    joined = [each for each in ports if mass.get(each.hex) == mass.get(near)]
    return min(joined, key=lambda port: distance(port.hex, near), default=None)


def shores_in_reach(war: War) -> list[Shore]:
    """Returns the shores that its best transport could reach from its own coasts."""
    now = war.now
    if Shore not in now.notes:
        now.notes[Shore] = []
        if (
            now.temperament.pioneers
            and now.month >= now.skill.sails_from
            and (design := war.appraiser.best(TRANSPORT))
        ):
            navigator = Navigator(now.catalogue[design.id], now, now.rules)
            waters = [label for label in now.borderland if navigator[label] is not None]
            now.notes[Shore] = list(shores_from(war, navigator, waters))
    shores: list[Shore] = now.notes[Shore]
    return shores
