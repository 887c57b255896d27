"""Raising batches, and what they cost to keep."""

from collections.abc import Mapping

from newdawn.core.goods import Bill, multiplied, percent_paid
from newdawn.core.shares import pro_rata
from newdawn.factions.rules.population import rations
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryNation
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import UPKEEP_SCALE, Specs
from newdawn.research.rules.stats import DesignStat


def muster(nation: MilitaryNation, design: str, label: str, units: int, rules: MilitaryRules) -> Batch:
    batch = Batch(nation.next_id("B"), design, label, units, rules.morale.start)
    nation.forces.batches[batch.id] = batch
    return batch


def crews(nation: MilitaryNation, catalogue: Catalogue) -> int:
    return sum(
        batch.units * catalogue[batch.design][DesignStat.CREW] for batch in nation.forces.batches.values()
    )


def upkeep(batch: Batch, specs: Specs, rules: MilitaryRules) -> Bill:
    return {
        **multiplied(specs.upkeep, batch.units, per=UPKEEP_SCALE),
        **rations(batch.units * specs[DesignStat.CREW], rules),
    }


def shares_paid(bills: Mapping[str, Bill], paid: Bill) -> dict[str, int]:
    """The percent of its upkeep that each batch got."""
    got: dict[str, dict[str, int]] = {key: {} for key in bills}
    for good, amount in paid.items():
        for key, share in pro_rata(amount, {key: bill.get(good, 0) for key, bill in bills.items()}).items():
            got[key][good] = share
    return {key: percent_paid(bill, got[key]) for key, bill in bills.items()}
