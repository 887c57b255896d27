"""Where a batch must be to do its duty, and when the duty ends by itself."""

from collections.abc import Iterator

from newdawn.atlas.hexes import distance, neighbours
from newdawn.core.lookup import in_order
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, Duty, DutyKind, MilitaryContext, MilitaryNation
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs


def is_water(label: str, nation: MilitaryNation, rules: MilitaryRules) -> bool:
    """Returns whether the faction's chart shows water in a hex."""
    return label in nation.chart and rules.terrain[nation.chart[label].terrain].water


def waters_beside(label: str, nation: MilitaryNation, rules: MilitaryRules) -> list[str]:
    return [each for each in neighbours(label) if is_water(each, nation, rules)]


def is_in_place(batch: Batch, specs: Specs, label: str) -> bool:
    """Returns whether a ship is beside a hex, or an aircraft over it."""
    return distance(batch.hex, label) == ("naval" in specs.tags)


def is_doing(kind: DutyKind, batch: Batch, specs: Specs) -> bool:
    """Returns whether a batch is in place for a duty of this kind, and fit for it. Supply needs no fight."""
    duty = batch.duty
    if duty is None or duty.kind != kind or not batch.units or batch.broken:
        return False
    willing = kind == "supply" or (batch.stance != "evade" and bool(specs.weapons))
    return willing and is_in_place(batch, specs, duty.hex)


def doing(kind: DutyKind, nation: MilitaryNation, catalogue: Catalogue) -> Iterator[tuple[Batch, str]]:
    """Yields each batch that is doing a duty of this kind, with the hex that the duty names."""
    for batch in in_order({key: each for key, each in nation.forces.batches.items() if each.duty}):
        if batch.duty and is_doing(kind, batch, catalogue[batch.design]):
            yield batch, batch.duty.hex


def may_name(kind: DutyKind, label: str, nation: MilitaryNation) -> bool:
    """Returns whether, by the chart, a hex is an enemy's or, for supply, an enemy's or the faction's own."""
    owner = nation.chart[label].owner if label in nation.chart else None
    return owner is not None and (nation.relation(owner).war or (kind == "supply" and owner == nation.id))


def why_ended(batch: Batch, duty: Duty, context: MilitaryContext, catalogue: Catalogue) -> str | None:
    """Returns why a duty cannot go on, as far as the faction knows, or None if it can."""
    if not may_name(duty.kind, duty.hex, context.nation):
        return "no enemy holds it"
    if not batch.destination and not is_in_place(batch, catalogue[batch.design], duty.hex):
        return "it is too far away"
    return None
