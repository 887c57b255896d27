"""The service record of a design or a Meta-Cap: its trials, its odds of a hidden flaw, and its fix.

It is made from a briefing and the rules that the faction knows.
"""

from typing import Literal

from msgspec import Struct

from newdawn.core.goods import Bill, summed
from newdawn.core.lookup import in_order
from newdawn.core.orders import Problem
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.effects import national_effects
from newdawn.engine.schema import Ruleset
from newdawn.military.rules.fix_plans import flawed_parts, forces_of, parts_of, plan_fix, refit_bills
from newdawn.research.rules import projects
from newdawn.research.rules.evaluation import flaw_chance
from newdawn.research.rules.flaw_odds import FlawOdds, is_foreign, supposed_risk
from newdawn.research.rules.history import Discovery, Source, Trial, TrialKind
from newdawn.research.rules.metacaps import months_to_prove
from newdawn.research.rules.state import Design, Fix, MetaCap, Project
from newdawn.research.rules.trials import tried_in

MOST_TRIALS = 50


class PartRecord(Struct, frozen=True):
    """One Meta-Cap. `source`, `rolls` and `flaw_chance` are null if its past was not recorded."""

    id: str
    source: Source | None
    rolls: int | None
    """The rolls for flaws that it risked, with those of its ancestors."""
    flaw_chance: int | None
    estimated: bool
    """It or an ancestor came from a rival, so the rolls are a guess."""
    service: int
    months_to_prove: int
    in_service: bool


class TrialRecord(Struct, frozen=True):
    """A trial, with the percent chance of a hidden flaw as its first month began and as its last ended."""

    trial: Trial
    designs: list[str]
    """Those of its designs that tell something of this one."""
    before: int | None
    after: int | None
    found: list[str]


class FixEstimate(Struct, frozen=True):
    """What a `fix` order would take with no rush, or what is left of one, given a team for each project."""

    projects: list[str]
    research: int
    months: int
    """Until the refits are done, if all can be paid for in one month."""
    flaw_rolls: int
    flaw_chance: int
    designs: list[str]
    refits: dict[str, Bill]
    """The price for each batch and structure."""
    price: Bill
    problems: list[Problem]


class ServiceRecord(Struct, frozen=True):
    id: str
    name: str
    kind: Literal["design", "metacap"]
    flaw_chance: int | None
    """The percent chance of a flaw that has not been found, or null if the past was not recorded."""
    untried_chance: int | None
    """The same before its first trial."""
    after_next: dict[TrialKind, int]
    """For each trial that it can have, what the chance would be if one more found nothing."""
    parts: list[PartRecord]
    trials: list[TrialRecord]
    """The latest 50, newest first. Those of its parts in other designs, and of their kin, are included."""
    discoveries: list[Discovery]
    fix: FixEstimate | None
    """It is null if there is no known flaw."""
    under_way: Fix | None
    """The fix that it is part of."""


def percent(chance: float | None) -> int | None:
    """Rounds a chance, but never to 100, and to 0 only if it is impossible."""
    return None if chance is None else min(99, max(1, round(100 * chance))) if chance else 0


