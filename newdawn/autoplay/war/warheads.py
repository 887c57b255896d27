"""Warheads, for a temperament that will use them: only on an enemy nation, and never near its own people."""

from newdawn.atlas.hexes import around
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.odds import price_of
from newdawn.autoplay.war.roles import LAUNCHER
from newdawn.core.goods import multiplied
from newdawn.military.rules.combat.warheads import Strike, armament
from newdawn.military.rules.state import Batch

# The Domestic Support that must be left after a strike, and the least that a target must be worth.
_LEAST_SUPPORT = 45
_WORTH_A_STRIKE = 40


def strike(war: War, batches: list[Batch]) -> list[Batch]:
    """Fires from where each launcher stands, if there is a target. Returns those that fire."""
    now, firing = war.now, list[Batch]()
    if not now.temperament.warheads or not war.foes:
        return firing
    war.wanted[LAUNCHER] = 1
    support, chart = now.nation.support, now.nation.chart
    for batch in batches:
        if (fitted := armament(now.catalogue[batch.design], now.rules)) is None:
            continue
        warhead = now.rules.warheads[fitted.key]
        payload = multiplied(warhead.payload, fitted.level)
        for good, due in payload.items():
            now.budget.goods_wanted[good] += 2 * due
        ours = {*now.nation.territory, *(each.hex for each in now.nation.forces.batches.values())}
        targets = {
            label: price_of(war.enemy_troops.get(label, {})) + war.rival_works[label]
            for label in around(batch.hex, fitted.reach(now.rules))
            if label in chart and chart[label].owner in war.foes
            if ours.isdisjoint(around(label, warhead.radius))
        }
        target = max(targets, key=targets.__getitem__, default=None)
        affordable = support + warhead.support >= _LEAST_SUPPORT and now.budget.has_goods(payload)
        if target and affordable and targets[target] >= _WORTH_A_STRIKE:
            reason = f"Have {batch.id} fire a warhead at {now.hex_name(target)}, the best target in range."
            if now.order(Strike(batch=batch.id, hex=target), reason):
                now.budget.spend(payload)
                support += warhead.support
                war.struck.update(around(target, warhead.radius))
                firing.append(batch)
    return firing


def ask_for_technology(war: War) -> None:
    """Asks for the technology of the warhead that is nearest to hand, unless it can already make one."""
    now = war.now
    levels = now.nation.research.levels
    lacks = [
        {key: level for key, level in now.rules.caps[cap].requires.items() if levels[key] < level}
        for cap, warhead in now.rules.warheads.items()
        if warhead.damage
    ]
    if now.temperament.warheads and lacks:
        nearest = min(lacks, key=lambda lack: sum(lack[key] - levels[key] for key in lack))
        now.budget.technology_wanted.update(nearest)
