"""Bombarding an enemy's structures, and guarding its own that were bombarded."""

from collections import Counter
from collections.abc import Iterable

from newdawn.atlas.hexes import distance, neighbours
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.land.deployment import Deployment
from newdawn.autoplay.war.odds import Force, joined
from newdawn.autoplay.war.roles import ANTI_AIR, WARSHIP
from newdawn.military.rules.combat.fighter import reaches
from newdawn.military.rules.duties.bombardment import damage_to
from newdawn.military.rules.duties.orders import Bombard, DutyOrder
from newdawn.military.rules.state import Batch, Duty
from newdawn.military.rules.terrain import SURFACE
from newdawn.research.rules.specs import PartSpecs, Specs
from newdawn.research.rules.stats import DesignStat

_GUNS_FOR_A_HEX = 4


def give_duty(war: War, batch: Batch, order: DutyOrder, reason: str) -> bool:
    """Gives a batch a duty, unless it has it already. Returns False if it cannot do it."""
    duty = Duty(order.duty, order.hex)
    if batch.duty != duty and war.now.order(order, reason):
        batch.duty = duty
    return batch.duty == duty


def harm_of(war: War, batch: Batch) -> int:
    """Returns the hundredths of a structure like its own that a batch would stop, after a month's repairs."""
    now, troop = war.now, war.troop(batch)
    built = Counter(each.design for each in now.nation.economy.structures.values())
    if not built or not Bombard.is_allowed(now.rules) or not Bombard.suits(troop.specs, now.rules):
        return 0
    usual = now.catalogue[max(sorted(built), key=built.__getitem__)]
    rounds = min(now.rules.bombardment.rounds, now.rules.logistics.rounds_carried - batch.rounds_fired)
    barrage = Counter[PartSpecs]()
    for weapon in troop.specs.weapons:
        barrage[weapon] += batch.units * rounds * reaches(weapon, min(troop.layer, SURFACE), SURFACE)
    damage = damage_to(usual, barrage, now.rules) * 100 // usual[DesignStat.HEALTH]
    return max(0, damage - now.rules.structures.repair)


def can_face(war: War, batch: Batch, label: str) -> bool:
    """Returns whether a batch has the odds against what was seen in a hex, and the ships beside it."""
    fleets = war.intelligence.positions(war.now.enemies, "naval")
    defenders = joined([war.enemy_troops.get(label, {}), *(fleets.get(at, {}) for at in neighbours(label))])
    return not defenders or war.odds(war.force([batch]), defenders) >= war.now.skill.attack_odds


def works_to_bombard(war: War, batch: Batch, labels: Iterable[str]) -> list[str]:
    """Returns those of these hexes where a foe has structures and the batch has the odds, the best first.

    What the army is about to take is spared.
    """
    chart, foes = war.now.nation.chart, war.foes
    spared = {at for each in war.batches("ground") for at in (each.destination, *neighbours(each.hex))}
    works = [at for at in labels if war.rival_works[at] and chart[at].owner in foes and at not in spared]
    works.sort(key=lambda at: (-war.rival_works[at], distance(batch.hex, at), at))
    return [at for at in works if can_face(war, batch, at)]


def bombard(war: War, batch: Batch, label: str, purpose: str = "to stop the work of its structures") -> bool:
    reason = f"Have {batch.id} bombard {war.now.hex_name(label)}, {purpose}."
    return give_duty(war, batch, Bombard(batch=batch.id, hex=label), reason)


def bombarded(war: War) -> list[str]:
    """Returns its hexes that were bombarded last month, those with most to lose first."""
    now = war.now
    events = now.briefing.report.events if now.briefing.report and war.foes else ()
    hit = {each.subject for each in events if each.kind == "bombarded"}
    return sorted((at for at in now.nation.territory if at in hit), key=lambda at: -war.works[at])


def is_shelled(war: War, label: str) -> bool:
    """Returns whether enemy warships lie beside a hex. If none do, what hit it came by air."""
    return not war.intelligence.positions(war.now.enemies, "naval").keys().isdisjoint(neighbours(label))


def _raiders(war: War, label: str) -> Force:
    return war.appraiser.fleets if is_shelled(war, label) else war.appraiser.air_forces


def _can_hit(specs: Specs, raiders: Force) -> bool:
    return any(reaches(weapon, SURFACE, each.layer) for weapon in specs.weapons for each in raiders)


def guard(war: War, troops: Deployment) -> None:
    """Sends to each bombarded hex the nearest idle batch that can fire back."""
    now = war.now
    for label in bombarded(war):
        raiders = _raiders(war, label)
        able = [
            each
            for each in troops.idle()
            if war.landmass.get(each.hex) == war.landmass.get(label) and not war.is_pioneer(each)
            if _can_hit(now.catalogue[each.design], raiders)
        ]
        if batch := min(able, key=lambda each: distance(each.hex, label), default=None):
            troops.assign(batch, label, f"guard {now.hex_name(label)}, which was bombarded")


def fortify(war: War) -> None:
    """Builds the best fort against the raiders where it was worst hit, or else asks for units to do it."""
    now = war.now
    for label in bombarded(war)[:1]:
        raiders = _raiders(war, label)
        forts = {
            each.id: war.appraiser.against(specs, raiders) * 1000 // now.price(each.id)
            for each in now.designs
            if not (specs := now.catalogue[each.id]).propulsion and _can_hit(specs, raiders)
        }
        if forts and now.budget.arms_industry > 0 and forts.keys().isdisjoint(now.on_order):
            best = max(forts, key=forts.__getitem__)
            name = now.nation.research.designs[best].name
            with now.because(f"Build 1 × {name} at {now.hex_name(label)}, to answer its bombardment."):
                if now.commission(best, 1, label):
                    return
        role = WARSHIP if is_shelled(war, label) else ANTI_AIR
        war.wanted[role] = max(war.wanted[role], _GUNS_FOR_A_HEX if role is ANTI_AIR else 1)
        war.sites.setdefault(role, label)
