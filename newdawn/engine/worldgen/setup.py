"""What a GM chooses about a new world."""

from typing import Annotated, Literal

from pydantic import Field

from newdawn.core.schema import Schema
from newdawn.engine.world import Victory, VictoryKind
from newdawn.research.rules.schema import TechLevel

MAX_MINORS = 12
MAX_MONTHS = 1200
MAX_YEAR = 9000

Characters = Literal["reflex", "percentile", "traveller", "neon", "none"]
MapSize = Literal["small", "standard", "large"]
MapShape = Literal["island", "continent", "continents", "inland_sea", "archipelago"]

MAP_SHAPES: dict[MapShape, str] = {
    "island": "A round island",
    "continent": "One continent",
    "continents": "Several continents",
    "inland_sea": "An inland sea",
    "archipelago": "An archipelago",
}


class VictoryChoice(Schema):
    victory: VictoryKind = "score"
    """How the game is won: by land, by score at a date, by outlasting all, by objectives, or not at all."""
    land_share: Annotated[int, Field(strict=True, ge=1, le=100)] = 40
    """For victory by land, the percent of it that one faction must hold."""
    last_month: Annotated[int, Field(strict=True, ge=1, le=MAX_MONTHS)] = 60
    """For victory by score, the month after which it is counted."""
    objectives: Annotated[int, Field(strict=True, ge=1, le=100)] = 3
    """For victory by objectives, how many of the plot's secret objectives a faction must achieve."""

    def chosen_victory(self) -> Victory:
        return Victory(self.victory, self.land_share, self.last_month, self.objectives)


class Setup(VictoryChoice):
    minors: Annotated[int, Field(strict=True, ge=0, le=MAX_MINORS)] = 0
    """Minor factions, which have no seat and cannot win."""
    scavengers: bool = True
    """Whether scavengers hold a ruin near each faction, and raid from it."""
    events: bool = True
    """Whether world events are drawn."""
    map_size: MapSize = "standard"
    """How far apart the capitals are."""
    map_shape: MapShape = "island"
    """The round island gives the most even starts. Between continents or islands, armies need ships."""
    tech_level: TechLevel | None = None
    """The level at which every subcategory starts. Left out, it is the ruleset's."""
    characters: Characters = "reflex"
    """The character system that leaders are made and tested by."""
    known_geography: bool = True
    """Whether everyone knows the old world's terrain and names. Who and what is there stays hidden."""
    public_scores: bool = False
    """Whether everyone is told every nation's score. Otherwise players have only their own estimates."""
    first_month: Annotated[int, Field(strict=True, ge=1, le=12)] = 1
    """The month of the year in which the game starts, from 1 for January."""
    first_year: Annotated[int, Field(strict=True, ge=1, le=MAX_YEAR)] = 1
    """The year in which the game starts, such as 2061."""