class ServiceRecords:
    def __init__(self, briefing: Briefing, rules: Ruleset) -> None:
        self._briefing, self._rules, self._research = briefing, rules, briefing.nation.research
        self._odds = FlawOdds(self._research, briefing.nation.id, rules, rules.experience.field_test)

    def subject(self, key: str) -> Design | MetaCap | None:
        return self._research.designs.get(key) or self._research.metacaps.get(key)

    def chance(self, subject: Design | MetaCap, another: Trial | None = None) -> int | None:
        return percent(self._odds.chance(parts_of(subject), self._briefing.month, another=another))

    def change(self, subject: Design | MetaCap, first: int, last: int) -> tuple[int | None, int | None]:
        """Returns the chance before the trials of one month, and after those of another."""
        parts = parts_of(subject)
        return percent(self._odds.chance(parts, first, played=False)), percent(self._odds.chance(parts, last))

    def lowered_last_month(self) -> list[tuple[Design, int, int]]:
        """Returns each design whose chance fell in last month's trials, with the chance before and after."""
        last = self._briefing.month - 1
        tried = {key for trial in self._research.trials if trial.until == last for key in trial.designs}
        changes = [
            (each, *self.change(each, last, last))
            for each in in_order(self._research.designs)
            if each.id in tried
        ]
        return [
            (each, before, after)
            for each, before, after in changes
            if before and after is not None and after < before
        ]

    def record(self, subject: Design | MetaCap) -> ServiceRecord:
        research, parts = self._research, parts_of(subject)
        defects = {(each.flaw, each.origin) for key in parts for each in research.metacaps[key].flaws}
        discoveries = [each for each in research.discoveries if (each.flaw, each.origin) in defects]
        kin = self._kin(parts)
        # A trial still shows what it found after that has been fixed.
        ever_found = [each for each in research.discoveries if each in discoveries or each.metacap in kin]
        trials = [each for each in research.trials if tried_in(each, research) & kin]
        trials = sorted(trials, key=lambda trial: (trial.until, trial.month))[::-1]
        telling = {key for key, each in research.designs.items() if kin.intersection(each.flaw_bearers)}
        first = min((trial.month for trial in trials), default=self._briefing.month)
        under_way = next(
            (each for each in research.fixes.values() if subject.id in (each.id, *each.designs, *each.parts)),
            None,
        )
        return ServiceRecord(
            subject.id,
            subject.name,
            "design" if isinstance(subject, Design) else "metacap",
            self.chance(subject),
            self.change(subject, first, first)[0],
            self._after_next(subject),
            [self._part(research.metacaps[key]) for key in parts],
            [
                TrialRecord(
                    each,
                    [key for key in each.designs if key in telling],
                    *self.change(subject, each.month, each.until),
                    _found(each, ever_found),
                )
                for each in trials[:MOST_TRIALS]
            ],
            discoveries,
            self._rest_of(under_way) if under_way else self._estimate(subject),
            under_way,
        )

    def _designs(self, subject: Design | MetaCap) -> list[Design]:
        if isinstance(subject, Design):
            return [subject]
        return [each for each in in_order(self._research.designs) if subject.id in each.flaw_bearers]

    def _kin(self, parts: list[str]) -> set[str]:
        """Returns the parts, and any Meta-Cap that shares a risk with one."""
        risky = {each.id for key in parts for each in self._odds.line_of(key) if self._rolls(each)}
        kin = {
            key for key in self._research.metacaps if any(one.id in risky for one in self._odds.line_of(key))
        }
        return {*parts, *kin}

    def _rolls(self, metacap: MetaCap) -> int:
        supposed = supposed_risk(metacap, self._research, self._rules).rolls if is_foreign(metacap) else 0
        return supposed + sum(each.rolls for each in (metacap.provenance.risks if metacap.provenance else ()))

    def _part(self, metacap: MetaCap) -> PartRecord:
        line, chance = self._odds.line_of(metacap.id), self.chance(metacap)
        return PartRecord(
            metacap.id,
            metacap.provenance.source if metacap.provenance else None,
            None if chance is None else sum(map(self._rolls, line)),
            chance,
            any(map(is_foreign, line)),
            metacap.service,
            max(0, months_to_prove(metacap.caps, self._rules) - metacap.service),
            bool(forces_of({each.id for each in self._designs(metacap)}, self._briefing.nation)),
        )

    def _after_next(self, subject: Design | MetaCap) -> dict[TrialKind, int]:
        designs, month = self._designs(subject), self._briefing.month
        hosts = {self._rules.templates[each.template].host for each in designs} or {"unit", "structure"}
        possible: dict[TrialKind, bool] = {
            "exercise": "unit" in hosts,
            "running": "structure" in hosts,
            "battle": "unit" in hosts or any(self._briefing.designs[each.id].weapons for each in designs),
        }
        tried, part = ((subject.id,), None) if isinstance(subject, Design) else ((), subject.id)
        return {
            kind: chance
            for kind in possible
            if possible[kind]
            and (chance := self.chance(subject, Trial(kind, tried, month, month, metacap=part))) is not None
        }

    def _estimate(self, subject: Design | MetaCap) -> FixEstimate | None:
        if not flawed_parts(subject, self._research):
            return None
        plan = plan_fix(subject, 0, self._briefing, self._rules)
        new = [order.project(self._research, self._rules) for order in plan.projects.values()]
        shared = [each for each in self._research.projects if each.id in plan.reused.values()]
        problems = [Problem(0, *each) for each in plan.objections]
        return self._figures([*new, *shared], [*plan.projects, *plan.reused], plan.designs, problems)

    def _rest_of(self, fix: Fix) -> FixEstimate:
        running = [each for each in self._research.projects if each.id in fix.parts.values()]
        return self._figures(running, list(fix.parts), list(fix.designs), [])

    def _figures(
        self, work: list[Project], parts: list[str], designs: list[str], problems: list[Problem]
    ) -> FixEstimate:
        nation, rules = self._briefing.nation, self._rules
        rolls = sum(each.growth_rolls + projects.haste_rolls(each, rules) for each in work)
        refits = dict(refit_bills(parts, designs, nation, rules))
        months = [projects.months_left(each, rules) for each in work]
        return FixEstimate(
            [each.name for each in work],
            sum(months) * rules.projects.team,
            max(months, default=0) + 1,
            rolls,
            flaw_chance(rolls, rules, national_effects(nation, rules)),
            designs,
            refits,
            summed(refits.values()),
            problems,
        )


def _found(trial: Trial, discoveries: list[Discovery]) -> list[str]:
    """Returns the flaws that a trial showed."""
    found_by = "accident" if trial.kind == "running" else trial.kind
    return [
        each.flaw
        for each in discoveries
        if each.found_by == found_by
        and trial.month <= each.month <= trial.until
        and trial.hex in (None, each.hex)
        and set(each.designs) <= set(trial.designs)
    ]
