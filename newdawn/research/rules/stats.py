"""The stats that research and design read."""

from enum import StrEnum


class ResearchStat(StrEnum):
    RESEARCH_PRICE = "research_price"
    DESIGN_CHECK = "design_check"
    TECH_CHECK = "tech_check"


class DesignStat(StrEnum):
    """Of one unit or structure. Any other stat on a structure's caps goes to its nation."""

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
    """Of one weapon or turret."""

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
