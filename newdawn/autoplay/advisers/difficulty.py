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
    projects: Annotated[int, Between(0, 6)] = 4
    """The most civil Meta-Caps that it researches at once."""
    trial_months: Annotated[int, Between(0, 12)] = 2
    """How long it runs one structure with a part that may be flawed before it builds more."""
    most_leap: Annotated[int, Between(0, 8)] = 8
    """The most flaw rolls that it dares in one civil project, whatever its temperament."""
    most_comforts: Annotated[int, Between(0, 9)] = 9
    """The most kinds of goods that it hands out to civilians, whatever its temperament."""
    tailors_founding: bool = True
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
    design_months: Annotated[int, Between(1, 24)] = 3
    """How often it looks for a better design for its troops."""
    expansion: Annotated[int, Between(0, 400)] = 225
    """The parties that it sends to claim land, in percent of its temperament's `pioneers`."""
    readiness: Annotated[int, Between(0, 200)] = 100
    """The percent that it raises of the army that it needs."""
    attack_odds: Annotated[int, Between(50, 300)] = 170
    """Its strength, in percent of the enemy's, at which it attacks a hex."""
    ambition: Percent = 100
    """The percent of its temperament's `aggression` that it acts on."""
    first_war: Annotated[int, Between(1, 60)] = 8
    """The first month in which it thinks of starting a war."""
    mercy: Percent = 0
    """The chance in a month that it is willing to end a war which it is winning."""
    opportunism: Percent = 30
    """Added to its temperament's `aggression`, if it has any, when it weighs the odds of a war."""
    masses: bool = True
    """Whether it gathers its batches into one body, and attacks from several hexes at once."""
    trains: bool = True
    """Whether idle troops train. All test new parts for flaws."""
    scouts: Annotated[int, Between(0, 4)] = 2
    """How many rivals it keeps a scout watching."""
    sails_from: Annotated[int, Between(1, 60)] = 3
    """The first month in which it thinks of crossing water."""
    outreach: Percent = 80
    """The chance in a month that it proposes a treaty which it wants."""
    memory: Annotated[int, Between(0, 60)] = 60
    """For how many months it holds a betrayal against a rival."""
    alarm: Annotated[int, Between(110, 400)] = 140
    """A rival's score, in percent of its own, at which it takes that rival for a runaway leader."""


SKILLS: dict[Difficulty, Skill] = {
    "easy": Skill(
        first_war=30,
        mercy=60,
        diligence=40,
        design_months=18,
        expansion=50,
        readiness=45,
        attack_odds=90,
        ambition=30,
        masses=False,
        opportunism=0,
        trains=False,
        scouts=0,
        sails_from=24,
        outreach=8,
        memory=12,
        alarm=250,
        effort=12,
        employment=50,
        borrowing=10,
        projects=0,
        most_leap=0,
        most_comforts=1,
        tailors_founding=False,
        takes_drawbacks=False,
        refits=False,
        builds_boons=False,
        mines_treasure=False,
        grooms_ministers=False,
        plays_to_the_end=False,
    ),
    "normal": Skill(
        first_war=24,
        mercy=45,
        diligence=70,
        design_months=10,
        expansion=125,
        readiness=65,
        attack_odds=120,
        ambition=60,
        opportunism=0,
        trains=False,
        scouts=0,
        sails_from=10,
        outreach=15,
        memory=36,
        alarm=200,
        effort=20,
        most_comforts=3,
        most_leap=0,
        employment=70,
        borrowing=20,
        projects=1,
        tailors_founding=False,
        takes_drawbacks=False,
        grooms_ministers=False,
        plays_to_the_end=False,
    ),
    "hard": Skill(),
}
