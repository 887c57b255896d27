"""How much of a faction's coast its enemies' ships close, and what that costs it."""

from collections.abc import Iterator, Mapping

from newdawn.atlas.hexes import neighbours
from newdawn.atlas.state import Hex
from newdawn.core.modifiers import Modifier
from newdawn.core.wording import counted, series
from newdawn.economy.rules.schema import EconomyStat
from newdawn.factions.rules.schema import FactionStat
from newdawn.military.rules.duties.stations import doing, waters_beside
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, ClosedCoast, MilitaryContext, MilitaryNation
from newdawn.research.rules.catalogue import Catalogue


def bulk_of(batch: Batch, catalogue: Catalogue) -> int:
    """Returns a batch's weight in a blockade. It is no more than a sighting of the batch shows."""
    return batch.heads * catalogue[batch.design].template.bulk


def survey_blockades(
    nations: Mapping[str, MilitaryNation],
    catalogues: Mapping[str, Catalogue],
    hexes: Mapping[str, Hex],
    rules: MilitaryRules,
) -> None:
    """Notes the blockade that each faction is under. Bulk is added up first, so splitting gains nothing."""
    ships: dict[str, list[tuple[str, str, int]]] = {}
    for key, nation in nations.items() if rules.blockade.bulk_per_hex else ():
        for batch, label in doing("blockade", nation, catalogues[key]):
            if label in hexes and (owner := hexes[label].owner) and nation.relation(owner).war:
                ships.setdefault(owner, []).append((key, batch.hex, bulk_of(batch, catalogues[key])))
    for key, nation in nations.items():
        nation.forces.blockade = _closed_coast(nation, ships[key], rules) if key in ships else None


def _closed_coast(
    nation: MilitaryNation, ships: list[tuple[str, str, int]], rules: MilitaryRules
) -> ClosedCoast | None:
    own, chart = set(nation.territory), nation.chart
    edge = [at for at in own if any(near in chart and near not in own for near in neighbours(at))]
    coast = sum(bool(waters_beside(at, nation, rules)) for at in edge)
    factions, waters, bulks = zip(*ships, strict=True)
    if not (closed := min(coast, sum(bulks) // rules.blockade.bulk_per_hex)):
        return None
    return ClosedCoast(
        by=tuple(sorted(set(factions))),
        waters=tuple(sorted(set(waters))),
        closed=closed,
        coast=coast,
        trade=rules.blockade.trade * closed // len(edge),
        support=-(rules.blockade.support * closed // len(edge)),
        ports_shut=closed * 100 >= coast * rules.blockade.shuts_ports,
    )


def blockade_modifiers(nation: MilitaryNation) -> Iterator[Modifier]:
    if blockade := nation.forces.blockade:
        yield Modifier(EconomyStat.TRADE, -blockade.trade, "percent", label="Blockade")
        yield Modifier(FactionStat.SUPPORT, blockade.support, label="Blockade")


def is_shut_off(nation: MilitaryNation, partner: str) -> bool:
    """Returns whether a faction's ports are shut, and it has no border with a partner to send goods over."""
    blockade, chart = nation.forces.blockade, nation.chart
    return bool(blockade and blockade.ports_shut) and not any(
        near in chart and chart[near].owner == partner for at in nation.territory for near in neighbours(at)
    )


def tell_of_blockade(context: MilitaryContext) -> None:
    """Tells a faction what the blockade that it is under costs it this month."""
    if blockade := context.nation.forces.blockade:
        names = series([context.factions[key].name for key in blockade.by])
        shut = " Your ports are shut: no goods or supply can go by sea." if blockade.ports_shut else ""
        context.warn(
            "blockaded",
            f"Ships of {names} at {series(list(blockade.waters))} close {blockade.closed} of your "
            f"{counted(blockade.coast, 'hex')} of coast, which costs {blockade.trade}% of your Trade.{shut}",
            blockade.waters[0],
            hex=blockade.waters[0],
        )


def tell_of_blockading(context: MilitaryContext, catalogue: Catalogue) -> None:
    """Tells a faction how much coast its ships can close. How much the enemy has is the enemy's secret."""
    fleets: dict[str, list[Batch]] = {}
    for batch, label in doing("blockade", context.nation, catalogue):
        if (owner := context.hexes[label].owner) and context.nation.relation(owner).war:
            fleets.setdefault(owner, []).append(batch)
    for owner, batches in sorted(fleets.items()) if context.rules.blockade.bulk_per_hex else ():
        hexes = sum(bulk_of(each, catalogue) for each in batches) // context.rules.blockade.bulk_per_hex
        context.tell(
            "blockading",
            f"Your blockade of {context.factions[owner].name}, by {series([each.id for each in batches])}, "
            f"can close up to {counted(hexes, 'hex')} of its coast.",
            batches=[each.id for each in batches],
        )
