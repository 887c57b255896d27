"""How well a computer player plays. Every level sees the same briefing, and none gets a bonus."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from newdawn.autoplay.advisers.habits import Between, Percent

Difficulty = Literal["easy", "normal", "hard"]

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
DEFAULT_DIFFICULTY: Difficulty = "normal"


@dataclass(frozen=True)
class Skill:
    """The habits that make up a level. Advisers read these, and never the level's name."""

    diligence: Percent = 100
    """The chance in a month that it attends to work which can wait."""
    effort: Percent = 100
    """The share of its spare Wealth that it puts into research."""
    employment: Percent = 100
    """The share of its spare workers that it builds factories for."""
    borrowing: Percent = 50
    """The share of its credit that it will use for works that are vital, or that soon pay for themselves."""
    projects: Annotated[int, Between(0, 4)] = 2
    """The most civil Meta-Caps that it researches at once."""
    trial_months: Annotated[int, Between(0, 12)] = 2
    """How long it runs one structure with a part that may be flawed before it builds more."""
    most_leap: Annotated[int, Between(0, 8)] = 8
    """The most flaw rolls that it dares in one civil project, whatever its temperament."""
    most_comforts: Annotated[int, Between(0, 6)] = 6
    """The most kinds of goods that it hands out to civilians, whatever its temperament."""
    founds: bool = True
    """It works out its own founding buy, and does not take a preset."""
    takes_drawbacks: bool = True
    """It makes civil parts cheaper with drawbacks, where that pays."""
    refits: bool = True
    builds_boons: bool = True
    """It builds what it could do without, such as care for the sick and police."""
    mines_treasure: bool = True
    """It surveys and mines for what can be cashed."""
    grooms_ministers: bool = True
    """It trains its ministers, and looks for better ones."""
    plays_to_the_end: bool = True
    """It plans for the month in which the score is counted."""


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(
        diligence=40,
        effort=25,
        employment=60,
        borrowing=10,
        projects=0,
        most_leap=0,
        most_comforts=1,
        founds=False,
        takes_drawbacks=False,
        refits=False,
        builds_boons=False,
        mines_treasure=False,
        grooms_ministers=False,
        plays_to_the_end=False,
    ),
    "normal": Skill(
        diligence=70,
        effort=60,
        employment=90,
        borrowing=20,
        projects=1,
        founds=False,
        takes_drawbacks=False,
        grooms_ministers=False,
        plays_to_the_end=False,
    ),
    "hard": Skill(),
}
