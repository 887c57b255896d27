"""Researching civil Meta-Caps: better parts, new ones, and fixes for flaws.

A project is judged by what it would save in structures and in workers, less what its flaws are likely to
cost until it is proven and can be fixed safely.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.civil.naming import unused_name
from newdawn.autoplay.civil.needs import Need
from newdawn.autoplay.civil.options import Output, civil_caps, drafts
from newdawn.autoplay.civil.renewal import points_in_use
from newdawn.autoplay.civil.survey import Survey
from newdawn.core.checks import THROWS, passes
from newdawn.core.goods import INDUSTRY, RESEARCH
from newdawn.core.totals import ceil_div
from newdawn.economy.rules.staffing import productivity
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.research.rules.blueprint import Fitting
from newdawn.research.rules.flaws import design_target
from newdawn.research.rules.metacaps import (
    Caps,
    beyond_technology,
    growth_rolls,
    months_to_prove,
    refinement,
    type_tags,
    work,
)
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
_MONTHS_BETWEEN_REVIEWS = 3
# What a flaw costs beyond its lost output, in accidents and in the fix, as a share of a month's income.
_ACCIDENT = 0.15
# A flaw costs this many times the Productivity that it takes, since its accidents also wreck structures.
_WRECKED = 1.5
# The share that it counts of what later steps would save.
_LATER = 0.6
# It expects a better part to have taken a new one's place within this many months.
_MONTHS_AHEAD = 32
_MONTHS_TO_SHOW, _MONTHS_TO_FIX = 5, 3
# The share of the price of rebuilding that it counts, since new structures also score and give room to grow.
_SOONER = 0.6
# It expects to grow into this share of the labs that it could staff.
_LABS_AHEAD = 0.6
# A part that needs more workers goes only into new structures, which make about this share of the output.
_NEW_BUILDING = 0.3


class Idea(NamedTuple):
    saving: float
    need: Need
    cap: str
    type: str
    caps: Caps
    base: MetaCap | None
    project: Project


def invent(survey: Survey, needs: list[Need]) -> None:
    """Starts the projects that would save the most, as far as it has teams."""
    now = survey.now
    research, caps = now.nation.research, civil_caps(now.rules)
    civil = {cap for each in caps.values() for cap in each}
    under_way = [
        research.metacaps[each.id].caps.keys() & civil
        for each in research.projects
        if each.id in research.metacaps
    ]
    teams = min(now.budget.teams, now.skill.projects - sum(map(bool, under_way)))
    if teams <= 0 or now.frozen or not now.temperament.research or not now.attends():
        return
    busy = {cap for each in under_way for cap in each}
    # What it has enough of may still be made with fewer workers.
    met = drafts(now.rules).keys() - {need.output for need in needs}
    needs = [*needs, *(Need(output, 0, 0, "") for output in sorted(met) if points_in_use(survey, output))]
    due = (need for need in needs if busy.isdisjoint(caps.get(need.output, ())) and _is_due(survey, need))
    ideas = [idea for need in due for idea in _ideas(survey, need)]
    for idea in sorted(ideas, key=lambda idea: -idea.saving):
        if teams and idea.cap not in busy and _start(survey, idea):
            busy.update(caps[idea.need.output])
            now.budget.take_team()
            teams -= 1


def _is_due(survey: Survey, need: Need) -> bool:
    """Returns whether to think about a need this month. One that it has a part for can wait its turn."""
    now, parts = survey.now, survey.country.parts_giving(need.output)
    report = now.briefing.report
    proven = any(part.service == months_to_prove(part.caps, now.rules) and part.base for part in parts)
    flawed = report and report.discoveries and any(part.flaws for part in parts)
    lacking = need.amount > 0 and not parts
    return bool(lacking or proven or flawed or now.month % _MONTHS_BETWEEN_REVIEWS == 1)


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
    if idea.project.growth_rolls or idea.project.doublings:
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
        if kind and not beyond_technology(kind, {cap: 1}, levels, rules) and not _awaits_proof(survey, base):
            yield from _ideas_from(survey, need, cap, kind, base)


def _awaits_proof(survey: Survey, base: MetaCap | None) -> bool:
    """Returns whether a part was a leap and is not yet proven. Even a fix would repeat the leap's rolls."""
    now = survey.now
    if base is None or now.temperament.risks == "all" or not refinement(base.caps, now.rules):
        return False
    ancestor = proven_ancestor(base, now.nation.research, now.rules)
    return bool(growth_rolls(base.caps, ancestor.caps if ancestor else {}, now.rules))


