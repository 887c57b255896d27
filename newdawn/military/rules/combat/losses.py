"""What becomes of lost units, their crews and their cargo."""

from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted
from newdawn.economy.rules.state import Structure
from newdawn.economy.rules.structures import condition
from newdawn.factions.rules.population import change_citizens
from newdawn.military.rules.batches import cargo_of, remove_batch
from newdawn.military.rules.headcount import Cause, count_units
from newdawn.military.rules.movement.transport import spare_hold
from newdawn.military.rules.state import Batch, Wreck
from newdawn.military.rules.theatre import Military, Theatre
from newdawn.research.rules.stats import DesignStat


def leave_wrecks(
    theatre: Theatre,
    military: Military,
    force: Batch | Structure,
    disabled: int,
    destroyed: int,
    cause: Cause | None = None,
) -> None:
    """Records lost units, and leaves their wrecks in the hex unless they sink in deep water.

    The crews of destroyed units die, and those of disabled ones go home.
    """
    if isinstance(force, Batch):
        count_units(military.context, cause or "destroyed", -destroyed)
        count_units(military.context, cause or "abandoned", -disabled)
    change_citizens(military.context, "War", -destroyed * military.catalogue[force.design][DesignStat.CREW])
    if (disabled or destroyed) and not theatre.rules.ground[theatre.hexes[force.hex].terrain].depth > 1:
        wreck = Wreck(military.nation.id, force.design, disabled, destroyed)
        theatre.wrecks.setdefault(force.hex, []).append(wreck)


def sink_excess_cargo(theatre: Theatre, military: Military, batch: Batch) -> int:
    """Sinks the cargo that no longer fits a batch that has lost units. Returns the units of cargo lost."""
    passengers = 0
    for cargo in cargo_of(military.nation, batch):
        excess = -spare_hold(batch, military.nation, military.catalogue)
        if (lost := min(cargo.heads, ceil_div(excess, military.catalogue[cargo.design].template.bulk))) > 0:
            spare_parts = min(lost, cargo.disabled)
            cargo.hex = batch.hex
            cargo.disabled, cargo.units = cargo.disabled - spare_parts, cargo.units - lost + spare_parts
            military.context.warn(
                "cargo_lost",
                f"{cargo.id} lost {counted(lost, 'unit')} aboard {batch.id}.",
                hex=batch.hex,
                batches=[cargo.id, batch.id],
            )
            leave_wrecks(theatre, military, cargo, 0, lost, "aboard")
            passengers += lost + sink_excess_cargo(theatre, military, cargo)
    if not batch.heads:
        remove_batch(military.context, batch)
        military.context.warn(
            "batch_lost",
            f"{batch.id} was lost at {military.context.hex_name(batch.hex)}.",
            hex=batch.hex,
            batches=[batch.id],
        )
    return passengers


def abandon(theatre: Theatre, military: Military, batch: Batch, cause: Cause = "abandoned") -> int:
    """Leaves the whole batch where it stands. Returns the units of cargo that are lost with it."""
    if not batch.units:
        left = counted(batch.disabled, "disabled unit")
        military.context.warn(
            "stranded",
            f"{batch.id} had no unit fit to move, and left {left} at {military.context.hex_name(batch.hex)}.",
            hex=batch.hex,
            batches=[batch.id],
        )
    leave_wrecks(theatre, military, batch, batch.heads, 0, cause)
    batch.units = batch.disabled = 0
    return sink_excess_cargo(theatre, military, batch)


def damage_in_words(military: Military, structure: Structure, how: str) -> str:
    """Tells a structure's owner what state it has been left in. `how` is such as "by saboteurs"."""
    name = military.nation.research.designs[structure.design].name
    working = condition(structure, military.catalogue[structure.design])
    state = f"works at {working}%" if working else "is out of action"
    where = military.context.hex_name(structure.hex)
    return f"The {name} at {where} was damaged {how}, and {state} until it is repaired."


def raze(theatre: Theatre, military: Military, structure: Structure) -> None:
    del military.nation.economy.structures[structure.id]
    leave_wrecks(theatre, military, structure, 0, 1)
    name = military.nation.research.designs[structure.design].name
    military.context.warn(
        "structure_lost",
        f"The {name} at {military.context.hex_name(structure.hex)} was destroyed.",
        hex=structure.hex,
    )
