"""The parts of a summary about a nation's economy, research and leaders."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from newdawn.core.goods import INDUSTRY, RESEARCH
from newdawn.core.lookup import in_order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.hosting.player.summary.markup import amounts, at_most, name, prose

MOST_METACAPS = 10
MOST_APPLICANTS = 3


def position(briefing: Briefing, rules: Ruleset) -> Iterator[str]:
    nation, outlook, economy = briefing.nation, briefing.outlook, briefing.nation.economy
    yield prose(briefing.verdict.why if briefing.verdict else briefing.goal)
    yield (
        f"Score {outlook.score.value}, Domestic Support {nation.support}, citizens {nation.citizens}, "
        f"housing {outlook.housing.value}, credit limit {outlook.credit_limit.value}."
    )
    flows = (
        f"{key} {economy.mobilised.get(key, 0)} of {briefing.capacity(key)}" for key in (INDUSTRY, RESEARCH)
    )
    yield f"Mobilised: {', '.join(flows)}."
    ledger = briefing.report.ledger if briefing.report else []
    changes = {each.good: each.closing - each.opening for each in ledger}
    stocks = (
        f"{key} {economy.stocks.get(key, 0)}" + (f" ({changes[key]:+})" if changes.get(key) else "")
        for key in rules.goods
        if economy.stocks.get(key) or changes.get(key)
    )
    yield f"Stocks, with last month's change: {', '.join(stocks)}."
    for label, setting in (("Production limits", economy.limits), ("Allocated", economy.allocations)):
        if setting:
            yield f"{label}: {amounts(setting)}."
    yield from (prose(f"{each.name}: {each.value}.") for each in briefing.custom_figures)


def designs(briefing: Briefing, rules: Ruleset) -> Iterator[str]:
    """Yields the designs that can be built, and the retired ones that a batch is made of."""
    nation = briefing.nation
    standing = Counter(each.design for each in nation.economy.structures.values())
    serving = {each.design for each in nation.forces.batches.values()}
    by_host = defaultdict(list)
    for each in in_order(nation.research.designs):
        if each.id in serving or not each.retired:
            price = "retired" if each.retired else briefing.designs[each.id].price.get(INDUSTRY, 0)
            built = f" ({standing[each.id]} built)" if each.id in standing else ""
            by_host[rules.templates[each.template].host].append(f"{each.id} {name(each.name)} {price}{built}")
    yield from (f"{host.title()}s: {', '.join(listed)}" for host, listed in by_host.items())


def building(briefing: Briefing) -> Iterator[str]:
    economy = briefing.nation.economy
    for job in economy.queue:
        repeats = ", repeating" if job.repeat else ""
        yield f"{job.id}: {job.waiting + len(job.begun)} of {job.design} at {job.hex}{repeats}"
    for each in in_order(economy.special_projects):
        yield f"Project {name(each.name)}: {each.status}, each month {amounts(each.cost)}"


def research(briefing: Briefing) -> Iterator[str]:
    known = briefing.nation.research
    focus = f", with the focus on {known.focus}" if known.focus else ""
    points = known.commitment, briefing.capacity(RESEARCH) * briefing.outlook.research_multiplier
    yield "Committed to technology: {} of {} points{}.".format(*points, focus)
    if known.levels:
        usual = Counter(known.levels.values()).most_common(1)[0][0]
        others = amounts({key: level for key, level in known.levels.items() if level != usual})
        yield (
            f"Technology levels: {others}, all others {usual}."
            if others
            else f"Technology levels: all {usual}."
        )
    for each in known.projects:
        sheet = briefing.projects[each.id]
        yield f"Project {name(each.name)}: {sheet.percent}% done, months left {sheet.months_left}."
    parts = [
        f"{each.id} {name(each.name)}" + (" (flawed)" if each.flaws else "")
        for each in reversed(in_order(known.metacaps))
        if each.researched
    ]
    yield f"Meta-Caps, the newest first: {', '.join(at_most(MOST_METACAPS, parts, 'tables/metacaps/'))}"


def leaders(briefing: Briefing) -> Iterator[str]:
    applicants = []
    for each in in_order(briefing.nation.court.people):
        if each.hired:
            condition = "captive" if each.captor else briefing.leaders[each.id].condition
            yield f"{each.id} {name(each.name)}: {each.post or 'no post'}, {condition}"
        else:
            applicants.append(f"{each.id} for {each.calling} at {each.salary} a month")
    if applicants:
        yield f"Applicants: {', '.join(at_most(MOST_APPLICANTS, applicants[::-1], 'briefing/'))}"
