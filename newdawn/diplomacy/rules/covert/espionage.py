"""What a spy can find out. Hidden flaws and orders are beyond any spy."""

from collections import Counter

from newdawn.diplomacy.rules.state import DiplomacyContext, Dossier
from newdawn.military.rules.state import MilitaryContext
from newdawn.research.rules.projects import months_left

# A dossier's topics are stored as its keys, so these, which computer players read, must not be reworded.
UNITS = "Units"
TECHNOLOGY = "Technology"
STRUCTURES = "Structures"
PEOPLE = "People"
CITIZENS = "Citizens"
SUPPORT = "Domestic Support"
STOCKS = "Stocks"


def _topics(context: MilitaryContext) -> dict[str, dict[str, int]]:
    nation, rules, research = context.nation, context.rules, context.nation.research
    units: Counter[str] = Counter()
    for batch in nation.forces.batches.values():
        units[research.designs[batch.design].name] += batch.units
    structures = Counter(research.designs[each.design].name for each in nation.economy.structures.values())
    projects = {each.name: months_left(each, rules) for each in research.projects}
    special = nation.economy.special_projects.values()
    projects |= {f"{each.name} (special project)": each.months_left for each in special if each.is_open}
    # The month's flows are still on the books, and are no part of what it holds.
    stocks = {good: context.ledger.held(good) for good in context.ledger.opening}
    return {
        PEOPLE: {CITIZENS: nation.citizens, SUPPORT: nation.support},
        STOCKS: {rules.goods[good].name: held for good, held in stocks.items() if held},
        TECHNOLOGY: {rules.technology[key].name: level for key, level in research.levels.items()},
        "Projects, in months to go": projects,
        UNITS: dict(units),
        STRUCTURES: dict(structures),
    }


def _inventions(context: MilitaryContext) -> dict[str, int]:
    """Returns the highest level of each private cap in the nation's Meta-Caps."""
    levels: dict[str, int] = {}
    for metacap in context.nation.research.metacaps.values():
        for cap, level in metacap.caps.items():
            if not context.rules.is_for(None, "caps", cap):
                levels[cap] = max(level, levels.get(cap, 0))
    return levels


def compile_dossier(
    spy: DiplomacyContext, victim: MilitaryContext, margin: int, source: str = "covert/spy"
) -> None:
    topics, rival = _topics(victim), victim.nation
    drawn = spy.secret_dice.shuffled(f"{source}/{rival.id}/topics", "What the spy finds", list(topics))
    found = sorted(drawn[: 1 + max(0, margin) // spy.rules.covert.margin_per_topic])
    findings = {topic: topics[topic] for topic in found}
    # They come with Technology. A topic of their own would change the draw, and so betray that there are any.
    inventions = _inventions(victim) if TECHNOLOGY in found else {}
    if inventions:
        findings["Inventions, by level"] = {
            spy.rules.caps[cap].name: each for cap, each in inventions.items()
        }
    earlier = spy.nation.dossiers[rival.id].caps if rival.id in spy.nation.dossiers else ()
    spy.nation.dossiers[rival.id] = Dossier(spy.month, findings, tuple(sorted({*earlier, *inventions})))
    spy.tell("spied", f"Your spy in {rival.name} has sent a report on: {'; '.join(findings)}.")
