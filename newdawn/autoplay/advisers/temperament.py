"""What sets one computer player apart from another. All have the same advisers."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from newdawn.autoplay.advisers.habits import Between, Percent
from newdawn.engine.worldgen.point_buy import Found


@dataclass(frozen=True)
class Temperament:
    """A table of habits. Those with a range can be searched: see `habits.searchable`."""

    preset: str | None = None
    founding: Found | None = None
    """A founding buy to make in place of the one that it would choose."""
    governs: bool = True
    """Whether it has an economy and a foreign policy at all."""
    industry: Percent = 50
    """The most of its Industry that it mobilises, in percent. `research` likewise."""
    research: Percent = 40
    labs: Annotated[int, Between(0, 200)] = 30
    """The Research that it wants for each hundred Industry."""
    savings: Annotated[int, Between(-1000, 1000)] = 150
    """Below this much Wealth it economises, and 150 lower still it cuts to the bone."""
    relents: bool = True
    """It mobilises no more than it has a use for, and less when Wealth or support runs low."""
    comforts: Annotated[int, Between(0, 4)] = 1
    """The kinds of civilian goods that it tries to supply."""
    lines: tuple[tuple[str, str], ...] = ()
    """The stock designs that it keeps improving, each with the cap that it raises."""
    leap: Annotated[int, Between(0, 8)] = 0
    """The flaw rolls that it will risk in one step."""
    rush: Annotated[int, Between(0, 2)] = 0
    """The most doublings that it pays for in peace, and `war_rush` in war."""
    war_rush: Annotated[int, Between(0, 2)] = 0
    bulk: bool = False
    """It takes all the Large that is allowed and fits."""
    arms_share: Percent = 25
    """The share of its budget that is open to the army when there is no danger."""
    army: Annotated[int, Between(0, 600)] = 100
    """Its forces' price, in percent of a month's Industry, in peacetime."""
    arms: tuple[str, ...] = ("Militia", "Tank", "Artillery", "Rocket Team")
    air_force: Percent = 0
    """Its bombers' price, in percent of its army's."""
    forts: int = 0
    """The most in one hex."""
    pioneers: Annotated[int, Between(0, 12)] = 3
    reach: Annotated[int, Between(0, 9)] = 3
    """How many hexes from its borders it will attack. At 0 it only defends."""
    aggression: Percent = 0
    """The percent chance, in a month when it could, that it starts a war."""
    placable: Percent = 100
    """The percent chance a month that it seeks or accepts peace when it is not losing."""
    treaties: Annotated[int, Between(0, 99)] = 2
    haggling: Percent = 20
    """The percent chance a month that it offers a deal. At 0 it makes and takes none."""
    intrigue: Literal["none", "spy", "plot"] = "none"


BUILDER = Temperament(
    preset="builder",
    industry=65,
    research=65,
    labs=38,
    comforts=2,
    lines=(("Factory", "factory"), ("Township", "housing"), ("Farm", "agriculture")),
    army=160,
    forts=3,
    pioneers=4,
    intrigue="spy",
)
CONQUEROR = Temperament(
    preset="conqueror",
    industry=70,
    research=30,
    labs=20,
    savings=50,
    lines=(("Tank", "armor"), ("Artillery", "firepower")),
    war_rush=1,
    arms_share=55,
    army=300,
    arms=("Tank", "Artillery", "Militia", "Scout Car", "Rocket Team"),
    pioneers=4,
    air_force=20,
    reach=6,
    aggression=40,
    placable=12,
    treaties=1,
    intrigue="plot",
)
SCIENTIST = Temperament(
    preset="scientist",
    industry=55,
    research=75,
    labs=60,
    lines=(("Laboratory", "lab"), ("Tank", "armor"), ("Factory", "factory")),
    leap=3,
    savings=100,
    air_force=40,
    army=160,
    intrigue="spy",
)
TRADER = Temperament(
    preset="trader",
    industry=60,
    research=55,
    labs=33,
    savings=400,
    comforts=4,
    lines=(("Factory", "factory"),),
    army=160,
    forts=1,
    treaties=99,
    haggling=100,
    intrigue="spy",
)
CARETAKER = Temperament(pioneers=0, reach=0, treaties=0, haggling=0)
MINOR = Temperament(pioneers=1, reach=1)
REBELS = Temperament(
    industry=70, research=0, savings=0, army=300, pioneers=0, reach=9, placable=8, treaties=0
)
SCAVENGERS = Temperament(governs=False, pioneers=0, reach=2)

# For the balance lab: each differs from a strategy in one habit that should not be a sure thing.
VARIANTS = {
    "cautious": replace(SCIENTIST, leap=0),
    "hasty": replace(SCIENTIST, rush=2, war_rush=2),
    "bulky": replace(BUILDER, bulk=True),
    "debtor": replace(BUILDER, savings=-700),
    "zealot": replace(BUILDER, industry=100, research=100, relents=False),
}
