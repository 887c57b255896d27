"""Batches that are cut off from home, and cargo that its carrier has no room for."""

from newdawn.atlas.hexes import distance, neighbours
from newdawn.core.lookup import in_order
from newdawn.factions.rules.context import notes_of
from newdawn.military.rules.batches import cargo_of
from newdawn.military.rules.combat.losses import abandon
from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for, step_cost
from newdawn.military.rules.movement.routes import stop
from newdawn.military.rules.movement.transport import spare_hold
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryView
from newdawn.military.rules.terrain import mobility_of
from newdawn.military.rules.theatre import Military, Theatre
from newdawn.military.rules.upkeep import in_supply
from newdawn.research.rules.catalogue import Catalogue


def is_cut_off(batch: Batch, view: MilitaryView, rules: MilitaryRules) -> bool:
    """True if, by its faction's chart, it cannot get home by itself."""
    if not batch.units and not in_supply(batch.hex, view.nation, rules):
        return True
    navigator, notes = navigator_for(batch, view, rules), notes_of(view)
    if (key := ("ways home", id(navigator))) not in notes:
        notes[key] = _within_reach_of_home(navigator)
    return batch.hex not in notes[key]


def _within_reach_of_home(navigator: Navigator) -> set[str]:
    """A batch can leave a hex that it could not enter, so such a hex is counted and leads no further."""
    found = edge = set(navigator.nation.territory)
    for _ in range(navigator.rules.logistics.longest_route):
        edge = {near for label in edge if navigator[label] is not None for near in neighbours(label)} - found
        found = found | edge
    return found


def unload_excess(theatre: Theatre) -> None:
    """Unloads the cargo that no longer fits, as after a GM's edit or the finding of a flaw."""
    for military in theatre.militaries.values():
        nation, batches = military.nation, military.nation.forces.batches
        if carriers := {each.carrier: batches[each.carrier] for each in batches.values() if each.carrier}:
            catalogue = Catalogue(nation.research, theatre.rules)
            for carrier in in_order(carriers):
                for cargo in reversed(cargo_of(nation, carrier)):
                    if spare_hold(carrier, nation, catalogue) < 0:
                        _put_off(theatre, military, cargo, carrier)


def _put_off(theatre: Theatre, military: Military, cargo: Batch, carrier: Batch) -> None:
    """On the nearest charted ground that is open to it. With none, it is lost."""
    nation, rules = military.nation, theatre.rules
    mobility = mobility_of(military.catalogue[cargo.design], rules)
    ground = [label for label in nation.chart if step_cost(theatre.hexes[label], nation, mobility, rules)]
    cargo.carrier = None
    stop(cargo)
    if ground:
        cargo.hex = min(ground, key=lambda label: (distance(label, carrier.hex), label))
        military.context.warn(
            "unloaded",
            f"{carrier.id} has no room for {cargo.id}, "
            f"which got off at {military.context.hex_name(cargo.hex)}.",
            hex=cargo.hex,
            batches=[carrier.id, cargo.id],
        )
    else:
        abandon(theatre, military, cargo)
