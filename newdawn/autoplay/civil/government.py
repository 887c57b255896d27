"""A month of government at home: the budget first, and the rest once the army has had its share."""

from newdawn.autoplay.advisers.situation import orderable
from newdawn.autoplay.civil import standing_orders
from newdawn.autoplay.civil.invention import invent
from newdawn.autoplay.civil.needs import needs_of
from newdawn.autoplay.civil.prospecting import prospect
from newdawn.autoplay.civil.renewal import close_backward_lab, renewals
from newdawn.autoplay.civil.survey import Survey
from newdawn.autoplay.civil.works import Works
from newdawn.core.goods import multiplied
from newdawn.research.rules.technology import Commit

# The army's least share of the budget in a game that is won by conquest, and its greatest in any.
_SHARE_FOR_CONQUEST, _MOST_FOR_ARMS = 50, 90
_MOST_ARMS_TEAMS = 2
# After these months, in which land is there for the taking, the army waits while a good is running out.
_OPENING_MONTHS = 3
# Its first factories pay for every later army, so the army's share starts low and grows month by month.
_OPENING_SHARE, _SHARE_PER_MONTH = 25, 3


def draw_up_budget(survey: Survey) -> None:
    now, treasury, budget = survey.now, survey.treasury, survey.now.budget
    monthly = treasury.industry_for(treasury.funds - treasury.set_aside)
    by_conquest = now.briefing.victory.kind in ("land", "last_standing") and now.temperament.reach
    usual = min(now.temperament.arms_share, max(_OPENING_SHARE, now.month * _SHARE_PER_MONTH))
    share = max(usual, budget.danger, _SHARE_FOR_CONQUEST if by_conquest else 0)
    for_arms = treasury.industry_for(treasury.funds * min(share, _MOST_FOR_ARMS) / 100)
    unpaid = sum(
        now.price(job.design) * job.count - sum(item.industry for item in job.begun)
        for job in survey.country.jobs
        if now.catalogue[job.design].propulsion
    )
    budget.industry = monthly - treasury.queued
    left = treasury.industry_for(treasury.investment_funds) - treasury.queued_for_works
    budget.arms_industry = min(for_arms, 2 * for_arms - unpaid, monthly * _MOST_FOR_ARMS // 100, left)
    if treasury.supply.is_failing and now.month > _OPENING_MONTHS and not now.foes:
        budget.arms_industry = 0
    budget.teams = treasury.free_teams
    budget.arms_teams = min(budget.teams - (budget.teams > 1), _MOST_ARMS_TEAMS)
    for job in survey.country.jobs:
        budget.goods.subtract(multiplied(now.materials(job.design), job.waiting))


def govern(survey: Survey) -> None:
    now, treasury = survey.now, survey.treasury
    supply = survey.plan_supply()
    needs, works = needs_of(survey, supply), Works(survey)
    invent(survey, needs)
    works.prove_parts()
    works.meet([*needs, *renewals(survey)])
    works.clear_spent_mines()
    close_backward_lab(survey)
    research, commitment = standing_orders.research_to_mobilise(
        survey, treasury.free_teams - now.budget.teams
    )
    if survey.spends_savings():
        works.build_for_score(_industry_to_spare(survey, research))
    _commit(survey, commitment)
    standing_orders.mobilise(survey, research)
    standing_orders.rank_sectors(survey)
    standing_orders.limit_output(survey, supply)
    standing_orders.hand_out_goods(survey, supply)
    standing_orders.cash_treasure(survey)
    prospect(survey, supply)


def _industry_to_spare(survey: Survey, research: int) -> float:
    treasury = survey.treasury
    affordable = treasury.industry_for(treasury.funds - research * treasury.price_of_research)
    bearable = treasury.most_mobilised - research - treasury.upkeep
    return min(affordable, bearable) - treasury.queued - survey.now.budget.industry_due


def _commit(survey: Survey, points: int) -> None:
    now, focus = survey.now, survey.technology.focus(points)
    if (orderable(points), focus) != (now.nation.research.commitment, now.nation.research.focus):
        reason = "Put no Research into technology for now, since your Wealth has better uses."
        if focus and points:
            reason = f"Put Research into technology. {now.rules.technology[focus].name} repays it best."
        now.order(Commit(points=orderable(points), focus=focus), reason)
