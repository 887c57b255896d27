"""The people's part of the ruleset."""

from enum import StrEnum
from typing import Literal

from newdawn.atlas.schema import AtlasRules
from newdawn.core.modifiers import Modifier
from newdawn.core.schema import Count, Key, Name, Percent, Positive, Prose, Schema, Signed

RelationKind = Literal["war", "alliance", "trade"]


class FactionStat(StrEnum):
    SUPPORT = "support"
    HOUSING = "housing"
    BIRTHS = "births"
    DISEASE = "disease"
    CARE = "care"
    WORKFORCE = "workforce"
    POLICING = "policing"


class Good(Schema):
    name: Name
    cash: Count = 0
    """The Wealth that one unit can be cashed for."""
    appeal: Count = 0
    """How many citizens one unit a month contents."""


class PeopleRules(Schema):
    """The rules for population. Births and deaths are per 10,000 citizens a month."""

    workforce: Percent
    fed_per_food: Positive
    served_per_water: Positive
    housed_per_hex: Count
    births: Count
    disease: Count
    care_prevents: Percent
    starvation: Count
    thirst: Count
    homeless_leave: Percent


class SupportRules(Schema):
    """The rules for Domestic Support.

    Changes are per month. Those for a shortage are for a total one, and shrink pro rata.
    """

    resting: Percent
    drift: Percent
    bills_paid: Signed
    bills_unpaid: Signed
    hunger: Signed
    thirst: Signed
    homeless: Signed
    debt: Signed
    """At the credit limit."""
    under_mobilised_below: Percent
    under_mobilised: Signed
    over_mobilised_above: Percent
    over_mobilised: Signed
    """At full mobilisation."""
    most_policing: Count
    victory: Signed
    defeat: Signed
    heavy_losses: Signed
    land_lost: Signed
    exhausted_above: Percent = 100
    exhausted: Signed = 0
    """When all the Industry and Research that has workers is mobilised. It adds to `over_mobilised`."""
    expectations_above: Percent = 100
    expectations: Percent = 0
    """The share of the support above `expectations_above` that is lost each month."""
    least_battle: Count = 0
    """A battle counts only if the nation's side cost this much Industry for each 10,000 citizens."""
    conquered: Signed = 0
    """If all its citizens were conquered people."""
    settling: Percent = 0
    """The share of conquered people who settle each month. At 0 they settle as they are conquered."""


class Contaminant(Schema):
    name: Name
    harm: Count
    """Deaths a month for each 10,000 people, at each level."""
    fade: Positive
    """Levels lost each month."""
    spread: Percent = 0
    treatable: Percent = 0


class DiplomacyRules(Schema):
    offer_months: Positive
    truce_months: Count
    broken_word: Signed
    public: tuple[RelationKind, ...] = ()
    """The kinds of relation that everyone knows of. Any other is known only to its two sides."""
    grievance_months: Count = 0
    """How long a nation keeps the record of a wrong that was done to it. At 0 it keeps none."""


class Trait(Schema):
    name: Name
    text: Prose
    cost: Signed
    """In creation points. A disadvantage gives some back."""
    modifiers: tuple[Modifier, ...] = ()
    goods: dict[Key, Positive] = {}
    """Received once, at creation."""
    excludes: tuple[Key, ...] = ()


class FactionRules(AtlasRules):
    goods: dict[Key, Good]
    people: PeopleRules
    support: SupportRules
    contaminants: dict[Key, Contaminant]
    diplomacy: DiplomacyRules
    traits: dict[Key, Trait]
    rulings_kept: Positive
    """Months for which an answered action stays in the briefing."""
