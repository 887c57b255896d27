"""A nation's record of the wrongs that were done to it. No rule reads it, but computer players do."""

from newdawn.factions.rules.context import FactionContext
from newdawn.factions.rules.state import Grievance, Wrong


def note_grievance(context: FactionContext, by: str, wrong: Wrong) -> None:
    """Records a wrong, in place of any earlier one of its kind by the same faction."""
    if context.rules.diplomacy.grievance_months:
        nation = context.nation
        others = [each for each in nation.grievances if (each.by, each.wrong) != (by, wrong)]
        nation.grievances = sorted([*others, Grievance(context.month, by, wrong)])


def let_grievances_lapse(context: FactionContext) -> None:
    oldest = context.month - context.rules.diplomacy.grievance_months
    context.nation.grievances = [each for each in context.nation.grievances if each.month > oldest]