def _ideas_from(survey: Survey, need: Need, cap: str, kind: str, base: MetaCap | None) -> Iterator[Idea]:
    now, country, rules = survey.now, survey.country, survey.now.rules
    ancestor = proven_ancestor(base, now.nation.research, rules)
    earlier, proven = (each.caps if each else {} for each in (base, ancestor))
    today = [each.specs for each in country.options(need.output)]
    before: dict[int, float] = {}
    for level in _levels(now, cap, earlier.get(cap, 0), proven.get(cap, 0)):
        for caps in _cheapened(survey, kind, cap, level):
            specs = country.draft(Fitting(kind, tuple(sorted(caps.items())), (), in_turret=False))
            if specs is None or (base and caps == earlier and not base.flaws):
                continue
            for project in _paces(now, caps, earlier, proven, len(base.flaws) if base else 0):
                months = months_left(project, rules)
                amount = _still_wanted(survey, need, months)
                if months not in before:
                    going_without = need.worth * amount * max(0, country.horizon - months)
                    before[months] = min(
                        [going_without, *(_price_of(survey, need.output, each, amount) for each in today)]
                    )
                after, flaws = _price_of(survey, need.output, specs, amount), _expected_flaws(survey, project)
                accidents = flaws * (
                    after * _harm(DesignStat.OUTPUT, rules) + survey.worth.income * _ACCIDENT
                )
                useful = min(country.horizon, _MONTHS_AHEAD) - months
                labour = _labour_saved(survey, need.output, specs, caps, useful, flaws)
                if level > earlier.get(cap, 0) and caps.keys() == {cap}:
                    labour += _later_safe_steps(survey, need.output, kind, cap, caps, months) * _LATER
                saving, effort = before[months] - after + labour - accidents, _effort(survey, project)
                if saving > effort * _LEAST_RETURN:
                    yield Idea(saving - effort, need, cap, kind, caps, base, project)


def _nerve(now: Situation) -> int:
    """Returns the most flaw rolls that it dares in one project, if it weighs its risks at all."""
    return 0 if now.temperament.risks == "none" else min(now.temperament.leap, now.skill.most_leap)


