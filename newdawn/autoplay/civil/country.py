"""What a nation has at home, read once from its briefing."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.civil.options import (
    ECONOMIC_STATS,
    Option,
    Output,
    draft,
    drafts,
    fitting_of,
    is_civil,
    outputs_by_cap,
    outputs_of,
    substitutes,
)
from newdawn.core.calendar import MONTHS
from newdawn.core.lookup import in_order
from newdawn.core.modifiers import Modifier
from newdawn.economy.rules.schema import EconomyStat
from newdawn.economy.rules.staffing import Staffing, shares_of
from newdawn.economy.rules.state import Job
from newdawn.engine.effects import national_effects
from newdawn.factions.rules.population import RATE
from newdawn.factions.rules.schema import FactionStat
from newdawn.research.rules.blueprint import Fitting
from newdawn.research.rules.designs import in_use
from newdawn.research.rules.metacaps import beyond_technology, missing_technology
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import MetaCap
from newdawn.research.rules.stats import ResearchStat

YEAR = len(MONTHS)

# It looks no further ahead than this, in months, however long the game is.
_FURTHEST = 60
# A mine counts for no more than its reserve can keep up for this many months.
_MONTHS_OF_RESERVE = 4
# Savings of this many times its credit limit are a hoard.
_HOARD = 0.8
# It keeps the materials for this many of its dearest structure.
_STRUCTURES_IN_STOCK = 7


class Country:
    def __init__(self, now: Situation) -> None:
        self.now, self.rules, self.nation = now, now.rules, now.nation
        self.effects = national_effects(now.nation, now.rules, now.catalogue)
        victory = now.briefing.victory
        dated = victory.kind == "score" and now.month <= victory.last_month and now.skill.plays_to_the_end
        self.months_left = victory.last_month - now.month + 1 if dated else None
        """The months, with this one, before the score is counted. None if it has no such date in mind."""
        self.horizon = min(self.months_left or _FURTHEST, _FURTHEST)
        """The months over which it weighs what a thing costs against what it gives."""
        self._totals: dict[str, int] = {}
        self._staffing: dict[Output, Staffing] = {}
        self._options: dict[Output, list[Option]] = {}

    @cached_property
    def wants_treasure(self) -> bool:
        """Whether to mine for cash. With a hoard that it cannot spend yet, it wants the workers more."""
        hoard = self.now.spare_wealth > self.now.briefing.outlook.credit_limit.value * _HOARD
        return not hoard or self.horizon <= YEAR

    @cached_property
    def jobs(self) -> list[Job]:
        """The jobs in the queue, but for those that are stuck for want of materials."""
        now = self.now
        return [
            job
            for job in self.nation.economy.queue
            if job.begun or all(now.held(good) >= due for good, due in now.materials(job.design).items())
        ]

    @cached_property
    def on_order(self) -> Counter[Output]:
        coming = Counter[Output]()
        for job in self.jobs:
            for each in self.now.catalogue[job.design].provides:
                coming[Output.of(each)] += self.amount(each.stat, each.amount, each.op) * job.count
        return coming

    def amount(self, stat: str, amount: int, op: str) -> int:
        """Returns what a modifier adds to a stat as things stand."""
        return amount if op == "add" else self.base(stat) * amount // 100

    def base(self, stat: str) -> int:
        """Returns the figure of which a percentage on this stat would be taken."""
        people, treasury, citizens = self.rules.people, self.rules.treasury, self.nation.citizens
        match stat:
            case FactionStat.BIRTHS:
                return citizens * people.births // RATE
            case FactionStat.DISEASE:
                return people.disease
            case FactionStat.WORKFORCE:
                return citizens * people.workforce // 100
            case FactionStat.HOUSING:
                return citizens
            case EconomyStat.TRADE:
                return citizens // treasury.citizens_per_trade * (100 + self._trade_bonus) // 100
            case EconomyStat.CREDIT:
                return citizens // treasury.citizens_per_credit
            case EconomyStat.INDUSTRY_PRICE:
                return treasury.industry_price * 100
            case ResearchStat.RESEARCH_PRICE:
                return self.rules.projects.price
        return self.has(stat)

    @cached_property
    def _trade_bonus(self) -> int:
        """The percent that treaties and civilian goods add. At founding it counts the treaties to come."""
        treaties = sum(each.trade for each in self.nation.relations.values())
        if self.nation.creation_points is not None:
            rivals = sum(each.role == "major" for each in self.now.factions.values()) - 1
            treaties = max(0, min(rivals, self.now.temperament.treaties))
        return treaties * self.rules.treasury.trade_per_treaty + self.nation.economy.prosperity

    def has(self, stat: str) -> int:
        if stat not in self._totals:
            self._totals[stat] = max(0, self.effects.total(stat).value)
        return self._totals[stat]

    def capacity(self, output: Output) -> float:
        """Returns how much of an output it can count on, with what is on order."""
        if output.resource:
            return sum(
                min(rig, self.seam(label, output.resource))
                for label, rig in self.rigs(output.resource).items()
            )
        return self.has(output.stat) + self.on_order[output]

    def staffing(self, output: Output) -> Staffing:
        """Returns how many workers an output takes, in the structures that are standing."""
        if output not in self._staffing:
            standing = self.nation.economy.structures.values()
            shares = shares_of({output.stat}, standing, self.now.catalogue, output.resource)
            points = int(self.capacity(output)) if output.resource else self.has(output.stat)
            self._staffing[output] = Staffing.of(drafts(self.rules).get(output, 0), points, shares)
        return self._staffing[output]

    def gives(self, specs: Specs, output: Output) -> int:
        """Returns what one such structure would add to an output."""
        return sum(self.amount(each.stat, each.amount, each.op) for each in outputs_of(specs).get(output, ()))

    def rigs(self, resource: str) -> Counter[str]:
        """Returns, by hex, how much of a resource its mines could draw in a month, with those on order."""
        return self._rigs.setdefault(resource, Counter())

    @cached_property
    def _rigs(self) -> dict[str, Counter[str]]:
        rigs: dict[str, Counter[str]] = {}
        sites = [(each.design, each.hex, 1) for each in self.nation.economy.structures.values()]
        for design, label, count in (*sites, *((job.design, job.hex, job.count) for job in self.jobs)):
            specs = self.now.catalogue[design]
            for each in specs.provides if EconomyStat.EXTRACTION in specs.gives else ():
                if resource := Output.of(each).resource:
                    rigs.setdefault(resource, Counter())[label] += each.amount * count
        for resource, by_hex in rigs.items():
            skill = self._extraction_percent(resource)
            rigs[resource] = Counter({label: rig * skill // 100 for label, rig in by_hex.items()})
        return rigs

    def _extraction_percent(self, resource: str) -> int:
        with_more, without = (
            self.effects.total(EconomyStat.EXTRACTION, ("", more), tags={resource}).value for more in (100, 0)
        )
        return max(0, with_more - without)

    def seam(self, label: str, resource: str) -> float:
        """Returns how much of a resource a hex can go on giving each month."""
        reserve = self.nation.chart[label].reserves.get(resource)
        if reserve is None:
            return 0
        return reserve.size / YEAR if self.recharges(resource) else reserve.left / _MONTHS_OF_RESERVE

    def recharges(self, resource: str) -> bool:
        return resource in self.rules.deposits and self.rules.deposits[resource].recharges

    @cached_property
    def reserves(self) -> dict[str, dict[str, int]]:
        """By resource and then by hex, what is in its own ground. What recharges is counted as full.

        A reserve with no mine, and no plot left for one, is left out.
        """
        found: dict[str, dict[str, int]] = {}
        built = Counter(each.hex for each in self.nation.economy.structures.values())
        for label in self.nation.territory:
            for resource, reserve in self.nation.chart[label].reserves.items():
                left = reserve.size if self.recharges(resource) else reserve.left
                workable = built[label] < self.rules.structures.plots or label in self.rigs(resource)
                if left and workable and resource in self.rules.mines:
                    found.setdefault(resource, {})[label] = left
        return found

    def in_ground(self, resource: str) -> int:
        return sum(self.reserves.get(resource, {}).values())

    @cached_property
    def designs(self) -> list[Option]:
        """The civil designs that it can build."""
        catalogue = self.now.catalogue
        return [
            Option(catalogue[each.id], each.id)
            for each in in_use(self.nation.research)
            if is_civil(catalogue[each.id])
        ]

    @cached_property
    def materials_wanted(self) -> dict[str, int]:
        """The stocks that its civil designs call for."""
        wanted = dict[str, int]()
        for option in self.designs:
            for good, due in option.specs.price.items():
                wanted[good] = max(wanted.get(good, 0), due * _STRUCTURES_IN_STOCK)
        return wanted

    def can_build(self, output: Output) -> bool:
        """Returns whether it has a Meta-Cap that gives an output."""
        return output in self._parts

    def options(self, output: Output) -> list[Option]:
        """Returns the structures that give an output: first its designs, then those that it could draw."""
        if output not in self._options:
            known = [each for each in self.designs if output in outputs_of(each.specs)]
            drawn = {each.blueprint for each in known}
            self._options[output] = [
                *known,
                *(each for each in self._drafts(output) if each.blueprint not in drawn),
            ]
        return self._options[output]

    def _drafts(self, output: Output) -> Iterator[Option]:
        for part in () if self.now.frozen else self.parts_giving(output):
            for materials in ((), *((key,) for key in self.substitutes)):
                if specs := self.draft(fitting_of(part), materials):
                    yield Option(specs, part=part)

    def draft(self, fitting: Fitting, materials: tuple[str, ...] = ()) -> Specs | None:
        """Returns the figures of a part in the cheapest structure that can hold it."""
        return draft(fitting, self._templates, materials, self._technology, self.rules)

    def parts_giving(self, output: Output) -> list[MetaCap]:
        """Returns the researched Meta-Caps that give an output and that it has the technology to make."""
        return self._parts.get(output, [])

    @cached_property
    def _parts(self) -> dict[Output, list[MetaCap]]:
        rules, research, parts = self.rules, self.nation.research, dict[Output, list[MetaCap]]()
        for part in in_order(research.metacaps):
            usable = part.researched and rules.metacap_types[part.type].kind == "systems"
            if usable and not (
                part.origin and beyond_technology(part.type, part.caps, research.levels, rules)
            ):
                for output in dict.fromkeys(
                    each for cap in part.caps for each in outputs_by_cap(rules).get(cap, ())
                ):
                    parts.setdefault(output, []).append(part)
        return parts

    @cached_property
    def substitutes(self) -> list[str]:
        rules, levels = self.rules, self.nation.research.levels
        return [
            key
            for key in substitutes(rules)
            if not any(missing_technology(rules.materials[key], levels, rules))
        ]

    @cached_property
    def _templates(self) -> tuple[str, ...]:
        templates = self.rules.templates
        known = (key for key in self.nation.research.templates if templates[key].host == "structure")
        return tuple(sorted(known, key=lambda key: (templates[key].cost, templates[key].slots)))

    @cached_property
    def _technology(self) -> tuple[Modifier, ...]:
        return tuple(each for each in self.now.catalogue.national_modifiers if each.stat in ECONOMIC_STATS)

    def refits_of(self, old: Specs, options: list[Option]) -> Iterator[Option]:
        """Yields these options as they would be in an old structure's template, which a refit must keep."""
        template = old.inputs[0].template
        known = {each.blueprint for each in options if each.design}
        for option in options:
            plan = option.blueprint
            if plan.template == template:
                yield option
            elif len(plan.fittings) == 1 and not (
                self.now.frozen or plan._replace(template=template) in known
            ):
                research = self.nation.research
                part = option.part or research.metacaps[research.designs[option.design or ""].metacaps[0]]
                specs = draft(plan.fittings[0], (template,), plan.materials, self._technology, self.rules)
                if specs and template in research.templates:
                    yield Option(specs, part=part)
