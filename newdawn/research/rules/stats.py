"""The stats that research and design read."""

from enum import StrEnum

USUAL = 100
"""The percentage at which Productivity starts."""
STAFFED = "staffed"
"""The tag of the caps whose output needs workers. Only a design with one has a Productivity."""


class ResearchStat(StrEnum):
    RESEARCH_PRICE = "research_price"
    DESIGN_CHECK = "design_check"
    TECH_CHECK = "tech_check"


class DesignStat(StrEnum):
    """The stats of one unit or structure. Any other stat on a structure's caps goes to its nation."""

    COST = "cost"
    SLOTS = "slots"
    HEALTH = "health"
    ARMOR = "armor"
    PROFILE = "profile"
    WEIGHT = "weight"
    SPEED = "speed"
    MANEUVER = "maneuver"
    CREW = "crew"
    FUEL_USE = "fuel_use"
    UPKEEP = "upkeep"
    OUTPUT = "output"
    PRODUCTIVITY = "productivity"
    STOWAGE = "stowage"
    ENDURANCE = "endurance"
    SIGHT = "sight"
    DETECTION = "detection"
    TRANSPORT = "transport"
    DEPTH = "depth"
    RUNWAY = "runway"
    INSTRUCTORS = "instructors"
    PROTECTION = "protection"


class PartStat(StrEnum):
    """The stats of one weapon or turret."""

    DAMAGE = "damage"
    RANGE = "range"
    ACCURACY = "accuracy"
    RATE_OF_FIRE = "rate_of_fire"
    AMMUNITION = "ammunition"
    ANTI_AIR = "anti_air"
    REACH_UP = "reach_up"
    REACH_DOWN = "reach_down"
    REACH_UNDER = "reach_under"
    ROOM = "room"


LESS_IS_BETTER = frozenset(
    {
        DesignStat.COST,
        DesignStat.PROFILE,
        DesignStat.WEIGHT,
        DesignStat.CREW,
        DesignStat.FUEL_USE,
        DesignStat.UPKEEP,
        DesignStat.STOWAGE,
        PartStat.AMMUNITION,
    }
)

# Weight and Output act only through other figures.
_INDIRECT = {DesignStat.WEIGHT, DesignStat.OUTPUT}
_OF_UNITS_ONLY = {DesignStat.MANEUVER, DesignStat.ENDURANCE, DesignStat.TRANSPORT, DesignStat.DEPTH}
# A structure with no weapon takes no part in a battle.
_OF_FIGHTERS_ONLY = {DesignStat.ARMOR, DesignStat.SPEED}


def stats_read(host: str, *, armed: bool) -> set[DesignStat]:
    """The stats that some rule reads of such a design. A test checks this by playing months."""
    unread = set() if host == "unit" else _OF_UNITS_ONLY if armed else _OF_UNITS_ONLY | _OF_FIGHTERS_ONLY
    return set(DesignStat) - _INDIRECT - unread
