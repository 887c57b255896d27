"""A nation's armed forces."""

from msgspec import Struct

from newdawn.economy.rules.state import EconomyNation
from newdawn.factions.rules.desk import Desk, View
from newdawn.military.rules.schema import MilitaryRules
from newdawn.research.rules.state import ResearchSecrets


class Batch(Struct, gc=False):
    id: str
    design: str
    hex: str
    units: int
    morale: int
    training: int = 0
    veterancy: int = 0


class Forces(Struct):
    batches: dict[str, Batch] = {}


class MilitaryNation(EconomyNation, kw_only=True):
    forces: Forces


MilitaryDesk = Desk[MilitaryNation, MilitaryRules, ResearchSecrets]
MilitaryView = View[MilitaryNation]
