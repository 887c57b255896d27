"""The end of a faction."""

from msgspec.structs import replace

from newdawn.core.calendar import Step
from newdawn.core.totals import NOTHING
from newdawn.engine.month.faction_month import FactionMonth
from newdawn.engine.world import World
from newdawn.factions.rules.actions import forget_old_rulings
from newdawn.factions.rules.population import change_citizens
from newdawn.military.rules.batches import remove_batch
from newdawn.military.rules.headcount import count_units
from newdawn.military.rules.scavenging import will_return

_FIGURES = ("citizens", "income", "spare_workers", "support", "trade")


def break_up(world: World, faction_months: dict[str, FactionMonth]) -> None:
    """Dissolves factions with too few people, and rebels and minors in anarchy.

    Their land becomes unowned.
    """
    for key, faction_month in faction_months.items():
        nation, rival = faction_month.nation, world.factions[key]
        dwindled = nation.citizens < faction_month.context.rules.civil_war.fewest_citizens
        if rival.fallen or rival.role == "scavengers":
            continue
        if dwindled or (rival.role != "major" and nation.support == 0):
            for label in nation.territory:
                world.hexes[label].owner = None
            nation.territory, nation.economy.structures, nation.economy.queue = [], {}, []
            for batch in list(nation.forces.batches.values()):
                count_units(faction_month.context, "scattered", -batch.heads)
                remove_batch(faction_month.context, batch)
            faction_month.context.warn(
                "broke_up", "Too few people still follow the government, and it is gone."
            )


def mark_fallen(world: World, faction_months: dict[str, FactionMonth]) -> None:
    """Marks as fallen each faction that has neither land nor forces, but for scavengers who will return."""
    for key, faction_month in faction_months.items():
        nation = faction_month.nation
        if nation.territory or nation.forces.batches or world.factions[key].fallen:
            continue
        if will_return(faction_month.military):
            continue
        world.factions[key] = replace(world.factions[key], fallen=True)
        change_citizens(faction_month.context, "Scattered", -nation.citizens)
        nation.relations, nation.offers, nation.deals = {}, [], {}
        nation.conditions, nation.incidents = {}, []
        faction_month.context.tell_gm("fallen", "the faction has fallen.")
        for other in faction_months.values():
            other.nation.relations.pop(key, None)
            other.nation.offers = [offer for offer in other.nation.offers if key not in (offer.by, offer.to)]
            other.nation.deals = {at: deal for at, deal in other.nation.deals.items() if deal.partner != key}
            other.context.tell("fallen", f"The nation of {nation.name} has fallen.")


def run_fallen_month(faction_month: FactionMonth) -> None:
    """Plays a fallen faction's month, in which every order is refused but an action."""
    for step in (each for each in Step if each is not Step.FOUNDING):
        faction_month.runner.carry_out(step)
    forget_old_rulings(faction_month.context)
    faction_month.context.figures.update(dict.fromkeys(_FIGURES, NOTHING))
