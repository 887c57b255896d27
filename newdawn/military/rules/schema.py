"""The armed forces' part of the ruleset."""

from enum import StrEnum
from typing import Annotated, Literal, get_args

from pydantic import Field

from newdawn.atlas.schema import Radius
from newdawn.core.schema import Count, Key, Name, Percent, Positive, Schema, Signed, Target
from newdawn.economy.rules.schema import EconomyRules

Layer = Literal["high", "low", "surface", "shallow", "deep"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
Stance = Literal["attack", "defend", "evade"]
Drill = Literal["instruction", "exercise", "none"]


class MilitaryStat(StrEnum):
    MORALE = "morale"
    STARTING_TRAINING = "starting_training"
    TRAINING_CEILING = "training_ceiling"
    SALVAGE = "salvage"


class Mobility(Schema):
    """How one kind of propulsion moves. Costs are in points of Speed for each hex entered."""

    costs: Annotated[dict[Key, Positive], Field(min_length=1)]
    """By terrain. It cannot enter a terrain that is not named."""
    hindrances: dict[Key, Count] = {}
    """Added for each feature."""
    road: Positive | None = None
    range: Count = 0
    """Hexes between refuellings. At 0 it needs none."""
    layers: Annotated[tuple[Layer, ...], Field(min_length=1)] = ("surface",)
    runway: bool = False


class Ground(Schema):
    """How a terrain or a feature bears on sight and battle."""

    range: Positive
    """At which a battle opens."""
    cover: Count = 0
    visibility: Percent = 100
    depth: Annotated[int, Field(strict=True, ge=0, le=2)] = 0
    """Layers of water below the surface."""


class SightRules(Schema):
    batch: Radius
    from_the_air: Radius
    most: Radius
    threshold: Count
    """The Profile that is spotted in the watcher's own hex."""
    per_hex: Count
    submerged: Percent


class LogisticsRules(Schema):
    supply_range: Radius
    wartime: dict[Key, Count]
    """Percent of the peacetime upkeep, by good."""
    rounds_carried: Positive
    shots_per_supply: Positive
    repair: Percent
    refit_least: Percent
    attrition: Count
    """Percent of the civilian death rate that unprotected troops suffer from contamination."""
    longest_route: Annotated[int, Field(strict=True, ge=1, le=200)]
    max_batches: Positive
    halted_hold: bool = False
    """Whether a halted batch goes on holding its hex, and is not idle again the next month."""
    claim_percent: Percent = 0
    """The empty hexes that a nation can claim in a month, in percent of its land. At 0 there is no limit."""


class CombatRules(Schema):
    rounds: Annotated[int, Field(strict=True, ge=1, le=30)]
    closing: Positive
    speed_per_closing: Positive
    initiative: Target
    speed_per_initiative: Positive
    skill: Count
    usual_profile: Count
    profile_per_point: Positive
    hits: Percent
    hits_per_margin: Percent
    dodged: Percent
    combined_arms: Count
    """To hit, for a side that has two propulsions with `arm_share` percent of its strength each."""
    arm_share: Percent
    graze: Positive
    burn_out: Percent
    overrun: Positive
    retreat_at: Percent


class NerveRules(Schema):
    base: Count
    morale_per_point: Positive
    under_fire: Count
    long_burst: Count
    """More shots than this for each unit are a long burst."""
    losses_per_point: Positive
    outnumbered: Count
    helpless: Count
    rout: Positive


class MoraleRules(Schema):
    """The rules for morale.

    Changes are per month. That for short upkeep is for none at all, and shrinks pro rata.
    """

    start: Percent
    resting: Percent
    drift: Percent
    paid: Signed
    unpaid: Signed
    unsupplied: Signed
    high_support_above: Percent
    high_support: Signed
    low_support_below: Percent
    low_support: Signed
    victory: Signed
    defeat: Signed
    light_losses_below: Percent
    light_losses: Signed
    heavy_losses_from: Percent
    heavy_losses: Signed
    edge_ratio: Positive
    """Percent of the enemy's quality that counts as an edge."""
    edge: Signed
    outclassed: Signed
    struck: Signed
    steadied_per_level: Percent
    steadied_most: Percent
    obedience: Target
    shaky_below: Percent
    shaky: Signed
    eager_above: Percent
    eager: Signed
    loyalty: Target
    rally: Target
    rallied: Annotated[int, Field(strict=True, ge=1, le=100)]


class ExperienceRules(Schema):
    ceiling: Count
    exercise: Target
    instruction: Target
    veterancy: Target
    failure_bonus: Count
    real_risk: Percent
    """An enemy below this percent of one's own strength teaches nothing."""
    mentoring: Percent
    field_test: Target


class SalvageRules(Schema):
    industry: Percent
    resources: Percent
    intact: Target
    kitbash: Percent
    whole_hulls: bool = False
    """Whether kit-bashing pays the full Industry for a design's template, which no salvaged part gives."""
    most_insight: Positive
    teaches: dict[Key, Key]
    """By kind of Meta-Cap, the subcategory that gains if the part needs no particular one."""


class Warhead(Schema):
    """What a strike does. Its key is that of its cap, and figures count once for each level of the cap."""

    damage: Count
    wrecks_structures: bool = False
    deaths: Percent
    radius: Radius = 0
    contaminant: Key
    contamination: Count
    payload: dict[Key, Positive]
    support: Signed
    """For each strike, whatever the level."""


class StrikeRules(Schema):
    range_per_hex: Positive
    near_miss: Percent
    fringe: Percent
    """The strength of a blast one hex further out."""


class BombardmentRules(Schema):
    rounds: Count = 0
    """Fired at a hex's unarmed structures each month. At 0 there is no bombardment."""
    hits: Percent = 0


class BlockadeRules(Schema):
    bulk_per_hex: Count = 0
    """Of the ships that close one hex of coast. At 0 there is no blockade."""
    trade: Percent = 0
    """The Trade that is lost by a faction whose whole edge is closed coast."""
    support: Count = 0
    """The same, for Domestic Support each month."""
    shuts_ports: Percent = 100
    """With this much of its coast closed, a faction can send nothing by sea."""


class SeaLaneRules(Schema):
    longest: Annotated[int, Field(strict=True, ge=0, le=200)] = 0
    """In hexes of water. At 0 there are no sea lanes, and a beachhead needs none."""
    raiding: Radius = 0
    """How far round itself a warship bars a lane, or guards one."""


class CivilWarRules(Schema):
    land: Percent
    batches: Percent
    least_citizens: Positive
    """With fewer there is no civil war."""
    fewest_citizens: Count
    """With fewer a faction breaks up."""
    citizens_per_unit: Positive
    support: Annotated[int, Field(strict=True, ge=1, le=100)]
    rebel_support: Percent
    armistice_months: Positive
    victory: Signed


class DealRules(Schema):
    most: Count
    """Offers and deals of one faction's making."""
    longest: Positive
    broken: Signed


class RelicKind(Schema):
    name: Name
    type: Key
    caps: dict[Key, Positive] = {}
    count: Positive
    """How many systems its finder gets."""
    guards: Count = 0
    """Their strength, which is measured as that of troops is: by price in Industry."""


class RelicRules(Schema):
    guarded: Annotated[int, Field(strict=True, ge=0, le=20)]
    unguarded: Annotated[int, Field(strict=True, ge=0, le=20)]
    """These two are the relics that a new world hides for each major faction."""
    reach: Radius
    """The furthest that they lie from its capital, and that a rumour travels."""
    rumour_radius: Radius
    price: Count
    """The Wealth that a search costs."""
    search: Target
    assault: Target
    """For troops as strong as the guards. It rises and falls in proportion to their strength."""
    toll: Percent
    """The guards disable troops worth this percent of their own strength."""
    flaw_rolls: Annotated[int, Field(strict=True, ge=0, le=20)]
    kinds: dict[Key, RelicKind]


class ScavengerArms(Schema):
    design: Name
    points: Count
    """The hoard, for each major faction, from which new bands are of this stock design."""


class ScavengerGrowth(Schema):
    """Scavengers keep a hoard, which gains a point for each Industry that they salvage."""

    loot_per_point: Positive
    """The goods that they must plunder to gain a point."""
    per_ruin: Count
    """The points that they gain each month from each unguarded ruin."""
    points_per_unit: Positive
    """Every band grows by a unit for this many points for each major faction."""
    largest_band: Positive
    camps: Percent
    """With fewer camps than this percent of the major factions, they return to unguarded ruins."""
    return_months: Positive
    arms: tuple[ScavengerArms, ...] = ()


class ScavengerRules(Schema):
    name: Name
    design: Name
    """The stock design that their bands are made of."""
    citizens: Count
    band: Positive
    """The units that each camp keeps up."""
    regroup_months: Positive
    forage: dict[Key, Count]
    """What each camp yields a month."""
    loot: dict[Key, Percent]
    raided: Signed
    growth: ScavengerGrowth | None = None
    """Without it they never grow, and never return."""


class MilitaryRules(EconomyRules):
    mobility: dict[Key, Mobility]
    ground: dict[Key, Ground]
    sight: SightRules
    logistics: LogisticsRules
    combat: CombatRules
    nerve: NerveRules
    morale: MoraleRules
    experience: ExperienceRules
    salvage: SalvageRules
    warheads: dict[Key, Warhead]
    strikes: StrikeRules
    bombardment: BombardmentRules = BombardmentRules()
    blockade: BlockadeRules = BlockadeRules()
    sea_lanes: SeaLaneRules = SeaLaneRules()
    civil_war: CivilWarRules
    deals: DealRules
    scavengers: ScavengerRules
    relics: RelicRules | None = None
    """Without it, ruins hide no relics."""

    def is_warhead(self, cap: str) -> bool:
        return cap in self.warheads
