"""The month's work: what could be made, and how the workers are shared out to make it.

Each step of production can only cut a line's output further. So the last step to cut it is its true
limit, and replaces what an earlier step put in `short_of`.
"""

from collections.abc import Iterator

from msgspec import Struct

from newdawn.core.goods import ENERGY, INDUSTRY, RESEARCH, Bill
from newdawn.core.modifiers import Effects
from newdawn.core.totals import Total, ceil_div
from newdawn.economy.rules.rationing import share_out
from newdawn.economy.rules.schema import FACTORIES, LABS, POWER, EconomyRules, EconomyStat, Mobilised, Process
from newdawn.economy.rules.shortages import RESERVES, WORKERS, name_lacks
from newdawn.economy.rules.staffing import Staffing, shares_of
from newdawn.economy.rules.state import EconomyContext, Structure
from newdawn.economy.rules.structures import giving, provisions
from newdawn.factions.rules.conditions import standing_modifiers
from newdawn.factions.rules.population import workforce
from newdawn.research.rules.catalogue import Catalogue


class Work(Struct):
    """One line of production. Each figure is in points of output, and none exceeds the one before."""

    key: str
    """A resource, a process, or one of energy, industry and research."""
    name: str
    sector: str
    draft: int
    """The workers needed for each point of output, at the usual Productivity."""
    capacity: int
    planned: int
    staffed: int = 0
    made: int = 0
    short_of: list[str] = []
    """What it would need more of to make more: goods, `workers`, `reserves` or `burn_allowance`."""


class Workplan(Struct):
    works: dict[str, Work]
    seams: dict[str, dict[str, int]]
    """What can be drawn this month, by resource and then by hex."""
    recipes: dict[str, Bill]
    """For the processes among the works."""


def describe_shortage(work: Work, rules: EconomyRules) -> str:
    return f"{work.name}: output was held to {work.made} for lack of {name_lacks(work.short_of, rules)}."


def plants(rules: EconomyRules) -> dict[str, Mobilised]:
    return {INDUSTRY: rules.industry, RESEARCH: rules.labs}


def capacity(effects: Effects, stat: str) -> Total:
    return effects.total(stat).within(0)


def recipe(process: Process, effects: Effects) -> dict[str, int]:
    """Ten-thousandths of each input for one unit made. Efficiency saves materials, never Energy."""
    efficiency = effects.total(EconomyStat.EFFICIENCY, ("Usual", 100), tags={process.makes}).within(1).value
    return {
        good: ceil_div(amount * 10_000 * 100, process.amount * (100 if good == ENERGY else efficiency))
        for good, amount in process.inputs.items()
    }


def used(rate: int, output: int) -> int:
    return ceil_div(rate * output, 10_000)


def possible(rate: int, supply: int) -> int:
    return supply * 10_000 // rate


def plan_and_staff(context: EconomyContext, catalogue: Catalogue, crews: int) -> Workplan:
    plan = Workplan({}, {}, {})
    plan.works |= {work.key: work for work in _mines(context, catalogue, plan)}
    plan.works |= {work.key: work for work in _processes(context, plan)}
    for flow, sector in ((INDUSTRY, FACTORIES), (RESEARCH, LABS)):
        points, draft = capacity(context.effects, flow).value, plants(context.rules)[flow].draft
        plan.works[flow] = Work(flow, context.rules.goods[flow].name, sector, draft, points, points)
    plan.works[ENERGY] = _power(context, plan)
    _assign_workers(context, catalogue, plan, crews)
    return plan


