"""Morale, itemised for each batch."""

from collections.abc import Mapping

from newdawn.core.totals import Total, scaled
from newdawn.factions.rules.support import in_proportion
from newdawn.military.rules.schema import MilitaryStat
from newdawn.military.rules.state import MilitaryDesk

MAX_MORALE = 100


def settle_morale(desk: MilitaryDesk, paid: Mapping[str, int]) -> dict[str, Total]:
    """`paid` holds the batches that began the month, with the percent of upkeep that each got."""
    rules, support = desk.rules.morale, desk.nation.support
    changes = {}
    for key, percent in paid.items():
        batch = desk.nation.forces.batches[key]
        changes[key] = desk.effects.total(
            MilitaryStat.MORALE,
            ("Upkeep paid in full", rules.paid * (percent == 100)),
            ("Upkeep short", in_proportion(rules.unpaid, 100 - percent)),
            ("High Domestic Support", rules.high_support * (support > rules.high_support_above)),
            ("Low Domestic Support", rules.low_support * (support < rules.low_support_below)),
            ("Memories fade", scaled(rules.resting - batch.morale, rules.drift)),
        ).within(-batch.morale, MAX_MORALE - batch.morale)
        batch.morale += changes[key].value
    return changes
