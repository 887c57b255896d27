"""A faction as a people and a territory."""

from msgspec import Struct

from newdawn.atlas.state import Sighting


class Rival(Struct, frozen=True, gc=False):
    """What everyone knows of a faction."""

    id: str
    name: str


class FreeAction(Struct, gc=False):
    id: str
    month: int
    text: str
    ruling: str | None = None
    ruled: int | None = None


class Polity(Struct, kw_only=True):
    id: str
    name: str
    capital: str
    citizens: int
    support: int
    territory: list[str] = []
    chart: dict[str, Sighting] = {}
    actions: dict[str, FreeAction] = {}
    counters: dict[str, int] = {}

    def next_id(self, prefix: str) -> str:
        """Each faction numbers its own things, because a shared counter would show what rivals do."""
        self.counters[prefix] = self.counters.get(prefix, 0) + 1
        return f"{prefix}{self.counters[prefix]}"
