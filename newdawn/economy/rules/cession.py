"""A hex changing hands, with its structures and the people housed there."""

from newdawn.atlas.hexes import distance
from newdawn.atlas.sight import sight
from newdawn.core.lookup import in_order
from newdawn.core.modifiers import Effects
from newdawn.core.shares import pro_rata
from newdawn.economy.rules.schema import EconomyRules
from newdawn.economy.rules.state import EconomyContext, EconomyNation, Structure
from newdawn.economy.rules.structures import provisions
from newdawn.factions.rules.population import change_citizens
from newdawn.factions.rules.schema import FactionStat
from newdawn.research.rules.captures import copy_design
from newdawn.research.rules.catalogue import Catalogue


def residents(nation: EconomyNation, civilians: int, rules: EconomyRules) -> dict[str, int]:
    """The civilians in each hex. They live where the housing is, even if it is damaged."""
    catalogue = Catalogue(nation.research, rules)
    sites: dict[str, list[Structure]] = {}
    for each in nation.economy.structures.values():
        sites.setdefault(each.hex, []).append(Structure(each.id, each.design, each.hex))
    room = dict.fromkeys(nation.territory, rules.people.housed_per_hex)
    for label, there in sites.items():
        room[label] += Effects(provisions(there, nation, catalogue)).total(FactionStat.HOUSING).value
    return pro_rata(civilians, {label: max(1, places) * civilians for label, places in room.items()})


def claim(context: EconomyContext, label: str) -> None:
    context.hexes[label].owner = context.nation.id
    # It may never have been seen, and this month's orders can already build on it.
    context.nation.chart[label] = sight(context.hexes[label], context.nation.id, context.month)
    context.nation.territory = sorted([*context.nation.territory, label])
    if context.nation.capital not in context.nation.territory:
        context.nation.capital = label


def cede(loser: EconomyContext, taker: EconomyContext, label: str, people: int) -> None:
    old, new = loser.nation, taker.nation
    old.territory = [each for each in old.territory if each != label]
    claim(taker, label)
    change_citizens(taker, "Land gained", -change_citizens(loser, "Land lost", -people))
    for structure in in_order(
        {key: each for key, each in old.economy.structures.items() if each.hex == label}
    ):
        del old.economy.structures[structure.id]
        design = copy_design(old, structure.design, new, taker.secrets)
        taken = Structure(new.next_id("S"), design.id, label, structure.damage)
        new.economy.structures[taken.id] = taken
    for job in (job for job in old.economy.queue if job.hex == label):
        what = f"{job.count} × {old.research.designs[job.design].name}"
        loser.warn(
            "job_lost", f"Work on {what} was cancelled, because you lost {loser.hex_name(label)}.", hex=label
        )
    old.economy.queue = [job for job in old.economy.queue if job.hex != label]
    if old.capital == label and old.territory:
        old.capital = min(old.territory, key=lambda each: distance(each, label))
        loser.warn(
            "capital_moved", f"The government has moved to {loser.hex_name(old.capital)}.", hex=old.capital
        )
