"""Broken batches, which the computer plays whoever owns them: where each runs, and whom it might join."""

from functools import partial

from newdawn.atlas.hexes import around, distance
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.war.assessment import war_of
from newdawn.core.lookup import in_order
from newdawn.military.rules.desertion import BrokenMove
from newdawn.military.rules.movement.airfields import runways
from newdawn.military.rules.movement.pathfinding import navigator_for
from newdawn.military.rules.movement.routes import impassable
from newdawn.military.rules.state import Batch

# A batch that is cut off would otherwise search for a way to every hex that its nation holds.
_TRIES = 3


def lead(now: Situation) -> dict[str, BrokenMove]:
    broken = (each for each in in_order(now.nation.forces.batches) if each.broken)
    return {each.id: BrokenMove(_refuge(now, each), _suitors(now, each)) for each in broken}


def _refuge(now: Situation, batch: Batch) -> str | None:
    """Where it was running already, or else the nearest hex of home that has no enemy in sight."""
    navigator = navigator_for(batch, now, now.rules)
    home = runways(now.nation, now.catalogue) if navigator.mobility.runway else now.nation.territory
    quiet = [
        label for label in home if navigator[label] is not None and label not in war_of(now).enemy_troops
    ]
    quiet.sort(key=partial(distance, batch.hex))
    quiet.sort(key=lambda label: label != batch.destination)
    return next((label for label in quiet[:_TRIES] if _can_reach(now, batch, label)), None)


def _can_reach(now: Situation, batch: Batch, label: str) -> bool:
    return all(each.severity != "error" for each in impassable(batch, label, now, now.rules))


def _suitors(now: Situation, batch: Batch) -> tuple[str, ...]:
    """Enemies next to it, or failing those neutrals."""
    nation, near = now.nation, set[str]()
    for label in around(batch.hex, 1):
        if (seen := nation.chart.get(label)) and seen.owner:
            near.add(seen.owner)
        if observed := nation.forces.observations.get(label):
            near.update(contact.faction for contact in observed.contacts)
    strangers = {key for key in near - nation.friends if not now.factions[key].fallen}
    return tuple(sorted(strangers & now.enemies or strangers))
