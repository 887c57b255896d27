"""Domestic Support. Every step adds its reasons through the month, and they are summed at its end."""

from newdawn.core.totals import Total, ceil_div, scaled
from newdawn.factions.rules.context import FactionContext
from newdawn.factions.rules.population import Want
from newdawn.factions.rules.schema import FactionStat

MAX_SUPPORT = 100

# The keys of parts of the month's change in support.
UNDER_MOBILISED = "under_mobilised"
OVER_MOBILISED = "over_mobilised"


def in_proportion(change: int, part: int, whole: int = 100) -> int:
    """The change scaled by `part / whole`. It rounds away from zero, so that a small cause still counts."""
    size = ceil_div(abs(change) * min(part, whole), whole) if part > 0 and whole > 0 else 0
    return size if change > 0 else -size


def add_support_change(context: FactionContext, reason: str, amount: int, key: str = "") -> None:
    context.effects.add(FactionStat.SUPPORT, reason, amount, key)


def shift_support(context: FactionContext, reason: str, amount: int) -> None:
    """Changes Domestic Support at once, for what happens after the month's reasons have been summed."""
    change = max(-context.nation.support, min(amount, MAX_SUPPORT - context.nation.support))
    context.nation.support += change
    context.figures["support"] = context.figures.get("support", Total()).plus(reason, change)


def policing(context: FactionContext) -> int:
    return context.effects.total(FactionStat.POLICING).within(0, context.rules.support.most_policing).value


def judge_mobilisation(context: FactionContext, mobilised: int, capacity: int, staffed: int) -> None:
    if not capacity:
        return
    rules, share = context.rules.support, mobilised * 100 // capacity
    if share < rules.under_mobilised_below:
        add_support_change(context, "Too little mobilisation", rules.under_mobilised, UNDER_MOBILISED)
    excess, most = share - rules.over_mobilised_above, 100 - rules.over_mobilised_above
    add_support_change(
        context, "Too much mobilisation", in_proportion(rules.over_mobilised, excess, most), OVER_MOBILISED
    )
    excess, most = mobilised * 100 // max(1, staffed) - rules.exhausted_above, 100 - rules.exhausted_above
    add_support_change(context, "Exhaustion", in_proportion(rules.exhausted, excess, most), OVER_MOBILISED)


def settle_support(context: FactionContext, want: Want, room: int) -> None:
    nation, rules = context.nation, context.rules.support
    change = context.effects.total(
        FactionStat.SUPPORT,
        ("Hunger", in_proportion(rules.hunger, want.hunger)),
        ("Thirst", in_proportion(rules.thirst, want.thirst)),
        ("Homelessness", in_proportion(rules.homeless, nation.citizens - room, nation.citizens)),
        ("Conquered people", in_proportion(rules.conquered, nation.unsettled, nation.citizens)),
        ("Secret Police", policing(context)),
        ("Memories fade", scaled(rules.resting - nation.support, rules.drift)),
        (
            "Rising expectations",
            -scaled(max(0, nation.support - rules.expectations_above), rules.expectations),
        ),
    ).within(-nation.support, MAX_SUPPORT - nation.support)
    context.figures["support"] = change
    nation.support += change.value
    left = {key: people * (100 - rules.settling) // 100 for key, people in nation.conquered.items()}
    nation.conquered = {key: people for key, people in left.items() if people}
    if nation.support == 0:
        context.warn("anarchy", "Domestic Support is at 0: the nation is in anarchy.")
        context.tell_gm("anarchy", "Domestic Support is at 0.")
