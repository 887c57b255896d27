"""The four systems, by the key that a game is set up with."""

from typing import Any, Literal

from newdawn.core.schema import Schema
from newdawn.leaders.rules.systems.neon.character import NeonCharacter
from newdawn.leaders.rules.systems.neon.schema import NeonRules
from newdawn.leaders.rules.systems.neon.system import Neon
from newdawn.leaders.rules.systems.percentile.character import PercentileCharacter
from newdawn.leaders.rules.systems.percentile.schema import PercentileRules
from newdawn.leaders.rules.systems.percentile.system import Percentile
from newdawn.leaders.rules.systems.reflex.character import ReflexCharacter
from newdawn.leaders.rules.systems.reflex.schema import ReflexRules
from newdawn.leaders.rules.systems.reflex.system import Reflex
from newdawn.leaders.rules.systems.system import System
from newdawn.leaders.rules.systems.traveller.character import TravellerCharacter
from newdawn.leaders.rules.systems.traveller.schema import TravellerRules
from newdawn.leaders.rules.systems.traveller.system import Traveller

SystemKey = Literal["reflex", "percentile", "traveller", "neon"]
AnyCharacter = ReflexCharacter | PercentileCharacter | TravellerCharacter | NeonCharacter
AnySystem = System[Any, Any]

SYSTEMS: dict[SystemKey, type[AnySystem]] = {
    "reflex": Reflex,
    "percentile": Percentile,
    "traveller": Traveller,
    "neon": Neon,
}


class SystemTables(Schema):
    reflex: ReflexRules
    percentile: PercentileRules
    traveller: TravellerRules
    neon: NeonRules

    def system(self, key: SystemKey) -> AnySystem:
        return SYSTEMS[key](getattr(self, key))
