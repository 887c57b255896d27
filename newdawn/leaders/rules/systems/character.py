"""What characters have in common, whatever system they are made under."""

from enum import IntEnum, StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct

Condition = Literal["fit", "hurt", "down", "dead", "lost"]
"""One who is down cannot act. One who is lost is alive, but has left play for good."""

Ordeal = Literal["battle", "captivity", "murder", "rescue", "ruins"]

GONE: tuple[Condition, ...] = ("dead", "lost")
ABLE: tuple[Condition, ...] = ("fit", "hurt")


class Task(StrEnum):
    """What the nation game asks of a character. Each system says which attribute and skill that takes."""

    COMMAND = "command"
    INDUSTRY = "industry"
    RESEARCH = "research"
    INTERIOR = "interior"
    INTRIGUE = "intrigue"
    MEDICINE = "medicine"
    COMBAT = "combat"
    SEARCH = "search"
    PERSUASION = "persuasion"
    INSIGHT = "insight"
    TEACHING = "teaching"


class Calibre(IntEnum):
    POOR = 0
    ORDINARY = 1
    SEASONED = 2


class Grade(IntEnum):
    """How a check went. Its value is what it adds to a 3d6 roll of the nation's."""

    DISASTER = -1
    FAILURE = 0
    SUCCESS = 1
    TRIUMPH = 2


class Trial(NamedTuple):
    """A check that has been rolled. `detail` is its arithmetic, in the system's own terms."""

    dice: tuple[int, ...]
    grade: Grade
    margin: int
    detail: str

    @property
    def passed(self) -> bool:
        return self.grade >= Grade.SUCCESS


class Odds(NamedTuple):
    ways: int
    out_of: int

    @property
    def percent(self) -> int:
        return self.ways * 100 // self.out_of


class Character(Struct, kw_only=True, tag_field="system", omit_defaults=True):
    name: str
    attributes: dict[str, int]
    skills: dict[str, int] = {}
    weapon: str | None = None
    armor: str | None = None


class Row(NamedTuple):
    label: str
    value: int | str
    note: str = ""


class Section(NamedTuple):
    """Part of a character sheet."""

    title: str
    rows: list[Row]
