"""What is built, refitted and disbanded, and the goods that the economy is asked for."""

from newdawn.atlas.hexes import distance, neighbours
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.odds import price_of
from newdawn.autoplay.war.prospects import might_to_attack
from newdawn.autoplay.war.roles import (
    ANTI_AIR,
    BOMBER,
    FIGHTER,
    LAUNCHER,
    LINE,
    PIONEER,
    SCOUT,
    TRANSPORT,
    WARSHIP,
    Role,
)
from newdawn.autoplay.war.strength import might_wanted
from newdawn.core.goods import FUEL, INDUSTRY, SUPPLIES
from newdawn.core.totals import ceil_div
from newdawn.military.rules.movement.airfields import runways
from newdawn.military.rules.terrain import mobility_of
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design
from newdawn.research.rules.stats import DesignStat

# The cheap and the urgent come first.
_ORDER_OF_BUILDING = (PIONEER, SCOUT, ANTI_AIR, FIGHTER, TRANSPORT, LAUNCHER, WARSHIP, LINE, BOMBER)
_ORDER_OF_DEFENCE = (ANTI_AIR, FIGHTER, LINE)
_MONTHS_OF_STORES = 3
# An army with this much might is worth a school.
_WORTH_A_SCHOOL = 100


def plan_strength(war: War) -> list[Role]:
    """Decides how many units it wants for fighting. Returns the roles whose designs are worth work."""
    now, appraiser = war.now, war.appraiser
    wanted = might_wanted(war, might_to_attack(war, war.victim) if war.victim else 0)
    if line := appraiser.best(LINE):
        on_order = sum(
            now.price(key) * count for key, count in now.on_order.items() if war.appraiser.fills(LINE, key)
        )
        short = max(0, wanted - war.own_might - on_order)
        war.wanted[LINE] = _count(war, LINE) + ceil_div(short, now.price(line.id))
    if (bomber := appraiser.best(BOMBER)) and war.own_might * 2 >= wanted:
        war.wanted[BOMBER] = war.own_might * now.temperament.air_force // 100 // now.price(bomber.id)
    if aircraft := price_of(war.intelligence.aircraft):
        role = FIGHTER if now.temperament.air_force and runways(now.nation, now.catalogue) else ANTI_AIR
        design = appraiser.best(role)
        war.wanted[role] = ceil_div(aircraft, now.price(design.id)) if design else 1
    return [
        LINE,
        *(role for role in (_roles(war)) if role.stats and role is not LINE and war.wanted[role]),
    ]


def recruit(war: War) -> None:
    now = war.now
    # The economy borrows for as long as that pays, so the army cannot wait for the debt to be gone.
    loan = now.briefing.outlook.credit_limit.value * now.temperament.arms_share // 100
    solvent = now.spare_wealth + loan > 0 or now.budget.danger >= 50 or not war.own_might
    for role in _roles(war):
        if war.wanted[role] and role not in war.awaited and (design := war.appraiser.best(role)):
            short = war.wanted[role] - _count(war, role)
            if short > 0 and (role is PIONEER or (solvent and _can_keep(war, design))):
                _build(war, role, design, short)
    if solvent and now.skill.trains and war.own_might >= _WORTH_A_SCHOOL and not war.foes:
        _provide(war, DesignStat.INSTRUCTORS, now.nation.capital, "troops learn faster from instructors")
    _ask_for_stores(war)


def _can_keep(war: War, design: Design) -> bool:
    """Returns whether there is any of each good that its upkeep needs. If not, more units would go short."""
    upkeep = war.now.catalogue[design.id].upkeep
    return war.is_outnumbered or all(war.now.held(good) for good in (FUEL, SUPPLIES) if good in upkeep)


def _roles(war: War) -> tuple[Role, ...]:
    return _ORDER_OF_DEFENCE if war.is_outnumbered else _ORDER_OF_BUILDING


def _count(war: War, role: Role) -> int:
    """Returns the units that it has, or has on order, for a role."""
    now = war.now
    units = [
        *((each.design, each.heads) for each in now.nation.forces.batches.values()),
        *now.on_order.items(),
    ]
    return sum(count for design, count in units if war.appraiser.fills(role, design))


def _build(war: War, role: Role, design: Design, short: int) -> None:
    now, specs = war.now, war.now.catalogue[design.id]
    goods = {good: due for good, due in specs.price.items() if good != INDUSTRY}
    for good, due in goods.items():
        now.budget.goods_wanted[good] += due * min(
            short, ceil_div(2 * now.manned_industry, specs.price[INDUSTRY])
        )
    if specs.template.months >= war.months_left:
        return
    if mobility_of(specs, now.rules).runway and not runways(now.nation, now.catalogue):
        _provide(war, DesignStat.RUNWAY, None, "aircraft need a runway")
        return
    budget = now.budget.industry if role is PIONEER else now.budget.arms_industry
    count = min(
        short,
        ceil_div(budget, specs.price[INDUSTRY]),
        *(now.budget.goods[key] // goods[key] for key in goods),
    )
    if count > 0:
        with now.because(f"Build {count} × {design.name} to {role.purpose}."):
            any(now.commission(design.id, count, label) for label in (_yard(war, role, specs), None))


def _yard(war: War, role: Role, specs: Specs) -> str | None:
    """Returns its own safe hex that is nearest to where the units are needed."""
    now, site = war.now, war.sites.get(role) or war.sites.get(LINE)
    if site is None or mobility_of(specs, now.rules).runway:
        return None
    if "naval" not in specs.tags:
        return war.home_near(site)
    coast = (
        label for label in now.nation.territory if any(each not in war.landmass for each in neighbours(label))
    )
    return min(coast, key=lambda label: distance(label, site), default=None)


def _provide(war: War, stat: DesignStat, label: str | None, why: str) -> None:
    """Builds the cheapest structure with a stat, unless it has one or has ordered one."""
    now = war.now
    had = {*(each.design for each in now.nation.economy.structures.values()), *now.on_order}
    suited = [
        each for each in now.designs if now.catalogue[each.id][stat] and not now.catalogue[each.id].propulsion
    ]
    if suited and now.budget.arms_industry > 0 and not any(now.catalogue[key][stat] for key in had):
        design = min(suited, key=lambda each: now.price(each.id))
        with now.because(f"Build 1 × {design.name}, since {why}."):
            now.commission(design.id, 1, label)


def _ask_for_stores(war: War) -> None:
    """Asks for the Fuel and Supplies of some months' campaigning, if it is at war or means to be."""
    for good, due in war.campaign_bill.items() if war.foes or war.victim else ():
        war.now.budget.goods_wanted[good] += due * _MONTHS_OF_STORES
