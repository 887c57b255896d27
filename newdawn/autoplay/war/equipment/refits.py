"""Old batches: they are refitted where that is cheaper than building, and disbanded when money runs out."""

from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.roles import BOMBER, LINE, WARSHIP, Role
from newdawn.core.goods import INDUSTRY, WEALTH
from newdawn.military.rules.organisation import Disband
from newdawn.military.rules.refits import Refit
from newdawn.military.rules.state import Batch


def refit(war: War) -> None:
    """Refits each batch whose gain in strength would cost more to get by building new units."""
    now = war.now
    for role in (LINE, BOMBER, WARSHIP) if now.skill.refits and now.spare_wealth > 0 else ():
        for batch in war.batches(role.domain):
            if now.budget.arms_industry > 0:
                _refit(war, role, batch)


def _refit(war: War, role: Role, batch: Batch) -> None:
    now, design = war.now, war.appraiser.best(role)
    if design is None or design.id == batch.design or war.is_pioneer(batch):
        return
    old, new = now.catalogue[batch.design], now.catalogue[design.id]
    if (old.template, old.propulsion) != (new.template, new.propulsion):
        return
    before, after = (role.ability(war.appraiser, specs) for specs in (old, new))
    order = Refit(target=batch.id, design=design.id)
    bill = order.bill(now.nation, batch, design, now.rules)
    # New units would also have to be kept and trained, which about doubles their price.
    saved = 2 * batch.heads * new.price[INDUSTRY] * (after - before) // max(1, after)
    affordable = bill[INDUSTRY] <= min(
        now.budget.industry, now.capacity(INDUSTRY) // 2
    ) and now.budget.has_goods(bill)
    reason = f"Refit {batch.id} to {design.name}, which costs less than adding as much strength in new units."
    if affordable and bill[INDUSTRY] < saved and now.order(order, reason):
        now.budget.spend(bill)


def disband(war: War) -> None:
    """Sends home the batch that does least for its upkeep, if it is at peace and deep in debt."""
    now = war.now
    if war.foes or now.held(WEALTH) > -now.briefing.outlook.credit_limit.value // 2:
        return
    soldiers = [each for each in war.batches("ground") if not war.is_pioneer(each)]
    if len(soldiers) > 1:
        worst = min(soldiers, key=lambda each: war.appraiser.merit(LINE, now.catalogue[each.design]))
        if now.order(
            Disband(batch=worst.id), f"Disband {worst.id}, since you are deep in debt and at peace."
        ):
            del now.nation.forces.batches[worst.id]
