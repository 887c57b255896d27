"""The summary's sections, in order."""

from collections.abc import Iterator
from typing import get_args

from newdawn.core.syntax import usage
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.state import Treaty
from newdawn.hosting.player.summary import home, news, world
from newdawn.hosting.player.summary.markup import name, prose
from newdawn.military.rules.schema import Stance

_USUAL_ORDERS = (
    "mobilise commit produce allocate build move split stance army propose accept war metacap design"
)


def write_summary(briefing: Briefing, rules: Ruleset) -> str:
    """Writes a seat's position as the month starts, what needs attention, and last month."""
    sections = {
        "Position": home.position(briefing, rules),
        "Needs attention, if you give no orders": news.attention(briefing, rules),
        "Last month": news.last_month(briefing, rules),
        "Factions": world.factions(briefing, rules),
        "Land": world.land(briefing, rules),
        f"Your forces, with morale if it is under {world.HIGH_MORALE}": world.forces(briefing),
        "Sighted, nearest first": world.sightings(briefing, rules),
        "Designs, with the Industry that one takes": home.designs(briefing, rules),
        "Building": home.building(briefing),
        "Research": home.research(briefing),
        "Leaders": home.leaders(briefing),
        "Orders": _orders(briefing),
    }
    nation = briefing.nation
    blocks = [f"# {nation.id} {name(nation.name)}, {prose(briefing.date)} (month {briefing.month})"]
    for heading, lines in sections.items():
        if listed := "\n".join(f"- {line}" for line in lines):
            blocks += [f"## {heading}", listed]
    return "\n\n".join(blocks) + "\n"


def _orders(briefing: Briefing) -> Iterator[str]:
    yield "One order a line, with ids or quoted names. Settings stay in force. `options/` lists every order."
    nation = briefing.nation
    called_for = {
        "found": nation.creation_points is not None,
        "answer": nation.dilemmas,
        "cancel": nation.economy.queue,
        "hire": nation.court.applicants,
        "appoint": nation.court.leaders,
        "ransom": any(each.captor for each in nation.court.leaders),
    }
    verbs = [*_USUAL_ORDERS.split(), *(verb for verb, wanted in called_for.items() if wanted)]
    kinds = {kind.verb(): kind for kind in ORDER_TYPES}
    yield ", ".join(f"`{usage(kinds[verb])}`" for verb in verbs)
    yield (
        f"A STANCE is one of: {', '.join(get_args(Stance))}. "
        f"A TREATY is one of: {', '.join(get_args(Treaty))}. To accept a treaty, propose it too."
    )
