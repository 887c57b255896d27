"""What sets one computer player apart from another. All have the same advisers."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from newdawn.autoplay.advisers.habits import Between, Percent
from newdawn.autoplay.diplomacy import personalities
from newdawn.autoplay.diplomacy.personalities import Personality
from newdawn.economy.rules.schema import EconomyStat
from newdawn.engine.worldgen.point_buy import Found
from newdawn.factions.rules.schema import FactionStat
from newdawn.military.rules.schema import MilitaryStat
from newdawn.research.rules.stats import ResearchStat


@dataclass(frozen=True)
class Temperament:
    """A table of habits. Those with a range can be searched: see `habits.searchable`."""

    founds: bool = True
    """Whether it makes the founding buy. If not, it leaves the nation to get the default."""
    founding: Found | None = None
    """A founding buy to make in place of the one that it would choose."""
    favours: tuple[str, ...] = ()
    """The stats that it likes its traits to raise."""
    personality: Personality | None = personalities.PLAIN
    """With none it acts for a person, so it sends no remarks and declines no treaty in their name."""
    governs: bool = True
    """Whether it has an economy and a foreign policy at all."""
    research: Annotated[int, Between(0, 300)] = 100
    """The most that it pays for technology, in percent of what that is worth. At 0 it researches nothing."""
    savings: Annotated[int, Between(-1000, 1000)] = 150
    """The Wealth that it likes to keep. Below 0, it lives in debt."""
    support: Percent = 70
    """The Domestic Support that it will not give up for the sake of mobilising more."""
    relents: bool = True
    """It mobilises no more than it has a use for, can pay for, and its people will bear."""
    comforts: Annotated[int, Between(0, 9)] = 6
    """The most kinds of goods that it hands out to civilians."""
    leap: Annotated[int, Between(0, 8)] = 5
    """The most flaw rolls that it will risk in one project, when the gain is worth them."""
    risks: Literal["weighed", "none", "all"] = "weighed"
    """With `none` it never risks a flaw roll. With `all` it leaps and rushes all it can, and never tests."""
    frozen_after: int | None = None
    """The last month in which it begins a Meta-Cap or draws up a design."""
    rush: Annotated[int, Between(0, 2)] = 0
    """The doublings that it pays for whenever they save a month, needed or not. `war_rush` is for arms."""
    war_rush: Annotated[int, Between(0, 2)] = 0
    bulk: bool = False
    """It takes all the Large that is allowed and fits."""
    arms_share: Percent = 25
    """The share of its budget that is open to the army when there is no danger."""
    army: Annotated[int, Between(0, 600)] = 100
    """Its forces' price, in percent of a month's Industry, in peacetime."""
    air_force: Percent = 0
    """Its bombers' price, in percent of its army's."""
    warheads: bool = False
    """Whether it will make and fire them."""
    pioneers: Annotated[int, Between(0, 12)] = 3
    reach: Annotated[int, Between(0, 9)] = 3
    """How many hexes from its borders it will attack. At 0 it only defends."""
    aggression: Percent = 0
    """The higher, the shorter the odds on which it starts a war. At 0 it never does."""
    appetite: Percent = 10
    """With this percent of its citizens conquered it seeks peace, and with half as many starts no war."""
    placable: Percent = 100
    """The percent chance a month that it seeks or accepts peace when it is not losing."""
    treaties: Annotated[int, Between(0, 99)] = 2
    """The most trade treaties that it keeps. At 0 it signs no treaty but peace, and ends none."""
    allies: Annotated[int, Between(0, 5)] = 0
    """The most alliances that it keeps for safety. It makes one more against a common enemy."""
    margin: Annotated[int, Between(0, 100)] = 20
    """The percent by which a deal must be worth more than it costs."""
    haggling: Percent = 20
    """The percent chance a month that it offers a deal. At 0 it makes and takes none."""
    intrigue: Literal["none", "spy", "plot"] = "none"


BUILDER = Temperament(
    personality=personalities.BUILDER,
    allies=2,
    haggling=40,
    favours=(EconomyStat.INDUSTRY, FactionStat.BIRTHS),
    army=160,
    aggression=15,
    pioneers=4,
    treaties=5,
    intrigue="spy",
)
CONQUEROR = Temperament(
    personality=personalities.CONQUEROR,
    margin=50,
    favours=(MilitaryStat.STARTING_TRAINING, MilitaryStat.MORALE),
    savings=100,
    arms_share=33,
    army=200,
    pioneers=4,
    air_force=20,
    reach=6,
    aggression=40,
    warheads=True,
    appetite=17,
    placable=30,
    treaties=4,
    intrigue="plot",
)
SCIENTIST = Temperament(
    personality=personalities.SCIENTIST,
    allies=2,
    haggling=40,
    favours=(EconomyStat.RESEARCH, ResearchStat.TECH_CHECK),
    research=130,
    savings=100,
    air_force=20,
    aggression=15,
    pioneers=4,
    treaties=5,
    army=160,
    intrigue="spy",
)
TRADER = Temperament(
    personality=personalities.TRADER,
    allies=2,
    margin=5,
    favours=(EconomyStat.TRADE, EconomyStat.CREDIT),
    savings=400,
    comforts=9,
    army=160,
    aggression=10,
    pioneers=4,
    treaties=99,
    haggling=100,
    intrigue="spy",
)
CARETAKER = Temperament(founds=False, leap=0, pioneers=0, reach=0, treaties=0, haggling=0, personality=None)
MINOR = Temperament(founds=False, pioneers=1, reach=1)
REBELS = Temperament(
    founds=False, research=0, savings=0, arms_share=70, army=300, pioneers=0, reach=9, placable=8, treaties=0
)
SCAVENGERS = Temperament(governs=False, pioneers=0, reach=2)

# For the balance lab: each differs from a strategy in one habit that should not be a sure thing.
VARIANTS = {
    "cautious": replace(BUILDER, risks="none"),
    "reckless": replace(BUILDER, risks="all"),
    "frozen": replace(BUILDER, frozen_after=12),
    "hasty": replace(SCIENTIST, rush=2, war_rush=2),
    "bulky": replace(BUILDER, bulk=True),
    "debtor": replace(BUILDER, savings=-700),
    "zealot": replace(BUILDER, relents=False),
}
