"""Neon Twilight's part of the ruleset."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from newdawn.core.schema import Key, Name, Positive
from newdawn.leaders.rules.systems.tables import (
    Entry,
    Few,
    Margins,
    Shift,
    SystemRules,
    TaskRule,
    Ware,
    dangling,
)

Difficulty = Annotated[int, Field(strict=True, ge=6, le=18)]


class NeonTask(TaskRule):
    difficulty: Difficulty
    audience: Name | None = None
    """Makes it a social roll, and says with whom."""


class Weapon(Ware):
    damage: Few
    accuracy: Shift = 0
    metres: Positive
    melee: bool = False
    stun: bool = False
    strength: Shift = -5
    """The least Strength that wields it without a penalty."""
    kg: Few


class Armor(Ware):
    protection: Few
    kg: Few


class Flaw(Entry):
    difficulty: Difficulty
    """Of the Willpower roll that overrides it."""
    in_a_fight: bool = False
    """It takes over as a fight begins. Any other tempts them month by month."""
    lapse: Name
    """What they do when it wins."""


class Surgery(Ware):
    raises: Key | None = None
    psyche: Few = 0
    """What it costs in humanity."""


class NeonRules(SystemRules):
    ATTRIBUTES = {
        "intelligence": "Intelligence",
        "perception": "Perception",
        "strength": "Strength",
        "toughness": "Toughness",
        "dexterity": "Dexterity",
        "reflex": "Reflex",
        "charisma": "Charisma",
        "psyche": "Psyche",
        "willpower": "Willpower",
    }
    NAMED_SKILLS = ("alertness", "athletics", "firearms", "martial_arts", "style", "surgery")

    cinematic: bool
    """Health is doubled."""
    realistic: bool
    """Healing is slow."""
    margins: Margins
    tasks: Mapping[Key, NeonTask]
    remedies: Mapping[Key, Surgery]
    weapons: dict[Key, Weapon]
    fists: Weapon
    armor: dict[Key, Armor]
    flaws: dict[Key, Flaw]
    average: Difficulty
    """The difficulty of first impressions, of resisting and of all else that names none."""
    hours_per_level: Positive
    """Times the level that is sought."""

    def shelves(self) -> list[Mapping[str, Ware]]:
        return [self.weapons, self.armor]

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from dangling(
            "remedies", "attribute", (each.raises for each in self.remedies.values()), self.ATTRIBUTES
        )
