"""Percentile's part of the ruleset."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from newdawn.core.schema import Count, Key, Positive
from newdawn.leaders.rules.systems.tables import Entry, Few, Shift, Some, SystemRules, Ware

Area = Literal["head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"]
AREAS: tuple[Area, ...] = get_args(Area)
ARMS: tuple[Area, ...] = ("left_arm", "right_arm")
LEGS: tuple[Area, ...] = ("left_leg", "right_leg")
VITALS: tuple[Area, ...] = ("head", "torso")


class Race(Entry):
    share: Some
    """Of new characters."""
    racial_modifier: Positive
    """On BCS, in hundredths."""
    movement_modifier: Positive
    """On BMS, in hundredths."""


class Weapon(Ware):
    d10: Some
    plus: Shift = 0
    accuracy: Shift = 0
    metres: Positive
    """Its reach."""
    muscle: bool = False
    """It is swung or propelled by hand, so STR adds to its damage."""
    burning: bool = False
    """Its damage is electrical, or of heat or cold."""
    kg: Few


class Armor(Ware):
    protection: dict[Area, Few]
    kg: Few


class PercentileRules(SystemRules):
    ATTRIBUTES = {
        "agl": "Agility (AGL)",
        "str": "Strength (STR)",
        "apr": "Appearance (APR)",
        "end": "Endurance (END)",
        "hlt": "Health (HLT)",
        "per": "Perception (PER)",
        "wil": "Will (WIL)",
        "apl": "Appeal (APL)",
        "mem": "Memory (MEM)",
        "int": "Intellect (INT)",
    }
    NAMED_SKILLS = ("shooting", "melee", "medicine")

    races: Annotated[dict[Key, Race], Field(min_length=1)]
    weapons: dict[Key, Weapon]
    fists: Weapon
    armor: dict[Key, Armor]
    hit_areas: Annotated[tuple[Area, ...], Field(min_length=1)]
    """One is drawn for each hit."""
    actions: Some
    """In each second of a fight."""
    hours_per_lesson: Annotated[Count, Field(ge=10)]
    """Each lesson is a roll on LRN."""

    def shelves(self) -> list[Mapping[str, Ware]]:
        return [self.weapons, self.armor]