def _mines(context: EconomyContext, catalogue: Catalogue, plan: Workplan) -> Iterator[Work]:
    sites: dict[str, list[Structure]] = {}
    for structure in giving(EconomyStat.EXTRACTION, context.nation.economy.structures.values(), catalogue):
        sites.setdefault(structure.hex, []).append(structure)
    national = (*catalogue.national_modifiers, *standing_modifiers(context.nation, context.rules))
    skill = [each for each in national if each.stat == EconomyStat.EXTRACTION]
    rigs: dict[str, dict[str, Effects]] = {}
    for label, there in sorted(sites.items()):
        provided = provisions(there, context.nation, catalogue)
        for resource in {
            tag for each in provided if each.stat == EconomyStat.EXTRACTION for tag in each.when
        }:
            rigs.setdefault(resource, {})[label] = Effects([*skill, *provided])
    for resource, mine in context.rules.mines.items():
        if resource not in rigs:
            continue
        reach = {
            label: max(0, each.total(EconomyStat.EXTRACTION, tags={resource}).value)
            for label, each in rigs[resource].items()
        }
        reserves = {label: context.hexes[label].reserves.get(resource) for label in reach}
        seams = {
            label: min(reach[label], each.left) for label, each in reserves.items() if each and reach[label]
        }
        plan.seams[resource] = seams
        full, drawn = sum(reach.values()), sum(seams.values())
        limit = context.nation.economy.limits.get(resource, full)
        short = [RESERVES] if drawn < min(full, limit) else []
        yield Work(
            resource,
            context.rules.goods[resource].name,
            mine.sector,
            mine.draft,
            full,
            min(drawn, limit),
            short_of=short,
        )


def _processes(context: EconomyContext, plan: Workplan) -> Iterator[Work]:
    """Nobody is assigned to work on inputs that will not be there."""
    spare: dict[str, int] = {}
    for key, process in context.rules.processes.items():
        if process.capacity not in spare:
            spare[process.capacity] = capacity(context.effects, process.capacity).value
        full = spare[process.capacity]
        wanted = min(full, context.nation.economy.limits.get(key, full))
        if not wanted:
            continue
        plan.recipes[key] = recipe(process, context.effects)
        bounds = {
            good: possible(
                rate, context.ledger.available(good) + (plan.works[good].planned if good in plan.seams else 0)
            )
            for good, rate in plan.recipes[key].items()
            if good != ENERGY
        }
        planned = min([wanted, *bounds.values()])
        spare[process.capacity] -= planned
        short = [good for good, most in bounds.items() if most == planned < wanted]
        yield Work(key, process.name, process.sector, process.draft, full, planned, short_of=short)


def _power(context: EconomyContext, plan: Workplan) -> Work:
    rules = context.rules
    demand = sum(used(inputs.get(ENERGY, 0), plan.works[key].planned) for key, inputs in plan.recipes.items())
    for flow, plant in plants(rules).items():
        points = min(plan.works[flow].planned, context.nation.economy.mobilised.get(flow, 0))
        demand += ceil_div(points * plant.energy, 100)
    stats = {source.capacity for source in rules.power.sources.values()}
    full = sum(capacity(context.effects, stat).value for stat in stats)
    planned = min(full, max(0, demand - rules.power.by_hand))
    return Work(ENERGY, rules.goods[ENERGY].name, POWER, rules.power.draft, full, planned)


def _staffing(context: EconomyContext, catalogue: Catalogue, plan: Workplan, work: Work) -> Staffing:
    rules, structures = context.rules, list(context.nation.economy.structures.values())
    if work.key in plan.seams:
        # A mine with nothing to draw lends its Productivity to no other.
        drawing = (each for each in structures if each.hex in plan.seams[work.key])
        shares = shares_of({EconomyStat.EXTRACTION}, drawing, catalogue, work.key)
        return Staffing.of(work.draft, sum(plan.seams[work.key].values()), shares)
    stats = {rules.processes[work.key].capacity if work.key in plan.recipes else work.key}
    if work.key == ENERGY:
        stats = {source.capacity for source in rules.power.sources.values()}
    return Staffing.of(work.draft, work.capacity, shares_of(stats, structures, catalogue))


def _assign_workers(context: EconomyContext, catalogue: Catalogue, plan: Workplan, crews: int) -> None:
    hands = workforce(context.nation, context.rules, context.effects, crews)
    staffing = {key: _staffing(context, catalogue, plan, work) for key, work in plan.works.items()}
    claims = {key: staffing[key].workers_for(work.planned) for key, work in plan.works.items()}
    assigned = share_out(context, hands.value, claims, {key: work.sector for key, work in plan.works.items()})
    for key, work in plan.works.items():
        work.staffed = (
            work.planned if assigned[key] >= claims[key] else staffing[key].points_from(assigned[key])
        )
        if work.staffed < work.planned:
            work.short_of = [WORKERS]
        hands = hands.plus(work.name, -staffing[key].workers_for(work.staffed))
    context.figures["spare_workers"] = hands
