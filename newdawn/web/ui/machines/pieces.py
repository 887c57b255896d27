"""The pieces that machines are put together from. They are drawn in the TOML files in `drawings`."""

import tomllib
from importlib.resources import files
from typing import Annotated

from pydantic import BaseModel, PlainValidator

from newdawn.web.ui.machines.shapes import Drawing, read

Drawn = Annotated[Drawing, PlainValidator(read)]
Place = tuple[float, float, float]
"""An x, a y and a scale. A negative scale faces backward."""


class Row(BaseModel, extra="forbid"):
    """A fitting that is repeated between two places, such as a wheel. A longer hull has more."""

    fitting: str
    ends: tuple[float, float]
    y: float
    pitch: float


class Hull(BaseModel, extra="forbid"):
    shapes: Drawn
    large: Drawn = []
    """What the two largest sizes have behind `shapes`."""
    front: Drawn = []
    """What hides the weapons and the armour, such as a near wing."""
    rows: list[Row] = []
    stations: list[Place]
    """Where weapons go, best first. Any more are not drawn."""
    slung: bool = False
    """Whether weapons hang level, with no stand."""
    plates: tuple[float, float, float] | None = None
    """The two ends of the armour, and its height."""
    cargo: Place | None = None
    sensors: Place | None = None
    stretch: float = 5
    """How much longer each end is for each size."""
    flies: bool = False


class Barrel(BaseModel, extra="forbid"):
    """A weapon, which points along x from its pivot."""

    shapes: Drawn
    angle: float = 0
    slung: Drawn = []
    """What an aircraft or a soldier carries, if that is different."""


class Pieces(BaseModel, extra="forbid"):
    hulls: dict[str, Hull]
    barrels: dict[str, Barrel]
    fittings: dict[str, Drawn]
    buildings: dict[str, Drawn]


def _load() -> Pieces:
    folder = files("newdawn.web.ui.machines") / "drawings"
    names = ("hulls", "fittings", "buildings")
    return Pieces.model_validate(tomllib.loads("".join((folder / f"{n}.toml").read_text() for n in names)))


PIECES = _load()
