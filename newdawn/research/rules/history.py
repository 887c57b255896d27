"""What a nation remembers of its Meta-Caps: the risks that it took, their trials and the flaws found.

All of it is known to its owner, and none of it depends on a flaw that is still hidden.
"""

from typing import Literal

from msgspec import Struct

Source = Literal["given", "researched", "captured", "bought", "found"]
TrialKind = Literal["exercise", "running", "battle", "strike", "blast", "overrun"]
FoundBy = Literal["exercise", "accident", "battle", "strike", "blast", "overrun", "sale", "gm"]


class Risk(Struct, frozen=True):
    """The secret rolls for flaws that a finished project was known to bring, and their target."""

    month: int
    rolls: int
    target: int
    known: tuple[str, ...] = ()
    """The flaws that the Meta-Cap was known to have, which the rolls could not bring again."""


class Provenance(Struct, frozen=True):
    """How a nation came by a Meta-Cap. One that was `given` came with the nation, or from the GM."""

    source: Source
    risks: tuple[Risk, ...] = ()


class Trial(Struct, frozen=True):
    """A use of some designs that could have shown a flaw. `running` is a structure's ordinary work."""

    kind: TrialKind
    designs: tuple[str, ...]
    month: int
    until: int
    """The last month of an unbroken run."""
    hex: str | None = None
    metacap: str | None = None
    """If only one part was tried, that part."""
    stats: tuple[str, ...] = ()
    """If only some stats were tried, those stats."""


class Toll(Struct, frozen=True):
    """What was lost where a flaw showed. In a fight, the enemy had a part in it too."""

    destroyed: int = 0
    disabled: int = 0
    """Units or armed structures, of the designs that have the flaw."""
    damage: int = 0
    """Points of Health, to one structure or to each unit in a blast."""
    output: int = 0
    """The percent of its output that a structure lost until it is mended."""
    deaths: int = 0
    warheads: int = 0


class Shortcoming(Struct, frozen=True):
    """A figure of a design, as it was believed to be and as a flaw makes it."""

    design: str
    stat: str
    believed: int
    actual: int


class Discovery(Struct, frozen=True, kw_only=True):
    """The finding of a flaw."""

    month: int
    flaw: str
    metacap: str
    origin: str
    """The Meta-Cap that had the flaw first."""
    found_by: FoundBy
    designs: tuple[str, ...] = ()
    """The designs in which it showed."""
    hex: str | None = None
    place: str | None = None
    """The hex as the report names it."""
    toll: Toll = Toll()
    shortcomings: tuple[Shortcoming, ...] = ()
