"""The settings that stay in force: mobilisation, the commitment, limits on output, and civilian goods."""

from math import ceil

from newdawn.autoplay.advisers.situation import orderable
from newdawn.autoplay.civil.options import Output
from newdawn.autoplay.civil.supply import Supply
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.goods import INDUSTRY, RESEARCH
from newdawn.economy.rules.consumption import Allocate
from newdawn.economy.rules.mobilisation import Mobilise
from newdawn.economy.rules.power import Burn
from newdawn.economy.rules.production import Produce
from newdawn.economy.rules.rationing import Prioritise, rank_of
from newdawn.economy.rules.schema import FACTORIES, LABS
from newdawn.economy.rules.treasury import Cash

# A limit is left as it is while it is no more than this many times what is wanted.
_SLACK = 1.25
_AFTER_THE_PEOPLE, _LAST_RANK = 2, 9


def research_to_mobilise(survey: Survey, new_projects: int) -> tuple[int, int]:
    """Returns the Research to mobilise and the commitment to technology, given what building leaves."""
    now, treasury, technology = survey.now, survey.treasury, survey.technology
    research, team = now.nation.research, now.rules.projects.team
    projects = len(research.projects) + new_projects
    industry = industry_to_mobilise(survey)
    funds = (treasury.funds - (industry - treasury.upkeep) * survey.prices.industry) * now.skill.effort / 100
    funds = max(funds, treasury.set_aside)
    affordable = min(
        treasury.research,
        funds / treasury.price_of_research,
        treasury.most_mobilised - industry,
    )
    # A commitment cannot be lowered until January, so it leaves room for the projects of the year to come.
    teams = max(projects, min(now.skill.projects + 1, technology.months_to_rolls - 1))
    spare = min(
        affordable * technology.multiplier - projects * team,
        treasury.research * technology.multiplier - teams * team,
    )
    points = ceil(max(0, min(technology.wanted, spare)))
    commitment = max(research.commitment_floor, points)
    return min(
        treasury.research, treasury.research_for(projects, commitment if projects else points)
    ), commitment


def industry_to_mobilise(survey: Survey) -> int:
    treasury = survey.treasury
    most = treasury.upkeep + treasury.industry_for(treasury.investment_funds)
    return min(most, treasury.upkeep + treasury.queued + survey.now.budget.industry_due)


def mobilise(survey: Survey, research: int) -> None:
    now, industry = survey.now, industry_to_mobilise(survey)
    both = now.capacity(INDUSTRY) + now.capacity(RESEARCH)
    reason = "Mobilise just the Industry that upkeep and building need. What stays idle earns Wealth."
    if not now.temperament.relents:
        industry, research = now.capacity(INDUSTRY), now.capacity(RESEARCH)
    elif (short := ceil(both * now.rules.support.under_mobilised_below / 100) - industry - research) > 0 and (
        short * survey.prices.industry < -now.rules.support.under_mobilised * survey.worth.support / 2
        or now.spare_wealth > short * survey.prices.industry * survey.country.horizon
    ):
        industry, reason = industry + short, "Mobilising less than this would cost Domestic Support."
    mobilised = now.nation.economy.mobilised
    if orderable(industry) != mobilised.get(INDUSTRY):
        now.order(Mobilise(flow="industry", points=orderable(industry)), reason)
    if orderable(research) != mobilised.get(RESEARCH):
        reason = "Mobilise as much Research as you can afford, for your projects and for technology."
        now.order(Mobilise(flow="research", points=orderable(research)), reason)


def limit_output(survey: Survey, supply: Supply) -> None:
    """Holds each mine and process to what is wanted of it, which frees workers and spares reserves."""
    now, country, rules = survey.now, survey.country, survey.now.rules
    limits = now.nation.economy.limits
    for key in (*rules.processes, *rules.mines):
        line = supply.lines.get(key)
        if line and not country.capacity(line.output):
            continue
        wanted, limit = line.wanted if line else 0, limits.get(key)
        if line and country.capacity(line.output) <= wanted * _SLACK:
            if limit is not None:
                now.order(Produce(product=key, limit=None), "Lift the limits on what you need all of.")
        elif limit is None or not wanted <= limit <= ceil(wanted * _SLACK):
            reason = "Limit output to what you need, which frees workers and spares your reserves."
            if limit is not None and limit < wanted:
                reason = "Raise the limits that are now below what you need."
            now.order(Produce(product=key, limit=orderable(ceil(wanted * (1 + _SLACK) / 2))), reason)
    for source in supply.sources:
        if source.burns in now.nation.economy.burn_limits and source.burns:
            now.order(Burn(good=source.burns, limit=None), "Your power stations have nothing better to burn.")


def rank_sectors(survey: Survey) -> None:
    now = survey.now
    first = survey.treasury.first_served
    if survey.treasury.blackout and (survey.treasury.queued or now.budget.industry_due):
        if rank_of(FACTORIES, now.nation.economy, now.rules) != _AFTER_THE_PEOPLE:
            reason = "Factories must have what little Energy there is, or you can never build for more."
            now.order(Prioritise(sector=FACTORIES, rank=_AFTER_THE_PEOPLE), reason)
        return
    with now.because("If workers run short, farms and mines should have them before factories and labs do."):
        for sector, flow in ((FACTORIES, INDUSTRY), (LABS, RESEARCH)):
            rank = _LAST_RANK - (flow == first)
            if rank_of(sector, now.nation.economy, now.rules) != rank:
                now.order(Prioritise(sector=sector, rank=rank))


def hand_out_goods(survey: Survey, supply: Supply) -> None:
    now, comforts = survey.now, survey.contentment.comforts
    allocations = now.nation.economy.allocations
    for good in sorted({*comforts, *allocations}):
        amount, name = comforts.get(good, 0), now.rules.goods[good].name
        made = survey.country.capacity(Output.mining(good))
        if now.budget.goods[good] + made - supply.use[good] < amount * (good not in allocations):
            amount = 0
        if amount != allocations.get(good, 0):
            reason = (
                f"Hand out {name} to civilians, which raises Domestic Support and Trade."
                if amount
                else f"You cannot spare {name} for civilians."
            )
            now.order(Allocate(amount=orderable(amount), good=good), reason)


def cash_treasure(survey: Survey) -> None:
    now = survey.now
    for key, good in now.rules.goods.items():
        spare = now.budget.goods[key] - now.budget.goods_wanted[key] - survey.contentment.comforts.get(key, 0)
        if good.cash and spare > 0:
            now.order(
                Cash(amount=orderable(spare), good=key),
                f"Cash your {good.name}, which is of more use as Wealth.",
            )
