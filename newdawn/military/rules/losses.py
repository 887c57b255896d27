"""What becomes of lost units, their crews and their cargo."""

from newdawn.core.totals import ceil_div
from newdawn.economy.rules.state import Structure
from newdawn.factions.rules.population import change_citizens
from newdawn.military.rules.batches import cargo_of, strike_off
from newdawn.military.rules.state import Batch, Wreck
from newdawn.military.rules.theatre import Command, Theatre
from newdawn.military.rules.transport import spare_hold
from newdawn.research.rules.stats import DesignStat


def leave_wrecks(
    theatre: Theatre, command: Command, force: Batch | Structure, disabled: int, destroyed: int
) -> None:
    """The crews of destroyed units die, and those of disabled ones walk home. What sinks is gone."""
    change_citizens(command.desk, "War", -destroyed * command.catalogue[force.design][DesignStat.CREW])
    if (disabled or destroyed) and not theatre.rules.ground[theatre.hexes[force.hex].terrain].depth > 1:
        wreck = Wreck(command.nation.id, force.design, disabled, destroyed)
        theatre.wrecks.setdefault(force.hex, []).append(wreck)


def count_the_cost(theatre: Theatre, command: Command, batch: Batch) -> None:
    """To be called once a batch has lost units. Cargo that no longer fits goes down with them."""
    if command.catalogue[batch.design][DesignStat.TRANSPORT]:
        for cargo in cargo_of(command.nation, batch):
            excess = -spare_hold(batch, command.nation, command.catalogue)
            if (
                lost := min(cargo.heads, ceil_div(excess, command.catalogue[cargo.design].template.bulk))
            ) > 0:
                spare_parts = min(lost, cargo.disabled)
                cargo.hex, cargo.disabled, cargo.units = (
                    batch.hex,
                    cargo.disabled - spare_parts,
                    cargo.units - lost + spare_parts,
                )
                command.desk.warn("cargo_lost", f"{cargo.id} lost {lost} units aboard {batch.id}.")
                leave_wrecks(theatre, command, cargo, 0, lost)
                count_the_cost(theatre, command, cargo)
    if not batch.heads:
        strike_off(command.desk, batch)
        command.desk.warn("batch_lost", f"{batch.id} was lost at {batch.hex}.")


def abandon(theatre: Theatre, command: Command, batch: Batch) -> None:
    """The whole batch is left where it stands."""
    leave_wrecks(theatre, command, batch, batch.heads, 0)
    batch.units = batch.disabled = 0
    count_the_cost(theatre, command, batch)


def raze(theatre: Theatre, command: Command, structure: Structure) -> None:
    del command.nation.economy.structures[structure.id]
    leave_wrecks(theatre, command, structure, 0, 1)
    name = command.nation.research.designs[structure.design].name
    command.desk.warn("structure_lost", f"The {name} at {structure.hex} was destroyed.")
