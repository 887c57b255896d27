"""The whole state of a game, as one document."""

from msgspec import Struct

from newdawn.atlas.state import Extent, Hex
from newdawn.core.storage import FORMAT
from newdawn.factions.rules.state import Rival
from newdawn.leaders.rules.state import LeaderNation
from newdawn.military.rules.state import MilitarySecrets, Wreck


class Nation(LeaderNation, kw_only=True):
    """Only what its owner may know."""


class Secrets(MilitarySecrets, kw_only=True):
    """What only the GM may know."""


class World(Struct, kw_only=True):
    format: int = FORMAT
    month: int
    """The month that is about to be played."""
    factions: dict[str, Rival]
    nations: dict[str, Nation]
    extent: Extent
    hexes: dict[str, Hex]
    wrecks: dict[str, list[Wreck]] = {}
    secrets: Secrets
