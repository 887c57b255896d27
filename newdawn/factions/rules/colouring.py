"""Nations' colours: the defaults, and whether a choice can be told from the others. No month reads them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache, partial
from itertools import repeat
from math import cbrt, dist, hypot

from newdawn.atlas.hexes import around
from newdawn.core.colours import clearance, difference, oklab, swatches

SEA = ("#b2d5d4", "#86b2c6", "#29505c", "#1e3752")
"""Shallow and deep water as the map draws them, in the light scheme and in the dark."""
PLAIN_GAP = 0.08
"""The difference at which two thin lines on a map are plainly two colours."""

PLAINLY_APART = 40
"""With up to this many factions, every colour is plainly unlike every other, whoever is next to whom."""

_FIRST = ("#d2561e", "#2f78d0", "#2c9150", "#9450c4", "#d63c8c", "#0aaaa8", "#d4a514", "#6b6f80")
_BATCH = 64
_MOST_DEFAULTS = 1024


def gap_among(count: int) -> float:
    """Returns the least difference that is asked of so many colours.

    There is only so much room among the colours that a screen can show, so a crowd must stand closer.
    """
    return PLAIN_GAP if count <= PLAINLY_APART else 0.18 / cbrt(count)


def default_colour(number: int) -> str:
    """Returns the colour of the faction with this number. It ignores the map, which may be a secret."""
    place = (number - 1) % _MOST_DEFAULTS
    return _FIRST[place] if place < len(_FIRST) else _defaults(place // _BATCH + 1)[0][place]


@cache
def _defaults(batches: int) -> tuple[tuple[str, ...], list[float]]:
    """Returns the first defaults, and each swatch's difference from the nearest of them.

    Each default is the swatch that is least like all those before it.
    """
    free = _quiet_swatches()
    points = [oklab(each) for each in free]
    found, room = (
        _defaults(batches - 1) if batches > 1 else (_FIRST, [clearance(each, _FIRST) for each in free])
    )
    while len(found) < batches * _BATCH:
        best = room.index(max(room))
        found += (free[best],)
        room = list(map(min, room, map(dist, points, repeat(points[best]))))
    return found, room


@cache
def _quiet_swatches() -> list[str]:
    """Returns the swatches that suit a default: not near black or white, not glaring, and unlike the sea."""
    points = ((each, oklab(each)) for each in swatches())
    quiet = (each for each, (light, a, b) in points if 0.35 < light < 0.9 and hypot(a, b) < 0.2)
    return [each for each in quiet if not like_the_sea(each)]


def number_of(faction: str) -> int:
    digits = faction.removeprefix("f")
    return int(digits) if digits.isdecimal() else 0


def colours_of(factions: Collection[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Returns each faction's colour. A default gives way to a colour like it that a nation has chosen."""
    gap, colours = gap_among(len(factions)), dict(chosen)
    defaults = {key: default_colour(number_of(key)) for key in factions if key not in chosen}
    colours |= {key: each for key, each in defaults.items() if clearance(each, chosen.values()) >= gap}
    for key in sorted(defaults.keys() - colours.keys()):
        colours[key] = nearest_free(defaults[key], colours.values(), ()) or defaults[key]
    return colours


def moved_apart(wanted: Mapping[str, str], fixed: Collection[str], count: int) -> dict[str, str]:
    """Returns a new colour for each wanted one that is too like the sea, a fixed one or an earlier one.

    `count` is how many factions there are. The new colour is the nearest that is free.
    """
    gap, kept, clashing = gap_among(count), list(fixed), {}
    for key in sorted(wanted, key=number_of):
        if like_the_sea(colour := wanted[key]) or not _clear(colour, kept, gap):
            clashing[key] = colour
        else:
            kept.append(colour)
    if not clashing:
        return {}
    free, moved = [each for each in swatches() if not like_the_sea(each) and _clear(each, kept, gap)], {}
    for key, colour in clashing.items():
        moved[key] = min(free, key=partial(difference, colour), default=colour)
        free = [each for each in free if difference(each, moved[key]) >= gap]
    return moved


def shades_for(viewer: str, owners: Mapping[str, str], colours: Mapping[str, str]) -> dict[str, str]:
    """Returns another shade for each nation that the viewer has seen beside one of a like colour.

    `owners` is by hex, from the viewer's own chart, so a shade tells nothing that its map does not.
    The viewer keeps its colour, and so does the first by number of any other two.
    """
    beside = defaultdict(set)
    for label, owner in owners.items():
        for other in {owners.get(each, owner) for each in around(label, 1)} - {owner}:
            if owner in colours and other in colours:
                beside[owner].add(other)
    settled, shown = set[str](), dict(colours)
    for key in sorted(beside, key=lambda key: (key != viewer, number_of(key))):
        if not _clear(shown[key], (shown[each] for each in beside[key] & settled), PLAIN_GAP):
            near = [shown[each] for each in beside[key] | {viewer} if each in shown]
            shown[key] = nearest_free(shown[key], (), near) or shown[key]
        settled.add(key)
    return {key: each for key, each in shown.items() if each != colours[key]}


def too_like(colour: str, others: Mapping[str, str], neighbours: Collection[str]) -> str | None:
    """Returns the faction whose colour this is too like, if any. A neighbour's must be further off."""
    gap, near_gap = gap_among(len(others) + 1), gap_among(len(neighbours) + 1)
    clashes = (
        (apart, key)
        for key, other in others.items()
        if (apart := difference(colour, other)) < (near_gap if key in neighbours else gap)
    )
    return min(clashes, default=(0, None))[1]


def like_the_sea(colour: str) -> bool:
    return clearance(colour, SEA) < PLAIN_GAP


def nearest_free(wanted: str, others: Collection[str], neighbours: Collection[str]) -> str | None:
    """Returns the swatch most like the wanted colour that would be allowed beside these colours."""
    gap, near_gap = gap_among(len(others) + 1), gap_among(len(neighbours) + 1)
    by_likeness = sorted(swatches(), key=lambda each: difference(each, wanted))
    limits = ((SEA, PLAIN_GAP), (neighbours, near_gap), (others, gap))
    return next((each for each in by_likeness if all(_clear(each, *limit) for limit in limits)), None)


def _clear(colour: str, others: Iterable[str], gap: float) -> bool:
    return all(difference(colour, other) >= gap for other in others)
