"""The economy: what to build next, how much to mobilise, and what to stop making."""

from collections import Counter
from collections.abc import Iterator

from newdawn.autoplay.advisers.situation import Situation, orderable
from newdawn.core.goods import FOOD, FUEL, INDUSTRY, RESEARCH, SUPPLIES, WATER
from newdawn.core.totals import ceil_div
from newdawn.economy.rules.consumption import Allocate
from newdawn.economy.rules.mobilisation import Mobilise
from newdawn.economy.rules.production import Produce
from newdawn.economy.rules.prospecting import Prospect
from newdawn.economy.rules.rationing import Prioritise
from newdawn.economy.rules.schema import LABS, EconomyStat
from newdawn.economy.rules.structures import structure_upkeep
from newdawn.economy.rules.treasury import Cash
from newdawn.military.rules.build_order import Build
from newdawn.research.rules.specs import UPKEEP_SCALE, Specs

# Output stops while the stock is above its glut, which frees the workers.
_GLUTS = {
    "oil": ("oil", 150),
    "fuel_from_oil": (FUEL, 250),
    "supplies": (SUPPLIES, 150),
    "iron": ("iron", 300),
    "copper": ("copper", 120),
    FOOD: (FOOD, 700),
    WATER: (WATER, 1200),
}
# These need few hands, so they are staffed ahead of the factories.
_RANKS = {LABS: 5, "canneries": 5}
_COMFORTS = ("timber", "copper", "coal", "aluminum")
_KEPT_BACK = 20
_DEEP_CUTS = 150
_RICH = 600
# The Industry that it wants before it spares any for more labs.
_FIRST_WORKS = 12
_HANDS_FOR_GROWTH = 500
_MONTHS_OF_WORK_QUEUED = 2


def _yields(specs: Specs) -> Iterator[tuple[str, int]]:
    """By stat, or for a mine by resource."""
    for each in specs.provides:
        yield each.when[0] if each.stat == EconomyStat.EXTRACTION and each.when else each.stat, each.amount


def _capacities(now: Situation) -> Counter[str]:
    """Counting what is on order."""
    capacities: Counter[str] = Counter()
    standing = Counter(each.design for each in now.nation.economy.structures.values())
    for design, count in (standing + now.on_order).items():
        for key, amount in _yields(now.catalogue[design]):
            capacities[key] += amount * count
    return capacities


