"""How well a computer player plays. Every level sees the same briefing, and none gets a bonus."""

from dataclasses import dataclass
from typing import Literal, get_args

from newdawn.autoplay.advisers.habits import Percent

Difficulty = Literal["easy", "normal", "hard"]

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
DEFAULT_DIFFICULTY: Difficulty = "normal"


@dataclass(frozen=True)
class Skill:
    """The habits that make up a level. Advisers read these, and never the level's name."""

    diligence: Percent = 100
    """The chance in a month that it attends to work which can wait."""


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(diligence=40),
    "normal": Skill(diligence=70),
    "hard": Skill(),
}
