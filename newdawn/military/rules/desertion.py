"""Broken batches run for home, or defect to a faction nearby."""

from collections.abc import Mapping
from typing import NamedTuple

from newdawn.core.totals import Total
from newdawn.factions.rules.population import change_citizens
from newdawn.military.rules.batches import cargo_of, muster, remove_batch
from newdawn.military.rules.headcount import count_units
from newdawn.military.rules.movement.routes import set_out, stop
from newdawn.military.rules.state import Batch, Direction, MilitaryContext
from newdawn.military.rules.theatre import Military, Theatre
from newdawn.research.rules.captures import copy_design
from newdawn.research.rules.stats import DesignStat


class BrokenMove(NamedTuple):
    """What the computer has a Broken batch do for a month."""

    refuge: str | None
    """Where it runs. With none, it stands still."""
    suitors: tuple[str, ...]
    """It goes over to one of these factions instead, if it fails a check of its loyalty."""


# By faction, then by batch.
BrokenMoves = Mapping[str, Mapping[str, BrokenMove]]


def change_sides(old: Military, new: Military, batch: Batch) -> Batch:
    """Moves a batch, with its crews and cargo, to another faction. It serves from next month."""
    context, cargo = new.context, cargo_of(old.nation, batch)
    design = copy_design(old.nation, batch.design, new.nation, context.secrets)
    turned = muster(new.nation, design.id, batch.hex, batch.units, context.month, context.rules)
    for field in ("morale", "training", "veterancy", "disabled", "damage", "hexes_run", "rounds_fired"):
        setattr(turned, field, getattr(batch, field))
    crews = batch.heads * old.catalogue[batch.design][DesignStat.CREW]
    change_citizens(context, "Troops gained", -change_citizens(old.context, "Troops lost", -crews))
    count_units(old.context, "left", -batch.heads)
    count_units(context, "joined", batch.heads)
    remove_batch(old.context, batch)
    for each in cargo:
        change_sides(old, new, each).carrier = turned.id
    return turned


def defect(old: Military, new: Military, batch: Batch) -> None:
    turned = change_sides(old, new, batch)
    turned.morale = max(turned.morale, new.context.rules.morale.rallied)
    old.context.warn("defected", f"{batch.id} has defected to {new.nation.name}.", batches=[batch.id])
    new.context.tell(
        "defectors",
        f"Troops of {old.nation.name} at {new.context.hex_name(batch.hex)} "
        f"have come over to you as {turned.id}.",
        hex=batch.hex,
        batches=[turned.id],
    )


def desert(theatre: Theatre, broken_moves: BrokenMoves) -> None:
    """Has each Broken batch flee or defect.

    The GM's direction comes before the computer's move. With neither, a batch keeps to its route.
    """
    for key, military in theatre.militaries.items():
        for batch in [each for each in military.serving() if each.broken and not each.carrier]:
            if direction := military.context.secrets.directions.get(key, {}).get(batch.id):
                _follow(theatre, military, batch, direction)
            elif broken_move := broken_moves.get(key, {}).get(batch.id):
                if taker := _won_over(military, batch, broken_move):
                    defect(military, theatre.militaries[taker], batch)
                else:
                    _flee(military.context, batch, broken_move.refuge)


def _follow(theatre: Theatre, military: Military, batch: Batch, direction: Direction) -> None:
    taker = theatre.militaries.get(direction.defect_to or "")
    if taker and taker is not military and not military.context.factions[taker.nation.id].fallen:
        defect(military, taker, batch)
    elif direction.hex is None or direction.hex == batch.hex:
        stop(batch)
    elif direction.hex != batch.destination:
        set_out(military.context, batch, direction.hex)


def drop_spent_directions(context: MilitaryContext) -> None:
    batches, directions = context.nation.forces.batches, context.secrets.directions.pop(context.nation.id, {})
    if kept := {key: each for key, each in directions.items() if key in batches and batches[key].broken}:
        context.secrets.directions[context.nation.id] = kept


def _won_over(military: Military, batch: Batch, broken_move: BrokenMove) -> str | None:
    # An alliance may have been made since the month began.
    context, suitors = (
        military.context,
        [key for key in broken_move.suitors if key not in military.nation.friends],
    )
    target = Total.of([("Loyalty", context.rules.morale.loyalty), ("Experience", batch.experience)])
    if suitors and context.open_dice.check(f"loyalty/{batch.id}", f"Loyalty of {batch.id}", target).failed:
        return context.open_dice.choose(f"loyalty/{batch.id}/to", f"Whom {batch.id} defects to", suitors)
    return None


def _flee(context: MilitaryContext, batch: Batch, refuge: str | None) -> None:
    if refuge is None or refuge == batch.hex:
        stop(batch)
    elif refuge != batch.destination:
        context.warn(
            "fled", f"{batch.id} is Broken, and is fleeing to {refuge}.", hex=refuge, batches=[batch.id]
        )
        set_out(context, batch, refuge)
