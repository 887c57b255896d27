"""Researching civil Meta-Caps: better parts, new ones, and fixes for flaws.

A project is judged by what it would save on the structures that are still to be built, so a leap or a rush
is taken when the need is great enough to outweigh the risk of a flaw.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from newdawn.autoplay.civil.naming import unused_name
from newdawn.autoplay.civil.needs import Need
from newdawn.autoplay.civil.options import Output, civil_caps
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.totals import ceil_div
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules.blueprint import Fitting
from newdawn.research.rules.evaluation import flaw_chance
from newdawn.research.rules.metacaps import Caps, beyond_technology, growth_rolls, type_tags
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.research.rules.projects import (
    haste_rolls,
    metacap_project,
    months_left,
    proven_ancestor,
    useful_doublings,
)
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import MetaCap, Project
from newdawn.research.rules.stats import DesignStat

# What it lacks now, it expects to have built in some other way within this many months.
_MONTHS_TO_CATCH_UP = 6
# A project must save this many times what it costs.
_LEAST_RETURN = 2
_MONTHS_BETWEEN_REVIEWS = 4
# What a flaw costs beyond its lost output, in accidents and in the fix, as a share of a month's income.
_ACCIDENT = 0.15


class Idea(NamedTuple):
    saving: float
    need: Need
    cap: str
    type: str
    caps: Caps
    base: MetaCap | None
    project: Project


def invent(survey: Survey, needs: list[Need]) -> None:
    """Starts the projects that would save the most, fixes first, as far as it has teams."""
    now = survey.now
    research, caps = now.nation.research, civil_caps(now.rules)
    civil = {cap for each in caps.values() for cap in each}
    under_way = [
        research.metacaps[each.id].caps.keys() & civil
        for each in research.projects
        if each.id in research.metacaps
    ]
    teams = min(now.budget.teams, now.skill.projects - sum(map(bool, under_way)))
    if teams <= 0 or not now.temperament.research or not now.attends():
        return
    busy = {cap for each in under_way for cap in each}
    due = (need for need in needs if busy.isdisjoint(caps.get(need.output, ())) and _is_due(survey, need))
    ideas = [idea for need in due for idea in _ideas(survey, need)]
    for idea in sorted(ideas, key=lambda idea: (not (idea.base and idea.base.flaws), -idea.saving)):
        if teams and idea.cap not in busy and _start(survey, idea):
            busy.update(caps[idea.need.output])
            now.budget.take_team()
            teams -= 1


def _is_due(survey: Survey, need: Need) -> bool:
    """Returns whether to think about a need this month. One that is met for now can wait its turn."""
    flawed = any(part.flaws for part in survey.country.parts_giving(need.output))
    return need.amount > 0 or flawed or survey.now.month % _MONTHS_BETWEEN_REVIEWS == 1


def _start(survey: Survey, idea: Idea) -> bool:
    now, base = survey.now, idea.base
    name = f"{now.rules.caps[idea.cap].name} {idea.caps[idea.cap]}"
    order = ResearchMetaCap(
        name=unused_name(name, (each.name for each in now.nation.research.metacaps.values())),
        metacap_type=idea.type,
        caps=dict(idea.caps),
        base=base.id if base else None,
        fixes=tuple(dict.fromkeys(each.flaw for each in base.flaws)) if base else (),
        doublings=idea.project.doublings,
    )
    reason = (
        f"Research a new part for structures, {name}. It gives more for its price than any that you have."
    )
    if base and base.flaws:
        reason = f"Research a version of {base.name} that does not have its flaw."
    elif idea.project.growth_rolls or idea.project.doublings:
        reason += " The gain is worth the risk of a hidden flaw."
    return now.order(order, reason)


def _ideas(survey: Survey, need: Need) -> Iterator[Idea]:
    country, rules, levels = survey.country, survey.now.rules, survey.now.nation.research.levels
    parts = country.parts_giving(need.output)
    for cap in civil_caps(rules).get(need.output, ()):
        base = max(
            (each for each in parts if cap in each.caps),
            key=lambda each: (each.caps[cap], -len(each.flaws)),
            default=None,
        )
        kind = base.type if base else _type_for(cap, rules)
        if kind and not beyond_technology(kind, {cap: 1}, levels, rules):
            yield from _ideas_from(survey, need, cap, kind, base)


def _ideas_from(survey: Survey, need: Need, cap: str, kind: str, base: MetaCap | None) -> Iterator[Idea]:
    now, country, rules = survey.now, survey.country, survey.now.rules
    ancestor = proven_ancestor(base, now.nation.research, rules)
    earlier, proven = (each.caps if each else {} for each in (base, ancestor))
    nerve = min(now.temperament.leap, now.skill.most_leap)
    today = [each.specs for each in country.options(need.output)]
    before: dict[int, float] = {}
    for level in _levels(cap, earlier.get(cap, 0), proven.get(cap, 0), nerve, rules):
        for caps in _cheapened(survey, kind, cap, level):
            specs = country.draft(Fitting(kind, tuple(sorted(caps.items())), (), in_turret=False))
            if specs is None or (base and caps == earlier and not base.flaws):
                continue
            for project in _paces(survey, caps, earlier, proven, len(base.flaws) if base else 0):
                months = months_left(project, rules)
                amount = _still_wanted(survey, need, months)
                if months not in before:
                    going_without = need.worth * amount * max(0, country.horizon - months)
                    before[months] = min(
                        [going_without, *(_price_of(survey, need.output, each, amount) for each in today)]
                    )
                after = _price_of(survey, need.output, specs, amount)
                effort = _effort(survey, project)
                if before[months] - after > effort * _LEAST_RETURN:
                    saving = before[months] - after - effort - _risk(survey, project, after)
                    if saving > 0:
                        yield Idea(saving, need, cap, kind, caps, base, project)


@lru_cache(maxsize=1024)
def _levels(cap: str, known: int, proven: int, nerve: int, rules: Ruleset) -> tuple[int, ...]:
    """Returns the levels worth considering: the one that it has, the highest that is safe, and leaps."""
    rolls = {
        level: growth_rolls({cap: level}, {cap: proven}, rules)
        for level in range(1, rules.caps[cap].max_level + 1)
    }
    highest = (
        max((level for level in rolls if rolls[level] <= most), default=0) for most in (0, nerve // 2, nerve)
    )
    return tuple(
        sorted(level for level in {known, *highest} if level and rolls.get(level, nerve + 1) <= nerve)
    )


@lru_cache(maxsize=256)
def _type_for(cap: str, rules: Ruleset) -> str | None:
    systems = (key for key, each in rules.metacap_types.items() if each.kind == "systems")
    return next((key for key in systems if type_tags(key, rules).intersection(rules.caps[cap].fits)), None)


@lru_cache(maxsize=64)
def _drawbacks(kind: str, rules: Ruleset) -> tuple[str, ...]:
    tags = type_tags(kind, rules)
    return tuple(
        key
        for key, cap in rules.caps.items()
        if cap.role in ("large", "drawback") and tags.intersection(cap.fits)
    )


def _cheapened(survey: Survey, kind: str, cap: str, level: int) -> Iterator[Caps]:
    """Yields a part's caps with no drawback, and with as much of each drawback as is allowed."""
    now, rules = survey.now, survey.now.rules
    if not now.temperament.bulk:
        yield {cap: level}
    for key in _drawbacks(kind, rules):
        if rules.caps[key].role == "large" if now.temperament.bulk else now.skill.takes_drawbacks:
            yield {cap: level, key: min(ceil_div(level, 2), rules.caps[key].max_level)}


