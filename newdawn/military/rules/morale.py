"""Morale, itemised for each batch."""

from newdawn.core.totals import Total, scaled
from newdawn.factions.rules.schema import FactionStat
from newdawn.factions.rules.support import in_proportion, policing
from newdawn.military.rules.movement.routes import stop
from newdawn.military.rules.schema import MilitaryStat
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Military

MAX_MORALE = 100


def police_by_hex(military: Military) -> dict[str, int]:
    """The best level of Secret Police among the batches in each hex."""
    best: dict[str, int] = {}
    for batch in military.serving():
        for each in military.catalogue[batch.design].provides:
            if each.stat == FactionStat.POLICING and batch.units:
                best[batch.hex] = max(best.get(batch.hex, 0), each.amount)
    return best


def settle_morale(military: Military) -> dict[str, Total]:
    context, changes = military.context, {}
    national, local = policing(context), police_by_hex(military)
    for batch in military.serving():
        if batch.broken:
            change = _rally(military, batch).within(0, MAX_MORALE)
        else:
            change = _change(military, batch, max(national, local.get(batch.hex, 0)))
        changes[batch.id] = change
        batch.morale += change.value
        if change.value and batch.broken:
            stop(batch)
            batch.drill = "none"
            context.warn(
                "broken",
                f"{batch.id} is Broken. It takes no orders, and will flee or defect.",
                batches=[batch.id],
            )
            context.tell_gm("broken", f"{batch.id} at {context.hex_name(batch.hex)} is Broken.")
    return changes


def _change(military: Military, batch: Batch, police: int) -> Total:
    context, upkeep = military.context, military.requisitions[batch.id]
    rules, support = context.rules.morale, context.nation.support
    change = context.effects.total(
        MilitaryStat.MORALE,
        ("Upkeep paid in full", rules.paid * upkeep.met),
        ("Upkeep short", in_proportion(rules.unpaid, 100 - upkeep.paid)),
        ("Out of supply", rules.unsupplied * (not upkeep.supplied)),
        ("High Domestic Support", rules.high_support * (support > rules.high_support_above)),
        ("Low Domestic Support", rules.low_support * (support < rules.low_support_below)),
        ("Secret Police", police),
        *military.moods.get(batch.id, ()),
    )
    if batch.experience:
        blows = sum(-part.amount for part in change.parts if part.amount < 0)
        change = change.plus(
            "Experience", blows * min(rules.steadied_most, batch.experience * rules.steadied_per_level) // 100
        )
    change = change.plus("Memories fade", scaled(rules.resting - batch.morale, rules.drift))
    return change.within(-batch.morale, MAX_MORALE - batch.morale)


def _rally(military: Military, batch: Batch) -> Total:
    """Nothing else moves a Broken batch's morale."""
    context, rules = military.context, military.context.rules.morale
    if not military.requisitions[batch.id].met or batch.fought:
        why = "it was under attack" if batch.fought else "its upkeep was not met"
        context.warn(
            "rally_failed",
            f"{batch.id} is still Broken. It could not rally, because {why}.",
            batches=[batch.id],
        )
        return Total()
    target = Total.of([("Rally", rules.rally), ("Experience", batch.experience)])
    check = context.open_dice.check(f"rally/{batch.id}", f"Rallying {batch.id}", target)
    if check.failed:
        rolled = f"rolled {target.value - check.margin} against {target.value}"
        context.warn(
            "rally_failed",
            f"{batch.id} is still Broken. It {rolled}, and failed to rally.",
            batches=[batch.id],
        )
    if not check.passed:
        return Total()
    stop(batch)
    context.tell("rallied", f"{batch.id} has rallied.", batches=[batch.id])
    return Total.of([("Rallied", rules.rallied)])
