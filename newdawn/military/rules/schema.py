"""The armed forces' part of the ruleset."""

from enum import StrEnum

from newdawn.core.schema import Percent, Schema, Signed
from newdawn.economy.rules.schema import EconomyRules


class MilitaryStat(StrEnum):
    MORALE = "morale"


class MoraleRules(Schema):
    """Changes are per month. That for short upkeep is for none at all, and shrinks pro rata."""

    start: Percent
    resting: Percent
    drift: Percent
    paid: Signed
    unpaid: Signed
    high_support_above: Percent
    high_support: Signed
    low_support_below: Percent
    low_support: Signed


class MilitaryRules(EconomyRules):
    morale: MoraleRules