def _paces(survey: Survey, caps: Caps, earlier: Caps, proven: Caps, fixes: int) -> Iterator[Project]:
    """Yields the project at each pace that saves time, and whose risk it has the nerve for."""
    now, rules = survey.now, survey.now.rules
    fastest = metacap_project(caps, earlier, proven, fixes, rules.projects.max_doublings, rules)
    most = useful_doublings(fastest, rules)
    least = min(most, now.temperament.rush)
    for doublings in range(least, most + 1):
        project = replace(fastest, doublings=doublings)
        if doublings == least or project.growth_rolls + haste_rolls(project, rules) <= min(
            now.temperament.leap, now.skill.most_leap
        ):
            yield project


def _still_wanted(survey: Survey, need: Need, months: int) -> float:
    """Returns how much of a need will be left to build for after these months."""
    unmet = max(0, 1 - months / _MONTHS_TO_CATCH_UP) if survey.country.options(need.output) else 1
    return max(0, need.amount) * unmet + max(0, need.later) * max(0, 1 - months / survey.country.horizon)


def _price_of(survey: Survey, output: Output, specs: Specs, amount: float) -> float:
    """Returns the price of owning enough of a structure to give this amount."""
    gives = survey.country.gives(specs, output)
    return survey.prices.of_owning(specs) * max(1, amount / gives) if gives > 0 else float("inf")


def _effort(survey: Survey, project: Project) -> float:
    return (
        project.work * survey.now.rules.projects.team * survey.prices.research / survey.technology.multiplier
    )


def _risk(survey: Survey, project: Project, at_stake: float) -> float:
    """Returns what it expects to lose to flaws, when structures of this price depend on the part."""
    rules = survey.now.rules
    rolls = project.growth_rolls + haste_rolls(project, rules)
    if not rolls:
        return 0
    loss = at_stake * _lost_output(rules) + survey.worth.income * _ACCIDENT
    return flaw_chance(rolls, rules, survey.country.effects) / 100 * loss


@lru_cache(maxsize=16)
def _lost_output(rules: Ruleset) -> float:
    """Returns the share of its output that a civil flaw takes from a structure, on average."""
    flaws = [each for each in rules.flaws.values() if each.accident]
    lost = sum(-each.amount for flaw in flaws for each in flaw.modifiers if each.stat == DesignStat.OUTPUT)
    return lost / 100 / max(1, len(flaws))
