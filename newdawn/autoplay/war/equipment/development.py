"""Research and design for the forces: what to improve, how far to leap, and when to rush."""

from collections.abc import Iterator, Mapping
from itertools import count

from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.equipment.design_search import DesignSearch, Found, Part
from newdawn.autoplay.war.roles import LINE, PIONEER, SCOUT, Role
from newdawn.core.orders import Named
from newdawn.core.schema import MAX_NAME
from newdawn.core.terms import MAX_LEVEL
from newdawn.core.wording import counted
from newdawn.research.rules.designs import DrawUp, Placement, Retire
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.research.rules.projects import is_proven, useful_doublings
from newdawn.research.rules.state import Design

# The gain in merit, in percent, that is worth a new design or a project.
_WORTH_DRAWING = 6
_WORTH_RESEARCH = 5
# Fewer units fill any role but the line, so a project must gain this many times as much.
_LESSER_ROLE = 3
# At this much danger it risks more rolls than its temperament would, and pays to rush.
_PRESSED = 60
_ROLLS_WHEN_PRESSED = 2
# A fix that risks this many rolls for each flaw that it removes would gain too little.
_ROLLS_PER_FLAW = 3
# What is finished later than this before the game ends would never fight.
_MONTHS_TO_FIELD = 8
# Until this month there is much to gain over the designs that a faction begins with.
_YOUTH = 18


def develop(war: War, roles: list[Role]) -> None:
    """Reviews the designs for these roles when their turn comes, or when a new part is ready."""
    now = war.now
    if war.months_left < _MONTHS_TO_FIELD or now.frozen:
        return
    finished = _finished_parts(war)
    for number, role in enumerate(roles):
        if start := war.appraiser.best(role) or _nearest_design(war, role):
            due = (now.month - 1 - number) % _period(war, role) == 0 or _has_unfixed_flaw(war, start)
            may_research = due and now.budget.arms_teams > 0
            if may_research or now.month == 1 or not finished.isdisjoint(role.stats | {role.domain}):
                _review(war, role, start, may_research)


def ask_for_technology(war: War) -> None:
    """Asks for the nearest technology that would give a new cap to the parts of its line troops."""
    now, design = war.now, war.appraiser.best(LINE)
    levels, tags = now.nation.research.levels, now.catalogue[design.id].tags if design else frozenset()
    lacks = [
        {key: level for key, level in cap.requires.items() if levels[key] < level}
        for cap in now.rules.caps.values()
        if tags.intersection(cap.fits) and any(each.stat in LINE.stats for each in cap.modifiers)
    ]
    if any(lacks) and not now.frozen:
        nearest = min(filter(None, lacks), key=lambda lack: sum(lack[key] - levels[key] for key in lack))
        now.budget.technology_wanted.update(nearest)


def _period(war: War, role: Role) -> int:
    """Returns the months between reviews. They are fewest for the line, and for an unfilled role."""
    months = war.now.skill.design_months
    urgent = war.appraiser.best(role) is None or (role is LINE and (war.foes or war.now.month < _YOUTH))
    return months * (1 if urgent else 2 if role is LINE else 4)


def _finished_parts(war: War) -> set[str]:
    """Returns the tags of the parts that were finished last month, and the stats that their caps change."""
    now = war.now
    report, metacaps, found = now.briefing.report, now.nation.research.metacaps, set[str]()
    for event in report.events if report else ():
        if event.kind == "researched" and (part := metacaps.get(event.subject or "")):
            found.update(now.rules.metacap_types[part.type].tags)
            found.update(each.stat for key in part.caps for each in now.rules.caps[key].modifiers)
    return found


def _has_unfixed_flaw(war: War, design: Design) -> bool:
    """Returns whether a part has a flaw that was found last month, or that can now be fixed with no risk."""
    now, report = war.now, war.now.briefing.report
    metacaps, news = now.nation.research.metacaps, bool(report and report.discoveries)
    parts = (metacaps[key] for key in design.metacaps)
    flawed = {each.id for each in parts if each.flaws and (news or is_proven(each, now.rules))}
    return bool(flawed and flawed - _fixed(war))


def _fixed(war: War) -> set[str | None]:
    """Returns the parts for which a fix has been researched, or is under way."""
    return {each.base for each in war.now.nation.research.metacaps.values() if each.fixes}


def _nearest_design(war: War, role: Role) -> Design | None:
    """Returns a design to start from, for a role that none fills."""
    if role is SCOUT:
        return war.appraiser.best(PIONEER)
    suited = [
        each
        for each in war.now.designs
        if role.domain in war.now.catalogue[each.id].tags and war.now.catalogue[each.id].weapons
    ]
    return max(suited, key=lambda each: war.now.price(each.id), default=None)


