"""How a nation presents itself: its colour, a composed flag and its factbook. No month reads them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from newdawn.core import colours
from newdawn.factions.rules.colouring import number_of

Colour = Annotated[str, Meta(pattern=colours.PATTERN, max_length=7)]
Pattern = Literal[
    "plain",
    "halves",
    "band",
    "pillar",
    "stripes",
    "diagonal",
    "cross",
    "saltire",
    "wedge",
    "canton",
    "border",
]
Device = Literal[
    "sunrise",
    "star",
    "tower",
    "bolt",
    "diamond",
    "chevrons",
    "moon",
    "cross",
    "pine",
    "drop",
    "crown",
    "none",
]

# There are eleven, so factions with close numbers differ in more than colour.
_DEFAULT_DEVICES: tuple[Device, ...] = get_args(Device)[:-1]


class Flag(Struct, frozen=True, forbid_unknown_fields=True):
    """A pattern and a device on the nation's colour. A colour that is null is black or white, to suit."""

    pattern: Pattern = "plain"
    pattern_colour: Colour | None = None
    device: Device = "none"
    device_colour: Colour | None = None


class Presentation(Struct, frozen=True, forbid_unknown_fields=True):
    """What a nation has chosen. With no colour or no flag, it has the default for its number."""

    colour: Colour | None = None
    flag: Flag | None = None
    factbook: str = ""
    """Markdown."""


def default_flag(faction: str) -> Flag:
    return Flag(device=_DEFAULT_DEVICES[(number_of(faction) - 1) % len(_DEFAULT_DEVICES)])
