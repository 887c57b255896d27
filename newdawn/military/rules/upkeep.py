"""What batches cost each month, and whether it reaches them."""

from collections.abc import Mapping
from dataclasses import dataclass

from newdawn.atlas.hexes import around
from newdawn.core.goods import FUEL, INDUSTRY, SUPPLIES, WEALTH, Bill, multiplied, summed
from newdawn.core.lookup import in_order
from newdawn.core.shares import pro_rata
from newdawn.core.totals import ceil_div
from newdawn.economy.rules.schema import FORCES
from newdawn.factions.rules.population import rations
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import UPKEEP_SCALE, Specs
from newdawn.research.rules.stats import DesignStat, PartStat


@dataclass(slots=True)
class Requisition:
    bill: Bill
    supplied: bool
    paid: int = 100
    """The percent that arrived of the good that was shortest."""

    @property
    def met(self) -> bool:
        return self.supplied and self.paid == 100


def in_supply(label: str, nation: MilitaryNation, rules: MilitaryRules) -> bool:
    """Returns whether a hex is near friendly land that is not cut off, or the end of an open sea lane."""
    friends, chart, forces = nation.friends, nation.chart, nation.forces
    shores = [lane.shore for lane in forces.lanes if lane.state == "open"]
    return any(
        near in shores or (near in chart and chart[near].owner in friends and near not in forces.cut_off)
        for near in around(label, rules.logistics.supply_range)
    )


def wartime_upkeep(specs: Specs, heads: int, rules: MilitaryRules) -> Bill:
    rates = rules.logistics.wartime
    return {
        good: ceil_div(due * heads * rates.get(good, 100), 100 * UPKEEP_SCALE)
        for good, due in specs.upkeep.items()
    }


def training_cost(wartime: Bill) -> Bill:
    return multiplied(wartime, 1, per=2)


def _bill(batch: Batch, specs: Specs, at_home: bool, rules: MilitaryRules) -> Bill:
    on_campaign = batch.moved or batch.fought or not (at_home or "naval" in specs.tags)
    heads = batch.heads
    bills = [
        wartime_upkeep(specs, heads, rules) if on_campaign else multiplied(specs.upkeep, heads, UPKEEP_SCALE),
        rations(heads * specs[DesignStat.CREW], rules),
    ]
    if batch.drill != "none":
        bills.append(training_cost(wartime_upkeep(specs, heads, rules)))
    if rounds := batch.rounds_fired * batch.units:
        shots = rounds * sum(weapon[PartStat.AMMUNITION] for weapon in specs.weapons)
        bills.append({SUPPLIES: ceil_div(shots, rules.logistics.shots_per_supply)})
    return summed(bills)


def requisitions(context: MilitaryContext, catalogue: Catalogue) -> dict[str, Requisition]:
    """Returns each batch's bill for the month. Out of supply a batch is still paid, but no goods reach it."""
    nation, rules = context.nation, context.rules
    home = set(nation.territory)
    places = {batch.hex for batch in nation.forces.batches.values()}
    sources = home.difference(nation.forces.cut_off)
    supplied = {label for label in places if label in sources or in_supply(label, nation, rules)}
    wanted = {}
    for batch in in_order(nation.forces.batches):
        bill = _bill(batch, catalogue[batch.design], batch.hex in home, rules)
        if batch.hex not in supplied:
            bill = {good: due for good, due in bill.items() if good in (WEALTH, INDUSTRY)}
            context.warn(
                "unsupplied",
                f"{batch.id} at {context.hex_name(batch.hex)} is out of supply.",
                hex=batch.hex,
                batches=[batch.id],
            )
        wanted[batch.id] = Requisition(bill, batch.hex in supplied)
    return wanted


def distribute(context: MilitaryContext, wanted: Mapping[str, Requisition], paid: Bill) -> None:
    """Shares out what the forces were given, and refuels and rearms those that got enough."""
    short: dict[str, set[str]] = {FUEL: set(), SUPPLIES: set()}
    for good, due in context.dues[FORCES].items():
        if paid[good] < due:
            claims = {key: each.bill[good] for key, each in wanted.items() if good in each.bill}
            shares = pro_rata(paid[good], claims)
            short[good] = {key for key, claim in claims.items() if shares[key] < claim}
            for key in short[good]:
                wanted[key].paid = min(wanted[key].paid, shares[key] * 100 // claims[key])
    batches = context.nation.forces.batches
    for key, requisition in wanted.items():
        if requisition.supplied and key not in short[FUEL]:
            batches[key].hexes_run = 0
        if requisition.supplied and key not in short[SUPPLIES]:
            batches[key].rounds_fired = 0