def _review(war: War, role: Role, start: Design, may_research: bool) -> None:
    now = war.now
    pressed = now.budget.danger >= _PRESSED
    weighed = now.temperament.leap + _ROLLS_WHEN_PRESSED * pressed
    nerve = {"none": 0, "weighed": weighed, "all": MAX_LEVEL}[now.temperament.risks]
    search = DesignSearch(war.appraiser, role, nerve)
    found = search.assemble([start, *_other_starts(war, role, start)])
    present = war.appraiser.merit(role, now.catalogue[start.id])
    teams = now.budget.arms_teams
    for part, merit in _projects(war, role, search, found) if may_research else ():
        worthwhile = merit * 100 > max(present, found.merit) * (
            100 + _WORTH_RESEARCH * (1 if role is LINE else _LESSER_ROLE)
        )
        mends = part.base not in _fixed(war) and search.rolls(part) < _ROLLS_PER_FLAW * len(
            _flaws_of(war, part)
        )
        if now.budget.arms_teams > 0 and (worthwhile or mends):
            _research(war, role, part, search.rolls(part), pressed)
    if role is not LINE and now.budget.arms_teams < teams:
        war.awaited.add(role)
    elif found.merit * 100 > present * (100 + _WORTH_DRAWING):
        _draw_up(war, role, found, start)


def _other_starts(war: War, role: Role, start: Design) -> list[Design]:
    """Returns the best line design of another size, from which the search may find a higher peak."""
    merits = {
        each: war.appraiser.merit(role, war.now.catalogue[each.id])
        for each in war.now.designs
        if role is LINE and each.template != start.template
    }
    return [each for each in sorted(merits, key=merits.__getitem__)[-1:] if merits[each]]


def _projects(war: War, role: Role, search: DesignSearch, found: Found) -> list[tuple[Part, int]]:
    """Returns the parts that could be researched, each with the merit that it would give, the best first."""
    research = war.now.nation.research
    busy = {research.metacaps[each.id].type for each in research.projects if each.id in research.metacaps}
    busy |= {order.metacap_type for order in war.now.orders if isinstance(order, ResearchMetaCap)}

    def options() -> Iterator[tuple[Part, int]]:
        if role.armed and (both := search.overhaul(found.layout)):
            new = [part for part in both.layout.parts.values() if part.id is None]
            if busy.isdisjoint(part.type for part in new):
                yield from ((part, both.merit) for part in new)
        for kind, part in found.layout.parts.items():
            if part.type not in busy or kind == "systems":
                better = search.improve(found.layout, kind)
                yield better.layout.parts[kind], better.merit
        if role.armed and (novel := search.with_new_propulsion(found.layout)):
            yield novel.layout.parts["propulsion"], novel.merit

    under_way = {each.base for each in research.metacaps.values() if not each.researched and each.base}
    best: dict[str, tuple[Part, int]] = {}
    for part, merit in sorted(options(), key=lambda each: -each[1]):
        if part.base not in under_way:
            best.setdefault(part.type, (part, merit))
    return list(best.values())


def _flaws_of(war: War, part: Part) -> tuple[str, ...]:
    """Returns the known flaws of the part that this one would replace."""
    return tuple(each.flaw for each in war.now.nation.research.metacaps[part.base].flaws) if part.base else ()


def _research(war: War, role: Role, part: Part, rolls: int, pressed: bool) -> None:
    now, fixes = war.now, _flaws_of(war, part)
    research, habits = now.nation.research, now.temperament
    weighed = max(habits.rush, habits.war_rush * (pressed and now.spare_wealth > 0))
    order = ResearchMetaCap(
        name=_fresh_name(war, now.rules.metacap_types[part.type].name, research.metacaps),
        metacap_type=part.type,
        caps=dict(part.caps),
        base=part.base,
        fixes=fixes,
        doublings={"none": 0, "weighed": weighed, "all": now.rules.projects.max_doublings}[habits.risks],
    )
    order = order.model_copy(
        update={"doublings": useful_doublings(order.project(research, now.rules), now.rules)}
    )
    aim = "be rid of a known flaw" if fixes else f"get more for the price of the units that {role.purpose}"
    risk = f". It risks {counted(rolls, 'roll')} for hidden flaws" if rolls else ""
    if now.order(order, f"Research a new part, {order.name}, to {aim}{risk}."):
        now.budget.take_team()


def _draw_up(war: War, role: Role, found: Found, old: Design) -> None:
    now, layout = war.now, found.layout
    name = _fresh_name(war, role.title, now.nation.research.designs)
    parts = tuple(Placement(metacap=part.id) for part in layout.fitted() if part.id)
    with now.because(f"Design a new unit, {name}, to {role.purpose}. It is the best that your parts allow."):
        if not now.order(order := DrawUp(name=name, template=layout.template, parts=parts)):
            return
        _adopt(war, role, order)
        # The one before last goes. The last stays, in case the goods for the new one run out.
        marks = [
            each for each in now.designs if each.name.rpartition(" ")[0] == role.title and each is not old
        ]
        for design in marks:
            now.order(Retire(design=design.id))


def _adopt(war: War, role: Role, order: DrawUp) -> None:
    """Lets a design be built in the month in which it is drawn up. Until then, its name serves as its id."""
    research = war.now.nation.research
    research.designs[order.name] = design = order.drawn(order.name, research)
    war.appraiser.prefer(role, design)


def _fresh_name(war: War, stem: str, others: Mapping[str, Named]) -> str:
    taken = {each.name.casefold() for each in others.values()}
    taken |= {each.name.casefold() for each in war.now.orders if isinstance(each, ResearchMetaCap | DrawUp)}
    names = (f"{stem[: MAX_NAME - len(' 9999')]} {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)
