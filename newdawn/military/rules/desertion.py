"""Broken batches run for home, or go over to whoever is near."""

from newdawn.atlas.hexes import around, distance
from newdawn.core.totals import Total
from newdawn.factions.rules.population import change_citizens
from newdawn.military.rules.batches import cargo_of, muster, strike_off
from newdawn.military.rules.routes import set_out, stop
from newdawn.military.rules.state import Batch, Direction, MilitaryDesk
from newdawn.military.rules.theatre import Command, Theatre
from newdawn.research.rules.captures import copy_design
from newdawn.research.rules.stats import DesignStat


def change_sides(old: Command, new: Command, batch: Batch) -> Batch:
    """Its crews and its cargo go with it. It serves its new masters from next month."""
    desk, cargo = new.desk, cargo_of(old.nation, batch)
    design = copy_design(old.nation, batch.design, new.nation, desk.secrets)
    turned = muster(new.nation, design.id, batch.hex, batch.units, desk.month, desk.rules)
    for field in ("morale", "training", "veterancy", "disabled", "damage", "hexes_run", "rounds_fired"):
        setattr(turned, field, getattr(batch, field))
    crews = batch.heads * old.catalogue[batch.design][DesignStat.CREW]
    change_citizens(desk, "Troops gained", -change_citizens(old.desk, "Troops lost", -crews))
    strike_off(old.desk, batch)
    for each in cargo:
        change_sides(old, new, each).carrier = turned.id
    return turned


def defect(old: Command, new: Command, batch: Batch) -> None:
    turned = change_sides(old, new, batch)
    turned.morale = max(turned.morale, new.desk.rules.morale.rallied)
    old.desk.warn("defected", f"{batch.id} has defected to {new.nation.name}.")
    new.desk.tell(
        "defectors", f"Troops of {old.nation.name} at {batch.hex} have come over to you as {turned.id}."
    )


def _suitors(command: Command, batch: Batch) -> list[str]:
    """Enemies next to it, or failing those neutrals, as far as its own side knows."""
    nation, near = command.nation, set[str]()
    for label in around(batch.hex, 1):
        if (seen := nation.chart.get(label)) and seen.owner:
            near.add(seen.owner)
        if observed := nation.forces.observations.get(label):
            near.update(contact.faction for contact in observed.contacts)
    strangers = {key for key in near - nation.friends if not command.desk.factions[key].fallen}
    return sorted(strangers & nation.enemies or strangers)


def desert(theatre: Theatre) -> None:
    for command in theatre.commands.values():
        for batch in [each for each in command.serving() if each.broken and not each.carrier]:
            if direction := command.desk.secrets.directions.get(command.nation.id, {}).get(batch.id):
                _follow(theatre, command, batch, direction)
            elif not _defects(theatre, command, batch):
                _flee(command, batch)


def _follow(theatre: Theatre, command: Command, batch: Batch, direction: Direction) -> None:
    taker = theatre.commands.get(direction.defect_to or "")
    if taker and taker is not command and not command.desk.factions[taker.nation.id].fallen:
        defect(command, taker, batch)
    elif direction.hex is None or direction.hex == batch.hex:
        stop(batch)
    elif direction.hex != batch.destination:
        set_out(command.desk, batch, direction.hex)


def drop_spent_directions(desk: MilitaryDesk) -> None:
    batches, directions = desk.nation.forces.batches, desk.secrets.directions.pop(desk.nation.id, {})
    if kept := {key: each for key, each in directions.items() if key in batches and batches[key].broken}:
        desk.secrets.directions[desk.nation.id] = kept


def _defects(theatre: Theatre, command: Command, batch: Batch) -> bool:
    desk, suitors = command.desk, _suitors(command, batch)
    target = Total.of([("Loyalty", desk.rules.morale.loyalty), ("Experience", batch.experience)])
    if (
        not suitors
        or not desk.open_dice.check(f"loyalty/{batch.id}", f"Loyalty of {batch.id}", target).failed
    ):
        return False
    taker = desk.open_dice.choose(f"loyalty/{batch.id}/to", f"Whom {batch.id} defects to", suitors)
    defect(command, theatre.commands[taker], batch)
    return True


def _flee(command: Command, batch: Batch) -> None:
    nation = command.nation
    if nation.territory and not batch.destination and "naval" not in command.catalogue[batch.design].tags:
        home = min(nation.territory, key=lambda label: distance(label, batch.hex))
        if home != batch.hex:
            command.desk.warn("fled", f"{batch.id} is Broken, and is fleeing to {home}.")
            set_out(command.desk, batch, home)
