"""The map's part of the ruleset."""

from typing import Annotated

from pydantic import Field

from newdawn.core.schema import Count, Key, Name, Percent, Positive, Schema

MIN_SPACING = 4
MAX_SPACING = 12
MAX_RADIUS = 12

Radius = Annotated[int, Field(strict=True, ge=0, le=MAX_RADIUS)]


class Terrain(Schema):
    name: Name
    water: bool = False
    share: Count
    """Its weight among inland hexes. Terrains are listed from the lowest ground to the highest."""


class Feature(Schema):
    name: Name
    chance: Percent = 0


class Deposit(Schema):
    chance: Percent
    hidden_chance: Percent = 0
    size: Positive
    """A reserve holds from half to one and a half times this."""
    feature: Key | None = None
    recharges: bool = False


class HomeHex(Schema):
    terrain: Key
    features: tuple[Key, ...] = ()
    reserves: dict[Key, Positive] = {}
    undiscovered: dict[Key, Positive] = {}


class Province(Schema):
    """A kind of country. Every start is the heart of one."""

    name: Name
    rich: Annotated[dict[Key, Positive], Field(min_length=1)]
    """The reserves that lie just outside the start's borders."""
    also: tuple[Key, ...] = ()
    """Other resources that are found by chance in this province, and in none that does not list them."""

    @property
    def resources(self) -> set[str]:
        return {*self.rich, *self.also}


class MapRules(Schema):
    spacing: Annotated[int, Field(strict=True, ge=MIN_SPACING, le=MAX_SPACING)]
    """Hexes between neighbouring capitals."""
    size_step: Radius
    """How much nearer they are on a small map, and further on a large one."""
    shore: Key
    sea: Key
    road: Key
    ruins: Key
    fallout_chance: Percent
    fallout_level: Count
    sight: Radius
    """How far beyond its borders a faction sees."""
    home: Annotated[tuple[HomeHex, ...], Field(min_length=7, max_length=7)]
    """Every faction's capital and the six hexes round it."""
    frontier: tuple[dict[Key, Positive], ...]
    """The reserves that lie just outside every faction's borders."""
    camp: HomeHex
    """What scavengers hold near each faction."""
    provinces: tuple[Province, ...] = ()
    """With none, every resource may lie anywhere."""

    @property
    def provincial(self) -> set[str]:
        """The resources that some provinces have and others lack."""
        return {key for province in self.provinces for key in province.resources}


class AtlasRules(Schema):
    map: MapRules
    terrain: dict[Key, Terrain]
    features: dict[Key, Feature]
    deposits: dict[Key, Deposit]
