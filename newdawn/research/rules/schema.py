"""Research and design's part of the ruleset."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from newdawn.core.modifiers import Modifier
from newdawn.core.schema import Count, Key, Name, Percent, Positive, Prose, Schema, Target
from newdawn.core.terms import MAX_LEVEL
from newdawn.factions.rules.schema import FactionRules

MAX_TECH_LEVEL = 6
MAX_ROLLS = 1000
MAX_DOUBLINGS = 6

TechLevel = Annotated[int, Field(strict=True, ge=1, le=MAX_TECH_LEVEL)]
Kind = Literal["weapon", "propulsion", "systems", "armor", "turret"]
Host = Literal["unit", "structure"]

# The other tables describe what factions share or can see of each other, such as goods and templates.
PrivateTable = Literal["caps", "flaws", "materials", "traits", "events"]
FactionId = Annotated[str, StringConstraints(pattern=r"^f[1-9][0-9]{0,5}$")]
Audience = tuple[FactionId, ...] | Literal["everyone"]


class Technology(Schema):
    name: Name
    field: Name
    cost: Positive = 100
    """Percent of the usual points for each level."""
    modifiers: tuple[Modifier, ...] = ()
    """For each level above the first."""


class AdvancementRules(Schema):
    point_months_per_roll: Positive
    target: Target
    points: Positive
    margin_per_extra_draw: Positive
    focus_weight: Positive
    level_costs: Annotated[tuple[Positive, ...], Field(min_length=5, max_length=5)]
    """Points to reach TL2, TL3 and so on."""
    multiplier: Annotated[tuple[Key, ...], Field(min_length=1)]
    """The subcategories whose average multiplies Research."""
    most_rolls: Annotated[int, Field(strict=True, ge=1, le=MAX_ROLLS)] = MAX_ROLLS
    """In one December. What is paid beyond that carries over."""


class ProjectRules(Schema):
    price: Count
    """Wealth to mobilise one point of Research."""
    team: Positive
    max_doublings: Annotated[int, Field(strict=True, ge=0, le=MAX_DOUBLINGS)]
    work_per_rush_roll: Positive
    safe_rating: Count
    design_target: Target
    best_design_target: Target | None = None
    """No bonus raises the design check above this."""
    proving_months: Count
    proving_per_rating: Count = 0
    """Hundredths of a month for each point of a Meta-Cap's rating. The longer of the two times proves it."""
    study: Percent
    """Of a captured Meta-Cap's cost, the months that it takes to understand."""
    max_metacaps: Positive
    keep_records: bool = False
    """Whether nations record their risks, trials and discoveries, from which the odds of a flaw follow."""


class Fitment(Schema):
    """What goes into a design and may call for technology and materials."""

    name: Name
    summary: Prose
    tags: tuple[Key, ...] = ()
    requires: dict[Key, TechLevel] = {}
    needs: dict[Key, Positive] = {}
    """In hundredths, for each unit or structure built."""
    modifiers: tuple[Modifier, ...] = ()


class Cap(Fitment):
    """A capability that a Meta-Cap can have. Its needs and modifiers count once for each level."""

    role: Literal["positive", "compact", "large", "drawback"] = "positive"
    fits: Annotated[tuple[Key, ...], Field(min_length=1)]
    """A type of Meta-Cap must have one of these tags."""
    host: Host | None = None
    max_level: Annotated[int, Field(strict=True, ge=1, le=MAX_LEVEL)] = MAX_LEVEL


class MetaCapType(Fitment):
    kind: Kind
    ratings: dict[Key, Key] = {}
    """A word for each stat."""
    templates: tuple[Key, ...] = ()
    """The only templates that it fits. If none is named, it fits all."""
    needs_cap: bool = False
    """Whether a Meta-Cap of this type adds its Health and Profile to a design only if it has a cap."""
    refinement: tuple[Modifier, ...] = ()
    """For each level of Refinement."""


class Material(Fitment):
    """An optional ingredient. Its needs are for each point of Industry in the price."""

    fits: tuple[Key, ...] = ()
    """A design must have one of these tags, if any is named."""
    replaces: Key | None = None
    ratio: Positive = 100
    """Percent of the replaced good's amount that is needed in its place."""
    good: Key


class Accident(Schema):
    target: Target
    damage: Percent
    deaths: Count


class Flaw(Schema):
    name: Name
    summary: Prose
    fits: Annotated[tuple[Key, ...], Field(min_length=1)]
    modifiers: Annotated[tuple[Modifier, ...], Field(min_length=1)]
    accident: Accident | None = None


class Template(Schema):
    name: Name
    host: Host
    cost: Positive
    slots: Positive
    parts: Positive
    profile: Positive
    armor: Count
    health: Positive
    speed: Count = 0
    maneuver: Count = 0
    crew: Count = 0
    bulk: Positive = 1
    """The room that one takes in a transport."""
    fuel: Count = 0
    months: Positive
    """The least time to build one."""
    scale: Positive
    """Hundredths of Industry for each point of a design's cost."""


class DesignRules(Schema):
    needs: dict[Key, Positive]
    """Hundredths of a good for each point of Industry in the price."""
    upkeep: dict[Host, dict[Key, Count]]
    """Thousandths of a good a month for each point of Industry in the price."""
    part_shares: dict[Key, Count]
    """The percent of the template's figure that a part rated Medium adds."""
    part_bases: dict[Key, Count]
    """The figure of a part rated Medium, where the template has no say."""
    round_part_costs: Literal["up", "down"] = "up"
    """Which way the cost that a part's word gives is rounded."""
    weight_penalty: Percent
    """The percent of Speed and Maneuverability lost with every slot filled."""
    max_designs: Positive
    refined_above: Count = 0
    most_refinement: Count = 0
    """A Meta-Cap has a level of Refinement for each point of rating above `refined_above`, up to this."""


class ResearchRules(FactionRules):
    technology: dict[Key, Technology]
    advancement: AdvancementRules
    projects: ProjectRules
    words: dict[Key, Count]
    """Each rating word as a percentage of Medium."""
    caps: dict[Key, Cap]
    metacap_types: dict[Key, MetaCapType]
    flaws: dict[Key, Flaw]
    materials: dict[Key, Material]
    templates: dict[Key, Template]
    designs: DesignRules
    audiences: dict[PrivateTable, dict[Key, Audience]] = {}
    """By table and key, the factions that a private entry is for. Any other entry is public.

    A player's copy names no faction but their own.
    """
    hidden_flaws: dict[Key, Key] = {}
    """By cap, a flaw that each new Meta-Cap with that cap has. It is empty in a player's copy."""

    @property
    def private(self) -> dict[PrivateTable, dict[str, tuple[str, ...]]]:
        """The audiences, less those of entries that have been made public."""
        return {
            table: {key: audience for key, audience in entries.items() if audience != "everyone"}
            for table, entries in self.audiences.items()
        }

    def is_for(self, faction: str | None, table: PrivateTable, key: str) -> bool:
        """Whether an entry is public, or has this faction in its audience. None is in no audience."""
        audience = self.audiences.get(table, {}).get(key, "everyone")
        return audience == "everyone" or faction in audience

    def is_a_rivals(self, table: PrivateTable, key: str) -> bool:
        """In a faction's own copy of the rules, whether it has met the entry and is not in its audience."""
        return self.audiences.get(table, {}).get(key) == ()

    def is_warhead(self, cap: str) -> bool:
        """Whether a batch can strike with this cap. The military rules, which extend these, say which."""
        return False
