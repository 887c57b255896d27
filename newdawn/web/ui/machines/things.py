"""Finding the machine for whatever a page lists, from no more than its reader knows."""

from typing import Protocol

from newdawn.core import lookup
from newdawn.military.rules.appearance import Appearance, appearance_in
from newdawn.military.rules.combat.record import Belligerent
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Contact
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design, ResearchNation
from newdawn.web.ui.machines.machine import Machine, of_appearance, of_specs

_UNKNOWN = Machine("unit", 2, None)


class Built(Protocol):
    """A batch, a structure or a job."""

    @property
    def design(self) -> str: ...


Thing = str | Design | Specs | Built | Contact | Appearance | Belligerent | Machine


def machine_of(thing: Thing, rules: MilitaryRules, nation: ResearchNation | None = None) -> Machine:
    """Returns the machine to draw. A string is the id or the name of one of the nation's designs."""
    match thing:
        case Machine():
            return thing
        case Specs():
            return of_specs(thing, rules)
        case Contact() | Appearance():
            return of_appearance(thing, rules)
        case Belligerent():
            if nation and thing.faction == nation.id and lookup.find(nation.research.designs, thing.name):
                return machine_of(thing.name, rules, nation)
            seen = appearance_in(thing, rules)
            return of_appearance(seen, rules) if seen else _UNKNOWN
        case Design() if nation:
            return of_specs(Catalogue(nation.research, rules).appraise(thing), rules)
        case Design():
            return _UNKNOWN
    design = nation and lookup.find(
        nation.research.designs, thing if isinstance(thing, str) else thing.design
    )
    return machine_of(design, rules, nation) if design else _UNKNOWN
