"""The whole state of a game, as one document."""

from msgspec import Struct

from newdawn.atlas.state import Hex
from newdawn.core.storage import FORMAT
from newdawn.factions.rules.state import Rival
from newdawn.military.rules.state import MilitaryNation
from newdawn.research.rules.state import ResearchSecrets


class Nation(MilitaryNation, kw_only=True):
    """Only what its owner may know."""


class Secrets(ResearchSecrets, kw_only=True):
    """What only the GM may know."""


class World(Struct, kw_only=True):
    format: int = FORMAT
    month: int
    """The month that is about to be played."""
    factions: dict[str, Rival]
    nations: dict[str, Nation]
    hexes: dict[str, Hex]
    secrets: Secrets