def _needs(now: Situation, has: Counter[str]) -> Iterator[str]:
    """Most pressing first."""
    nation, people, mind = now.nation, now.rules.people, now.temperament
    report, citizens = now.briefing.report, nation.citizens
    hands = report.figures["spare_workers"].value if report and "spare_workers" in report.figures else 0
    power = has["agriculture"] // 4 + has["refinery"] // 2 + has[INDUSTRY] * mind.industry // 100
    dry = {work.key for work in (report.works if report else ()) if "reserves" in work.short_of}
    wants = {
        "agriculture": has["agriculture"] < citizens // people.fed_per_food + has["cannery"] // 2,
        WATER: has[WATER] < citizens // people.served_per_water + has["agriculture"] * 6 // 10 + 10
        or (WATER in dry and now.held(WATER) < _GLUTS[WATER][1] // 2),
        "renewable": now.held(FUEL) < 25 and has["renewable"] < power,
        "generator": has["generator"] + has["renewable"] < power,
        "oil": now.held(FUEL) < 50 and (has["oil"] < has["refinery"] or "oil" in dry),
        "refinery": now.held(FUEL) < 50 and has["refinery"] <= has["oil"] - 10,
        "iron": now.held("iron") < 40 and (has["iron"] < has[INDUSTRY] // 3 or "iron" in dry),
        "cannery": now.held(SUPPLIES) < 80 and has["cannery"] < 8 + now.army // 4,
        "copper": not has["copper"] or ("copper" in dry and now.held("copper") <= _KEPT_BACK),
        "housing": WATER not in dry
        and has["housing"] + len(nation.territory) * people.housed_per_hex < citizens * 105 // 100,
        "care": has["care"] < citizens * 3 // 4,
        RESEARCH: hands > _HANDS_FOR_GROWTH
        and has[RESEARCH] * 100 < (has[INDUSTRY] - _FIRST_WORKS) * mind.labs,
        INDUSTRY: hands > _HANDS_FOR_GROWTH
        and not any(now.catalogue[key].gives & {INDUSTRY, RESEARCH} for key in now.on_order),
    }
    yield from (need for need, felt in wants.items() if felt)
    yield from (good for good in _COMFORTS[: mind.comforts] if not has[good])
    if has["renewable"] < power and now.spare_wealth > 300:
        yield "renewable"


def _has_reserve(now: Situation, resource: str) -> bool:
    reserves = (now.nation.chart[label].reserves.get(resource) for label in now.nation.territory)
    return any(reserve and reserve.left for reserve in reserves)


def _provide(now: Situation, need: str) -> bool:
    if need in now.rules.mines and not _has_reserve(now, need):
        return False
    suited = [
        (amount * 100 // now.price(design.id), design.id)
        for design in now.designs
        if not design.template.startswith("unit")
        for key, amount in _yields(now.catalogue[design.id])
        if key == need
    ]
    return bool(suited) and commission(now, max(suited)[1], 1)


def commission(now: Situation, design: str, count: int, label: str | None = None) -> bool:
    count = min(count, now.rules.structures.max_order)
    specs = now.catalogue[design]
    ordered = now.budget.has_goods(specs.price, count) and now.order(
        Build(count=count, design=design, hex=label)
    )
    if ordered:
        now.budget.spend(specs.price, count, specs.template.months)
    return ordered


def draw_up_budget(now: Situation) -> None:
    budget = now.budget
    budget.industry = industry_budget(now) * _MONTHS_OF_WORK_QUEUED - _backlog(now)
    budget.teams = max(0, 2 - len(now.nation.research.projects))
    share = max(now.temperament.arms_share, budget.danger)
    budget.arms_industry, budget.arms_teams = budget.industry * share // 100, min(budget.teams, 1)


def _backlog(now: Situation) -> int:
    return sum(
        now.price(job.design) * job.count - sum(item.industry for item in job.begun)
        for job in now.nation.economy.queue
    )


def industry_budget(now: Situation) -> int:
    """What it will pay to mobilise this month."""
    share = (now.temperament.industry + 15 * bool(now.foes)) // _thrift(now)
    restive = now.nation.support < 30 and now.temperament.relents
    return now.briefing.outlook.industry.value * min(share, 45 if restive else 100) // 100


def _thrift(now: Situation) -> int:
    """What its budgets are divided by."""
    if now.spare_wealth >= 0 or not now.temperament.relents:
        return 1
    return 2 if now.spare_wealth > -_DEEP_CUTS else 4


def has_room(now: Situation) -> bool:
    return now.budget.industry > now.industry_wanted


def plan_works(now: Situation) -> None:
    """Orders the structure that is most needed. One a month, since two could count on the same plot."""
    if has_room(now) and not any(_provide(now, need) for need in _needs(now, _capacities(now))):
        _fortify(now)


def _fortify(now: Situation) -> bool:
    """Where it has most to lose. Forts need no crews, so they are what Wealth buys once hands run short."""
    fort, structures = now.latest("Fort"), now.nation.economy.structures.values()
    if fort is None or now.spare_wealth < _RICH or now.on_order[fort.id] or not now.temperament.forts:
        return False
    forts = Counter(each.hex for each in structures if each.design == fort.id)
    works = Counter(each.hex for each in structures if each.design != fort.id)
    sites = sorted(works, key=lambda label: (forts[label], -works[label], label))
    wanted = [label for label in sites if forts[label] < now.temperament.forts]
    return forts.total() < len(now.nation.territory) // 2 and any(
        commission(now, fort.id, 1, label) for label in wanted[:3]
    )


def research_budget(now: Situation) -> int:
    return now.briefing.outlook.research.value * (now.temperament.research // _thrift(now)) // 100


def set_standing_orders(now: Situation) -> None:
    """Sets mobilisation and the economy's other standing orders.

    It comes last, when the need for Industry is known.
    """
    nation, economy = now.nation, now.nation.economy
    forces = sum(
        each.heads * now.catalogue[each.design].upkeep.get(INDUSTRY, 0)
        for each in nation.forces.batches.values()
    )
    upkeep = (
        structure_upkeep(nation, now.catalogue).get(INDUSTRY, 0)
        + 2 * forces // UPKEEP_SCALE
        + len(nation.forces.batches)
    )
    queued = sum(
        ceil_div(now.price(job.design), now.catalogue[job.design].template.months) * job.count
        for job in economy.queue
    )
    wanted = (
        upkeep + queued + now.industry_wanted + now.budget.industry_due
        if now.temperament.relents
        else industry_budget(now)
    )
    industry = orderable(max(upkeep, min(industry_budget(now), wanted)))
    if industry != economy.mobilised.get(INDUSTRY):
        now.order(Mobilise(flow="industry", points=industry))
    if (research := orderable(research_budget(now))) != economy.mobilised.get(RESEARCH):
        now.order(Mobilise(flow="research", points=research))
    for product, (good, glut) in _GLUTS.items():
        if (limit := 0 if now.held(good) > glut else None) != economy.limits.get(product):
            now.order(Produce(product=product, limit=limit))
    for sector in sorted(_RANKS.keys() - economy.ranks.keys()):
        now.order(Prioritise(sector=sector, rank=_RANKS[sector]))
    _spend_surplus(now)


def _spend_surplus(now: Situation) -> None:
    nation, goods = now.nation, now.rules.goods
    for good in (key for key in _COMFORTS[: now.temperament.comforts] if key in goods and goods[key].appeal):
        amount = max(0, min(ceil_div(nation.citizens, goods[good].appeal), now.held(good) - _KEPT_BACK))
        if amount != nation.economy.allocations.get(good, 0):
            now.order(Allocate(amount=orderable(amount), good=good))
    for key in (key for key in goods if goods[key].cash and now.held(key)):
        now.order(Cash(amount=orderable(now.held(key)), good=key))
    if now.spare_wealth > 200 and nation.territory and now.rng.chance(20):
        now.order(Prospect(hex=now.rng.choose(nation.territory)))
