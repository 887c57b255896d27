"""Traveller's part of the ruleset."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from newdawn.core.schema import Count, Key, Name, Positive
from newdawn.leaders.rules.systems.tables import Entry, Few, Margins, Shift, SystemRules, Ware, dangling

Band = Literal["personal", "close", "short", "medium", "long", "very_long", "distant"]
BANDS: tuple[Band, ...] = get_args(Band)
DrugEffect = Literal["calm", "absorb_rads", "slow", "cure", "stimulate", "stabilize"]

JACK = "jack_of_all_trades"
PSYCHIATRY = "psychiatry"


class Skill(Entry):
    parent: Key | None = None
    """Knowing any skill of one parent gives level 0 in the parent and all its others."""
    implies: Key | None = None
    """It gives level 0 in this one skill."""
    childhood: bool = False


class Weapon(Ware):
    skill: Key
    dice: Few
    plus: Shift = 0
    base_range: Count
    """In metres. It is only shown: the bands govern."""
    bands: dict[Band, Shift]
    """The DM in each. There is no attack in a band that is left out."""
    magazine: Count = 0
    melee: bool = False
    ap: Few = 0
    stun: bool = False
    blast: Few = 0
    """In metres. A weapon with a blast is a grenade, which is used up. With no dice, it makes smoke."""
    folding_stock: bool = False
    laser_sight: bool = False
    scope: bool = False
    traits: tuple[Name, ...] = ()
    """As they are shown."""


class Armor(Ware):
    av: Few
    tl: Few
    rad: Count
    kg: Few
    credits: Count
    vacc_suit: Few | None = None
    """The level of Vacc Suit that it takes. Each level short is DM-1."""
    diagnosis: Few = 0
    """The DM to diagnose its wearer."""
    weapons: tuple[Key, ...] = ()
    equipment: tuple[Key, ...] = ()
    """What is built in."""
    traits: tuple[Name, ...] = ()


class Equipment(Ware):
    tl: Few
    diagnosis: Few = 0
    injects: bool = False
    """Lets a drug be given in the turn after a wound."""
    first_aid: Few | None = None
    """The level of Medic at which it tends its wearer. Such a thing is fitted to armor."""


class Drug(Ware):
    tl: Few
    effect: DrugEffect


class TravellerRules(SystemRules):
    ATTRIBUTES = {
        "str": "Strength (STR)",
        "dex": "Dexterity (DEX)",
        "end": "Endurance (END)",
        "int": "Intellect (INT)",
        "edu": "Education (EDU)",
        "soc": "Social Standing (SOC)",
        "psi": "Psionics (PSI)",
        "san": "Sanity (SAN)",
        "luck": "Luck",
    }
    NAMED_SKILLS = (JACK, "medic", "recon", "vacc_suit", "science_psychology", "gun_combat_slug")

    margins: Margins
    skills: Mapping[Key, Skill]
    weapons: dict[Key, Weapon]
    fists: Weapon
    armor: dict[Key, Armor]
    equipment: dict[Key, Equipment]
    drugs: dict[Key, Drug]
    bands: dict[Band, Positive]
    """Where each ends, in metres."""
    hours_per_xp: Positive
    level_costs: Annotated[tuple[Positive, ...], Field(min_length=1, max_length=10)]
    """In XP, from level 0."""
    careers: Annotated[tuple[Key, ...], Field(min_length=1)]
    """The skills that a working life may bring."""
    quirks: Annotated[tuple[Name, ...], Field(min_length=1)]
    scars: Annotated[tuple[Name, ...], Field(min_length=1)]
    eccentric_from: Few
    """The SOC at which a character with no Sanity is eccentric, and not mad."""

    def shelves(self) -> list[Mapping[str, Ware]]:
        return [self.weapons, self.armor, self.equipment, self.drugs]

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from dangling("bands", "entry for the band", BANDS, self.bands)
        yield from dangling("careers", "skill", self.careers, self.skills)
        for key, skill in self.skills.items():
            yield from dangling(f"skills.{key}", "skill", [skill.parent, skill.implies], self.skills)
        for key, weapon in {**self.weapons, "fists": self.fists}.items():
            yield from dangling(f"weapons.{key}", "skill", [weapon.skill], self.skills)
        for key, armor in self.armor.items():
            yield from dangling(f"armor.{key}", "weapon", armor.weapons, self.weapons)
            yield from dangling(f"armor.{key}", "equipment", armor.equipment, self.equipment)
