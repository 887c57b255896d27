"""A whole ruleset: every package's part, the opening position and the score."""

from typing import Literal

from newdawn.core import terms
from newdawn.core.schema import Count, Key, Name, Percent, Positive, Schema
from newdawn.leaders.rules.schema import LeaderRules
from newdawn.research.rules.designs import DrawUp
from newdawn.research.rules.schema import TechLevel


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


class ScoreRules(Schema):
    """Points for a hundred of each."""

    hexes: Count
    citizens: Count
    support: Count
    tech_levels: Count
    structures: Count
    forces: Count
    wealth: Count


class Ruleset(LeaderRules):
    format: Literal[1]
    name: Name
    opening: Opening
    score: ScoreRules

    def __hash__(self) -> int:
        # Caches are keyed on the loaded ruleset, which never changes.
        return id(self)
