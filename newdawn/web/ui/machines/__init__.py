"""Pictures of units and structures, put together from what each design is made of."""

from newdawn.web.ui.machines.assembly import BOX, elements, symbols
from newdawn.web.ui.machines.machine import Machine, of_appearance, of_part, of_specs
from newdawn.web.ui.machines.things import Thing, machine_of

__all__ = [
    "BOX",
    "Machine",
    "Thing",
    "elements",
    "machine_of",
    "of_appearance",
    "of_part",
    "of_specs",
    "symbols",
]
