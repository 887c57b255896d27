"""Provinces: the land round each start is rich in a few resources, and has none of the other provinces'.

A scenario does not store them. A start's province is known by the rich reserves on its frontier.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from newdawn.atlas.hexes import axial, column_and_row, distance
from newdawn.atlas.schema import Province
from newdawn.engine.scenario.playable import home_ground
from newdawn.engine.scenario.playable.working_copy import WorkingCopy


def provinces_of(working: WorkingCopy) -> dict[str, Province]:
    """Returns the province of each start that has one, by its capital."""
    found: dict[str, Province] = {}
    for start in working.homes():
        for province in working.rules.map.provinces:
            if all(
                home_ground.lies_beside(working, start, {key: size}) for key, size in province.rich.items()
            ):
                found.setdefault(start.hex, province)
    return found


def lay_provinces(working: WorkingCopy, capitals: Collection[str]) -> None:
    """Gives a province to each of these starts that has none, working outward from those that have."""
    laid = provinces_of(working)
    waiting = sorted(set(capitals) - laid.keys(), key=column_and_row) if working.rules.map.provinces else []
    while waiting:
        capital = min(waiting, key=lambda label: sorted(distance(label, other) for other in laid))
        waiting.remove(capital)
        laid[capital] = _most_lacking(working, capital, laid)
        for resource, size in laid[capital].rich.items():
            home_ground.lay_beside(working, working.starts[capital], {resource: size})


def _most_lacking(working: WorkingCopy, capital: str, laid: Mapping[str, Province]) -> Province:
    """Returns the province that the fewest starts have, or of those the one that is furthest away."""
    counts = Counter(each.name for each in laid.values())

    def plenty(province: Province) -> tuple[int, int]:
        away = (_apart(capital, label) for label, each in laid.items() if each == province)
        return counts[province.name], -min(away, default=0)

    return min(working.rules.map.provinces, key=plenty)


def _apart(one: str, other: str) -> int:
    """Returns the square of the straight distance, which breaks the ties that a count of hexes leaves."""
    q, r = (a - b for a, b in zip(axial(one), axial(other), strict=True))
    return q * q + q * r + r * r


def clear_foreign_deposits(working: WorkingCopy, labels: Iterable[str]) -> None:
    """Removes from each hex the resources that belong only to provinces other than the nearest start's."""
    laid, provincial = provinces_of(working), working.rules.map.provincial
    capitals = sorted(laid, key=column_and_row)
    for label in labels if laid else ():
        _, nearest = min((distance(label, capital), index) for index, capital in enumerate(capitals))
        foreign = provincial - laid[capitals[nearest]].resources
        place, hidden = working.hexes[label], working.scenario.undiscovered.pop(label, {})
        place.reserves = {key: each for key, each in place.reserves.items() if key not in foreign}
        if kept := {key: size for key, size in hidden.items() if key not in foreign}:
            working.scenario.undiscovered[label] = kept
