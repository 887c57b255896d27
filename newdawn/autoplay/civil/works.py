"""Building, refitting and pulling down civil structures."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from newdawn.autoplay.civil.naming import unused_name
from newdawn.autoplay.civil.needs import Need
from newdawn.autoplay.civil.options import Option, Output, civil_caps, drafts, is_civil, outputs_of
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.goods import INDUSTRY, RESEARCH, Bill
from newdawn.core.lookup import in_order
from newdawn.economy.rules.build_orders import Demolish
from newdawn.economy.rules.siting import mined_by
from newdawn.economy.rules.staffing import productivity
from newdawn.economy.rules.state import Structure
from newdawn.factions.rules.schema import FactionStat
from newdawn.military.rules.build_order import Build
from newdawn.military.rules.refits import Refit
from newdawn.research.rules.blueprint import Blueprint
from newdawn.research.rules.designs import DrawUp, Placement
from newdawn.research.rules.metacaps import growth_rolls, months_to_prove
from newdawn.research.rules.projects import is_proven
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import MetaCap

# It counts this share of what it will need later toward the size of what it builds now.
_BUILT_AHEAD = 0.3
# It borrows only for works that pay for themselves within this many months.
_QUICK_RETURN = 8
# Such works get this share of its Industry however much the army wants, since they pay for later arms.
_KEPT_FROM_ARMS = 0.6
_FIRST = (INDUSTRY, RESEARCH, FactionStat.POLICING)
_MOST_WORKS = 8
# Once a part is proven, it takes this many months to research the next, build it and gain from it.
_MONTHS_TO_GAIN = 12
_MOST_FOR_SCORE = 30


class Project(NamedTuple):
    """One structure to build at `site`, or to refit if there is one `standing` there."""

    option: Option
    site: str
    gain: float
    """What it adds to the output that is needed."""
    cost: float
    """Its price and its upkeep over the horizon, in Wealth."""
    bill: Bill
    standing: Structure | None = None


class Works:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._now, self._country = survey, survey.now, survey.country
        self._prices, self._budget = survey.prices, survey.now.budget
        self._drawn: dict[Blueprint, str] = {}
        self._refitted: set[str] = set()
        economy, designs = self._now.nation.economy, self._now.nation.research.designs
        built = [
            *(each.design for each in economy.structures.values()),
            *(job.design for job in economy.queue),
        ]
        self._in_service = Counter(part for key in built for part in designs[key].metacaps)

    def meet(self, needs: list[Need]) -> None:
        """Orders the structures that bring the best return, for as long as it can pay for them.

        What is vital comes first, then factories and labs, which make everything else, and the police
        who let it mobilise them.
        """
        treasury = self._survey.treasury
        most = treasury.industry_for(treasury.investment_funds)
        kept_until = self._budget.industry_due + (most * _KEPT_FROM_ARMS - treasury.queued_for_works)
        offers = {
            each: self._best_for(each)
            for each in needs
            if each.amount > 0 and (each.vital or self._now.attends())
        }
        for _ in range(_MOST_WORKS):
            returns = {need: self._return_on(need, offer) for need, offer in offers.items() if offer}
            ranked = sorted(
                returns, key=lambda need: (not need.vital, need.output.stat not in _FIRST, -returns[need])
            )
            need = next((each for each in ranked if self._can_pay(each, returns[each], kept_until)), None)
            if need is None:
                return
            del offers[need]
            # An earlier order may have taken the plot or the materials.
            if offer := self._best_for(need):
                self._order(offer, need.reason)
                if (rest := need._replace(amount=need.amount - offer.gain)).amount > 0:
                    offers[rest] = self._best_for(rest)

    def _can_pay(self, need: Need, return_: float, kept_until: float) -> bool:
        """Returns whether there is Industry for a need. Up to `kept_until`, some is kept from the army."""
        treasury, budget = self._survey.treasury, self._budget
        # More labs earn nothing with which to repay a loan, but better ones free workers.
        earns = need.output.stat != RESEARCH or need.productivity > 0
        if not (need.vital or (earns and return_ * _QUICK_RETURN > 1)):
            return budget.industry > 0
        on_credit = treasury.industry_for(treasury.investment_funds) - treasury.industry_for(treasury.funds)
        first = need.vital and not budget.industry_due
        return first or budget.industry + on_credit > 0 or budget.industry_due < kept_until

    def prove_parts(self) -> None:
        """Builds one structure with a part that nothing else calls for, since only service proves a part."""
        now, country, treasury = self._now, self._country, self._survey.treasury
        for output in drafts(now.rules) if treasury.industry_for(treasury.investment_funds) else ():
            if output.resource or not (parts := country.parts_giving(output)):
                continue
            part = max(parts, key=lambda each: now.briefing.metacaps[each.id].rating)
            if not self._in_service[part.id] and self._leads_on(part):
                options = (each for each in country.options(output) if part in self._parts_of(each))
                option = next((each for each in options if self._budget.has_goods(each.specs.price)), None)
                if option and (site := self._survey.sites.for_works()):
                    reason = f"{part.name} must be proven in service before a better part is safe to make."
                    self._order(Project(option, site, 0, 0, option.specs.price), reason)

    def _leads_on(self, part: MetaCap) -> bool:
        """Returns whether there is time to prove a step forward, and to gain from the step after it."""
        now = self._now
        if not part.base or part.origin or now.frozen or is_proven(part, now.rules):
            return False
        sheets, top = (
            now.briefing.metacaps,
            now.rules.designs.refined_above + now.rules.designs.most_refinement,
        )
        months = months_to_prove(part.caps, now.rules) - part.service + _MONTHS_TO_GAIN
        return sheets[part.base].rating < sheets[part.id].rating < top and self._country.horizon > months

    def _return_on(self, need: Need, project: Project) -> float:
        """Returns the share of a project's price that it would earn back each month."""
        return need.worth * min(need.amount, project.gain) / max(1, self._prices.of(project.bill))

    def _best_for(self, need: Need) -> Project | None:
        """Returns the cheapest way to meet a need, if it is worth more than it costs."""
        useful = need.amount + max(0, need.later) * _BUILT_AHEAD
        projects = (
            each for each in self._projects(need) if each.gain > 0 and self._budget.has_goods(each.bill)
        )
        best = min(projects, key=partial(self._cost_per_point, need.output, useful), default=None)
        if best is None or need.vital:
            return best
        months: float = self._country.horizon - best.option.specs.template.months
        if months > 0 and (need.productivity or need.output.stat == INDUSTRY):
            months += self._prices.months_of_score
        return (
            best
            if need.worth * min(need.amount, best.gain) * months > best.cost - self._score_of(best)
            else None
        )

    def _cost_per_point(self, output: Output, useful: float, project: Project) -> float:
        months = self._country.horizon + self._prices.months_of_score
        labour = self._prices.of_labour(output, project.option.specs) * months
        return project.cost / min(useful, project.gain) + labour

    def _score_of(self, project: Project) -> float:
        """Returns what a new structure is worth for its score alone, once it is time to build for that."""
        if project.standing or not self._survey.spends_savings():
            return 0
        return project.bill[INDUSTRY] * self._now.rules.score.structures / 100 * self._prices.point_of_score

    def _projects(self, need: Need) -> Iterator[Project]:
        country, sites, prices, output = self._country, self._survey.sites, self._prices, need.output
        options = [
            each
            for each in country.options(output)
            if productivity(each.specs) >= need.productivity and not self._is_on_trial(each)
        ]
        if site := sites.for_mine(output.resource) if output.resource else sites.for_works():
            for option in options:
                gain = min(country.gives(option.specs, output), self._most_from(site, output))
                yield Project(option, site, gain, prices.of_owning(option.specs), option.specs.price)
        if self._now.skill.refits:
            yield from self._refits(need, options)

    def _most_from(self, site: str, output: Output) -> float:
        return self._survey.sites.untapped(site, output.resource) if output.resource else float("inf")

    def _refits(self, need: Need, options: list[Option]) -> Iterator[Project]:
        """Yields refits of what gives this output already. They save a plot, and the old upkeep."""
        country, prices, catalogue, output = self._country, self._prices, self._now.catalogue, need.output
        standing = {
            (each.design, each.hex if output.resource else ""): each
            for each in self._now.nation.economy.structures.values()
            if output.stat in catalogue[each.design].gives and each.id not in self._refitted
        }
        for structure in standing.values():
            old = catalogue[structure.design]
            if not is_civil(old) or len(outputs_of(old)) > 1:
                continue
            for option in country.refits_of(old, options):
                new = option.specs
                had = country.gives(old, output)
                gain = min(country.gives(new, output) - had, self._most_from(structure.hex, output))
                if productivity(old) < need.productivity:
                    gain += had
                # A refit must be paid for at once, and costs at most a little more than the new design.
                if new.price[INDUSTRY] <= self._budget.industry:
                    cost = prices.of_owning(new) - prices.plot - prices.of_keeping(old)
                    yield Project(option, structure.hex, gain, max(1, cost), new.price, structure)

    def _parts_of(self, option: Option) -> list[MetaCap]:
        research = self._now.nation.research
        keys = research.designs[option.design].metacaps if option.design else []
        return [option.part] if option.part else [research.metacaps[key] for key in keys]

    def _is_on_trial(self, option: Option) -> bool:
        """Returns whether a structure has a part that may be flawed, and is being tried in one already."""
        research, rules = self._now.nation.research, self._now.rules
        for part in self._parts_of(option):
            untried = part.service < self._now.trial_months and not is_proven(part, rules)
            if untried and self._in_service[part.id]:
                base = research.metacaps[part.base].caps if part.base else {}
                if growth_rolls(part.caps, base, rules):
                    return True
        return False

    def _order(self, project: Project, reason: str) -> None:
        now, specs = self._now, project.option.specs
        with now.because(reason):
            design = self._design_for(project.option)
            if project.standing:
                now.add(Refit(target=project.standing.id, design=design))
                self._refitted.add(project.standing.id)
            else:
                now.add(Build(count=1, design=design, hex=project.site))
                self._survey.sites.take(project.site)
        self._budget.spend(project.bill, months=1 if project.standing else specs.template.months)
        for resource in mined_by(specs):
            self._country.rigs(resource)[project.site] += int(project.gain)
        if project.option.part:
            self._in_service[project.option.part.id] += 1

    def _design_for(self, option: Option) -> str:
        """Returns what to call an option's design in an order, and has it drawn up if it is new."""
        if option.design:
            return option.design
        assert option.part is not None
        plan, now = option.blueprint, self._now
        if plan not in self._drawn:
            taken = [*(each.name for each in now.nation.research.designs.values()), *self._drawn.values()]
            materials = (now.rules.materials[key].name for key in plan.materials)
            name = self._drawn[plan] = unused_name(" ".join([*materials, option.part.name]), taken)
            parts = (Placement(metacap=option.part.id),)
            now.add(DrawUp(name=name, template=plan.template, parts=parts, materials=plan.materials))
        return self._drawn[plan]

    def build_for_score(self, industry: float) -> None:
        """Turns this much Industry into the structures that add the most to the score for their plots."""
        country, budget, sites = self._country, self._budget, self._survey.sites
        options = [
            each
            for output in civil_caps(self._now.rules)
            if not output.resource
            for each in country.options(output)
            if each.specs.template.months <= country.horizon and self._gain_in_score(each.specs) > 0
        ]
        options.sort(key=lambda each: -self._gain_in_score(each.specs))
        last = budget.industry_due + industry
        with self._now.because("The score will soon be counted, and structures score more than Wealth does."):
            for _ in range(_MOST_FOR_SCORE):
                room = last - budget.industry_due
                affordable = (
                    each
                    for each in options
                    if budget.has_goods(each.specs.price) and self._can_finish(each.specs, room)
                )
                if not ((option := next(affordable, None)) and (site := sites.for_works())):
                    return
                self._order(Project(option, site, 0, 0, option.specs.price), "")

    def _can_finish(self, specs: Specs, industry: float) -> bool:
        """Returns whether to begin a structure with this much Industry left in the month."""
        months = specs.template.months
        return industry * months >= specs.price[INDUSTRY] or (industry > 0 and self._country.horizon > months)

    def _gain_in_score(self, specs: Specs) -> float:
        score = self._now.rules.score
        return specs.price[INDUSTRY] * score.structures - self._prices.of_owning(specs) * score.wealth

    def clear_spent_mines(self) -> None:
        """Pulls down a mine whose reserve is gone, unless its score outweighs its upkeep and its plot."""
        now, reserves = self._now, self._country.reserves
        for structure in in_order(now.nation.economy.structures):
            specs = now.catalogue[structure.design]
            mined = mined_by(specs)
            if len(mined) != len(specs.provides) or not is_civil(specs) or structure.id in self._refitted:
                continue
            spent = not any(structure.hex in reserves.get(resource, ()) for resource in mined)
            score = specs.price[INDUSTRY] * now.rules.score.structures / 100 * self._prices.point_of_score
            if spent and self._prices.of_keeping(specs) + self._prices.plot > score:
                now.order(
                    Demolish(structure=structure.id),
                    f"The mine at {now.hex_name(structure.hex)} has nothing left to draw.",
                )
                return
