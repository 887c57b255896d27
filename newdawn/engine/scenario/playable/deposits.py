"""The deposits of the land between the starts."""

from collections.abc import Iterable

from newdawn.atlas.drawing import draw_deposits
from newdawn.core.seeded_random import SeededRandom
from newdawn.engine.scenario.playable.home_ground import frontier
from newdawn.engine.scenario.playable.provinces import clear_foreign_deposits
from newdawn.engine.scenario.playable.working_copy import WorkingCopy

# A map is bare if it has under one in this many of the reserves that the ruleset's chances would give.
_BARE = 4


def wild_land(working: WorkingCopy) -> list[str]:
    """The land that is in no start and on no frontier."""
    borders = {label for start in working.homes() for label in frontier(working, start)}
    return [label for label in working.land if label not in working.taken and label not in borders]


def is_bare(working: WorkingCopy) -> bool:
    wild = wild_land(working)
    usual = (
        len(wild) * sum(each.chance for each in working.rules.deposits.values() if not each.feature) // 100
    )
    return sum(len(working.hexes[label].reserves) for label in wild) < usual // _BARE


def scatter(working: WorkingCopy, labels: Iterable[str], seed: int) -> None:
    """Draws deposits for those of the hexes that have none."""
    empty = [at for at in labels if not (working.hexes[at].reserves or working.scenario.undiscovered.get(at))]
    for label in empty:
        rng = SeededRandom(f"deposits/{seed}/{label}")
        working.add_deposits(label, {}, draw_deposits(working.hexes[label], working.rules, rng))
    clear_foreign_deposits(working, empty)