def _levels(now: Situation, cap: str, known: int, proven: int) -> list[int]:
    """Returns the levels worth considering: the one that it has, the highest that is safe, and leaps."""
    rules, nerve = now.rules, _nerve(now)
    safe = _safe_level(cap, proven, rules)
    # Beyond the last level of Refinement, a part is only larger.
    refined = rules.designs.refined_above + rules.designs.most_refinement
    top = min(rules.caps[cap].max_level, max(known, refined or safe + nerve))
    if now.temperament.risks == "all":
        return [top]
    levels = {known, *(safe + rolls for rolls in (0, nerve // 2, nerve - 1, nerve) if rolls >= 0)}
    return sorted({min(level, top) for level in levels if 0 < level <= safe + nerve})


@lru_cache(maxsize=1024)
def _safe_level(cap: str, proven: int, rules: Ruleset) -> int:
    levels = range(1, rules.caps[cap].max_level + 1)
    return max((each for each in levels if not growth_rolls({cap: each}, {cap: proven}, rules)), default=0)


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
        # A drawback would take away much of what Refinement gives.
        if refinement({cap: level}, rules) and "staffed" in rules.caps[cap].tags:
            return
    for key in _drawbacks(kind, rules):
        if rules.caps[key].role == "large" if now.temperament.bulk else now.skill.takes_drawbacks:
            yield {cap: level, key: min(ceil_div(level, 2), rules.caps[key].max_level)}


def _paces(now: Situation, caps: Caps, earlier: Caps, proven: Caps, fixes: int) -> Iterator[Project]:
    """Yields the project at each pace that saves time, and whose risk it has the nerve for."""
    rules, habits = now.rules, now.temperament
    fastest = metacap_project(caps, earlier, proven, fixes, rules.projects.max_doublings, rules)
    most = useful_doublings(fastest, rules)
    least = min(most, {"none": 0, "weighed": habits.rush, "all": most}[habits.risks])
    for doublings in range(least, most + 1):
        project = replace(fastest, doublings=doublings)
        if doublings == least or project.growth_rolls + haste_rolls(project, rules) <= _nerve(now):
            yield project


def _still_wanted(survey: Survey, need: Need, months: int) -> float:
    """Returns how much of a need will be left to build for after these months."""
    unmet = max(0, 1 - months / _MONTHS_TO_CATCH_UP) if survey.country.options(need.output) else 1
    return max(0, need.amount) * unmet + max(0, need.later) * max(0, 1 - months / survey.country.horizon)


def _price_of(survey: Survey, output: Output, specs: Specs, amount: float) -> float:
    """Returns the price of owning enough of a structure to give this amount."""
    gives = survey.country.gives(specs, output)
    if gives <= 0:
        return float("inf")
    return survey.prices.of_owning(specs) * max(1, amount / gives) if amount else 0


def _effort(survey: Survey, project: Project) -> float:
    return (
        project.work * survey.now.rules.projects.team * survey.prices.research / survey.technology.multiplier
    )


def _expected_flaws(survey: Survey, project: Project) -> float:
    rules = survey.now.rules
    if survey.now.temperament.risks == "all":
        return 0
    rolls = project.growth_rolls + haste_rolls(project, rules)
    return rolls * (1 - passes(design_target(rules, survey.country.effects).value) / THROWS)


def _labour_saved(
    survey: Survey, output: Output, specs: Specs, caps: Caps, months: int, flaws: float
) -> float:
    """Returns what it would gain in these months by replacing what is in use.

    A flaw does its harm from the month in which it shows until the part is proven and fixed.
    """
    country, prices, rules = survey.country, survey.prices, survey.now.rules
    if not (in_use := points_in_use(survey, output)) or country.gives(specs, output) <= 0:
        return 0
    if output.stat == INDUSTRY:
        in_use = max(in_use, int(survey.treasury.factories_wanted))
    elif output.stat == RESEARCH and survey.technology.wanted:
        in_use = max(in_use, int(survey.treasury.most_labs * _LABS_AHEAD))
    present = max((each.specs for each in country.options(output)), key=productivity, default=specs)
    old, sound = productivity(present), productivity(specs)
    months -= specs.template.months
    # If the part will still be the best when the score is counted, its output scores too.
    scored = prices.months_of_score * (months > 0 and country.horizon - months <= _MONTHS_AHEAD // 2)
    fixed = months_to_prove(caps, rules) + _MONTHS_TO_FIX
    marred = max(0, (fixed if fixed < months else months + scored) - _MONTHS_TO_SHOW)
    counted = max(0, months + scored)
    loss = min(1, flaws * _harm(DesignStat.PRODUCTIVITY, rules) * _WRECKED)
    new = sound * (1 - loss * marred / max(1, counted))
    # It has a use for any amount of Industry and Research. Of anything else, it only saves workers.
    gain = (new - old) / (old if output.stat in (INDUSTRY, RESEARCH) else max(new, old))
    rebuilding = prices.of(specs.price) * max(1, in_use / country.gives(specs, output))
    saved = in_use * prices.of_labour(output, present) * gain * counted
    return saved - rebuilding * _SOONER if saved > 0 else saved * _NEW_BUILDING


def _later_safe_steps(survey: Survey, output: Output, kind: str, cap: str, caps: Caps, wait: int) -> float:
    """Returns what the best of the safe steps would save that this part opens up once it is proven."""
    country, rules = survey.country, survey.now.rules
    months, best = country.horizon - wait, 0.0
    while (level := _safe_level(cap, caps[cap], rules)) > caps[cap]:
        after = {cap: level}
        months -= months_to_prove(caps, rules) + work(after, caps, 0, rules)
        if months <= 0 or not (specs := country.draft(Fitting(kind, ((cap, level),), (), in_turret=False))):
            break
        caps, best = (
            after,
            max(best, _labour_saved(survey, output, specs, after, min(months, _MONTHS_AHEAD), 0)),
        )
    return best


@lru_cache(maxsize=32)
def _harm(stat: DesignStat, rules: Ruleset) -> float:
    """Returns the share of a stat that a civil flaw takes from a structure, on average."""
    flaws = [each for each in rules.flaws.values() if each.accident]
    lost = sum(-each.amount for flaw in flaws for each in flaw.modifiers if each.stat == stat)
    return lost / 100 / max(1, len(flaws))
