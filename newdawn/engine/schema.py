"""A whole ruleset: every package's part, and what spans them all."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from newdawn.core import terms
from newdawn.core.modifiers import Modifier
from newdawn.core.schema import Count, Key, Name, Percent, Positive, Prose, Schema, Target
from newdawn.leaders.rules.schema import LeaderRules
from newdawn.research.rules.designs import DrawUp
from newdawn.research.rules.schema import TechLevel

Legacy = Literal["ruins", "fallout", "disease"]
Scope = Literal["nation", "world"]


class StockMetaCap(Schema):
    type: Key
    caps: terms.Levels = {}


class Opening(Schema):
    """What every faction starts with. Its Meta-Caps are proven."""

    citizens: Count
    support: Percent
    tech_level: TechLevel
    stocks: dict[Key, Count]
    mobilised: dict[Key, Count]
    limits: dict[Key, Count]
    burn_limits: dict[Key, Count]
    templates: tuple[Key, ...]
    metacaps: dict[Name, StockMetaCap]
    designs: tuple[DrawUp, ...]
    structures: tuple[tuple[Name, ...], ...]
    """A list of designs for each home hex in turn."""
    batches: dict[Name, Positive]
    minor_traits: tuple[Key, ...]
    """What a minor faction has in place of a point buy."""


class Cause(Schema):
    name: Name
    dead: Count
    leaves: tuple[Legacy, ...] = ()


class UsualCollapse(Schema):
    """The totals for which the rest of the ruleset's figures are written."""

    survivors: Positive
    ruins: Positive
    fallout: Positive


class Collapse(Schema):
    """What killed the old world's people. Figures are in millions."""

    population: Positive
    causes: dict[Key, Cause]
    usual: UsualCollapse
    disease_months: Count

    @property
    def survivors(self) -> int:
        return self.population - sum(cause.dead for cause in self.causes.values())

    @model_validator(mode="after")
    def _somebody_survives(self) -> Self:
        if self.survivors <= 0:
            raise ValueError("The causes must kill fewer than the whole population")
        return self


class CreationRules(Schema):
    points: Count
    points_per_year_missed: Count
    """For a faction that joins late."""
    level_prices: tuple[Positive, ...]
    most_traits: Count
    most_refund: Count
    wealth_per_point: Count
    default: Key


class Preset(Schema):
    name: Name
    text: Prose
    raises: dict[Key, Count] = {}
    traits: tuple[Key, ...] = ()


class Calm(Schema):
    world: Target
    nation: Target


class FortuneRules(Schema):
    first_month: Positive
    calm: Calm
    """The targets of the monthly checks whose failure draws an event."""


class WorldEvent(Schema):
    name: Name
    text: Prose
    scope: Scope = "nation"
    weight: Percent = 2
    """At 0 it comes only as a sequel, or from the GM."""
    season: tuple[Annotated[int, Field(strict=True, ge=1, le=12)], ...] = ()
    """The months of the year in which it can strike. With none, any."""
    modifiers: tuple[Modifier, ...] = ()
    months: Positive = 1
    """For how long the modifiers last. All that follows happens once."""
    goods: dict[Key, Positive] = {}
    spoils: dict[Key, Percent] = {}
    citizens: Annotated[int, Field(strict=True, ge=-10_000, le=10_000)] = 0
    """For each 10,000."""
    technology: dict[Key, Positive] = {}
    damage: Percent = 0
    contamination: dict[Key, Positive] = {}
    reserves: dict[Key, Positive] = {}
    sequel: Key | None = None
    """An event that strikes a month after this one."""

    @property
    def local(self) -> bool:
        """Whether it does something to one hex."""
        return bool(self.damage or self.contamination or self.reserves)


class ScoreRules(Schema):
    """The score's points for a hundred of each thing."""

    hexes: Count
    citizens: Count
    support: Count
    tech_levels: Count
    structures: Count
    forces: Count
    wealth: Count
    output: Count = 0
    """Output is the Industry and Research that had workers, as an average of the last `output_months`."""
    output_months: Annotated[int, Field(ge=1, le=24)] = 1
    support_per_citizens: Count = 0
    """The points for support are given once for each so many citizens. At 0 they are given just once."""
    free_tech_level: TechLevel = 1
    """Levels up to this one score nothing."""
    needs_land: bool = False
    """Whether a faction with no land scores nothing at all."""


class Ruleset(LeaderRules):
    format: Literal[1]
    name: Name
    opening: Opening
    collapse: Collapse
    creation: CreationRules
    presets: dict[Key, Preset]
    fortune: FortuneRules
    events: dict[Key, WorldEvent]
    score: ScoreRules

    # Caches are keyed on the loaded ruleset, which never changes.
    __hash__ = object.__hash__
