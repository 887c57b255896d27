"""The economy's part of the ruleset."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from newdawn.core.schema import Count, Key, Name, Percent, Positive, Schema, Target
from newdawn.research.rules.schema import ResearchRules

Rank = Annotated[int, Field(strict=True, ge=1, le=9)]

# The sectors that the rules call by name. A ruleset may add others.
PEOPLE = "people"
FORCES = "forces"
STRUCTURES = "structures"
POWER = "power"
FACTORIES = "factories"
LABS = "labs"
COMFORTS = "comforts"
NAMED_SECTORS = (PEOPLE, FORCES, STRUCTURES, POWER, FACTORIES, LABS, COMFORTS)


class EconomyStat(StrEnum):
    """The economy's stats. Besides these, each process and power source names one as its capacity."""

    INDUSTRY = "industry"
    RESEARCH = "research"
    EXTRACTION = "extraction"
    EFFICIENCY = "efficiency"
    ENERGY_YIELD = "energy_yield"
    TRADE = "trade"
    CREDIT = "credit"
    INDUSTRY_PRICE = "industry_price"
    PROSPECTING = "prospecting"


class Sector(Schema):
    name: Name
    rank: Rank


class Mine(Schema):
    sector: Key
    draft: Count
    """Citizens for each point of output."""


class Process(Schema):
    """A way of making a good from others. Those that share a capacity take it in the order listed."""

    name: Name
    sector: Key
    capacity: Key
    makes: Key
    amount: Positive
    inputs: dict[Key, Positive]
    """For each `amount` made."""
    draft: Count


class PowerSource(Schema):
    """A way of making Energy. Sources are drawn on in the order listed."""

    name: Name
    capacity: Key
    burns: Key | None = None
    energy: Positive = 1
    """From each ten units burnt."""
    haulage: Count = 0
    """Wealth for each ten units burnt."""
    reliability: Target | None = None


class PowerRules(Schema):
    by_hand: Count
    """Energy that a living nation always has, so that it can restart with no Fuel."""
    draft: Count
    breakdown_loss: Percent
    sources: dict[Key, PowerSource]
    keeps_fuel: bool = False
    """Whether next month's fuel has a claim, at the power stations' rank, when the month's bills are paid."""


class Mobilised(Schema):
    draft: Count
    energy: Count
    """Percent of an Energy for each mobilised point."""
    idle_wealth: Count


class TreasuryRules(Schema):
    industry_price: Count
    tax_base: Count
    """Percent. Domestic Support is added to it."""
    price_base: Annotated[int, Field(strict=True, ge=100, le=1000)]
    """Percent. Domestic Support is taken from it."""
    citizens_per_trade: Positive
    trade_per_treaty: Percent
    citizens_per_credit: Positive
    interest: Percent


class ComfortRules(Schema):
    """What civilian goods give, for each kind of resource of which every citizen has had enough."""

    support: Count
    prosperity: Count
    max_support: Count


class StructureRules(Schema):
    plots: Positive
    least_industry: Count = 0
    """What a nation with any structure has, however few of its factories are left."""
    neglect: Percent
    repair: Percent
    health_per_supply: Positive
    max_order: Positive
    max_jobs: Positive


class ProspectingRules(Schema):
    price: Count
    target: Target


class EconomyRules(ResearchRules):
    sectors: dict[Key, Sector]
    mines: dict[Key, Mine]
    processes: dict[Key, Process]
    power: PowerRules
    industry: Mobilised
    labs: Mobilised
    treasury: TreasuryRules
    comforts: ComfortRules
    structures: StructureRules
    prospecting: ProspectingRules
