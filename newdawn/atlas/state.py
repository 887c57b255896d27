"""The map as it is, and as a faction last saw it."""

from msgspec import Struct

FALLOUT = "fallout"


class Reserve(Struct, gc=False):
    left: int
    size: int


class Hex(Struct, gc=False):
    terrain: str
    features: tuple[str, ...] = ()
    owner: str | None = None
    reserves: dict[str, Reserve] = {}
    contamination: dict[str, int] = {}


class Sighting(Hex, kw_only=True):
    """A hex as it was at the start of `month`."""

    month: int


class MapSecrets(Struct, kw_only=True):
    undiscovered: dict[str, dict[str, int]] = {}
    """By hex, then by resource."""
