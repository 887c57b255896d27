"""Beachheads, and the sea lanes that supply them. All of it is worked out from what the faction knows."""

from collections.abc import Callable, Collection, Iterable, Mapping, Set

from newdawn.atlas.hexes import around, neighbours
from newdawn.core.wording import counted
from newdawn.factions.rules.state import Rival
from newdawn.military.rules.duties.stations import doing, is_water, waters_beside
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, Lane, LaneState, MilitaryContext, MilitaryNation
from newdawn.research.rules.catalogue import Catalogue

WHY_CLOSED: Mapping[LaneState, str] = {
    "blockaded": "a blockade has shut your ports",
    "raided": "enemy warships bar the way",
    "too_far": "the water that your forces have seen has no way to a home port that is short enough",
}


def survey_lanes(
    nation: MilitaryNation,
    factions: Mapping[str, Rival],
    month: int,
    catalogue: Catalogue,
    rules: MilitaryRules,
) -> None:
    """Notes a faction's sea lanes, and the beachheads that none of them reaches."""
    forces = nation.forces
    forces.lanes, forces.cut_off = [], []
    # Scavengers live off the land, wherever their camps are.
    if not rules.sea_lanes.longest or factions[nation.id].role == "scavengers":
        return
    islands = _contested_islands(nation, factions, rules)
    if ships := list(doing("supply", nation, catalogue)):
        home = set(nation.territory).difference(*islands)
        ports = {water for label in home for water in waters_beside(label, nation, rules)}
        barred = _barred_waters(nation, month, catalogue, rules)
        forces.lanes = [_lane(nation, ship, label, ports, barred, rules) for ship, label in ships]
    shores = {lane.shore for lane in forces.lanes if lane.state == "open"}
    unreached = set[str]().union(*(each for each in islands if each.isdisjoint(shores)))
    forces.cut_off = [label for label in nation.territory if label in unreached]


def _contested_islands(
    nation: MilitaryNation, factions: Mapping[str, Rival], rules: MilitaryRules
) -> list[set[str]]:
    """Returns the charted lands, apart from the capital's, that it shares with an enemy nation."""
    foes, chart = {key for key in nation.enemies if factions[key].role != "scavengers"}, nation.chart
    islands, left = list[set[str]](), set(nation.territory) if foes else set[str]()
    while left:
        land = set(_spread([min(left)], lambda at: at in chart and not is_water(at, nation, rules)))
        left -= land
        if nation.capital not in land and any(chart[at].owner in foes for at in land if at in chart):
            islands.append(land)
    return islands


def _barred_waters(
    nation: MilitaryNation, month: int, catalogue: Catalogue, rules: MilitaryRules
) -> set[str]:
    """Returns the hexes of the enemy warships in sight, and those near them that it does not guard."""
    enemies, reach = nation.enemies, rules.sea_lanes.raiding
    raiders = {
        label
        for label, seen in nation.forces.observations.items()
        for each in seen.contacts
        if seen.month == month and each.armed and each.faction in enemies
        if each.propulsion and "naval" in rules.metacap_types[each.propulsion].tags
    }
    escorts = {
        each.hex
        for each in nation.forces.batches.values()
        if each.units and not each.broken and each.stance != "evade"
        if "naval" in catalogue[each.design].tags and catalogue[each.design].weapons
    }
    raided, guarded = ({near for at in ships for near in around(at, reach)} for ships in (raiders, escorts))
    return raiders | (raided - guarded)


def _lane(
    nation: MilitaryNation, ship: Batch, shore: str, ports: Set[str], barred: Set[str], rules: MilitaryRules
) -> Lane:
    def way_home(avoiding: Collection[str]) -> tuple[str, ...]:
        def is_clear(label: str) -> bool:
            return label not in avoiding and is_water(label, nation, rules)

        came_from = _spread(filter(is_clear, [ship.hex]), is_clear, rules.sea_lanes.longest - 1)
        way = [next((label for label in came_from if label in ports), None)]
        while way[-1]:
            way.append(came_from[way[-1]])
        return tuple(filter(None, way))

    if nation.forces.blockade and nation.forces.blockade.ports_shut:
        return Lane(ship.id, shore, "blockaded")
    if way := way_home(barred):
        return Lane(ship.id, shore, "open", way)
    return Lane(ship.id, shore, "raided" if barred and way_home(()) else "too_far")


def _spread(starts: Iterable[str], admits: Callable[[str], bool], steps: int = -1) -> dict[str, str | None]:
    """Returns the hexes reached in so many steps, or in any, nearest first, each with the one before."""
    came_from: dict[str, str | None] = dict.fromkeys(starts)
    edge = list(came_from)
    while edge and steps:
        found = {near: at for at in edge for near in neighbours(at) if near not in came_from and admits(near)}
        came_from.update(found)
        edge, steps = list(found), steps - 1
    return came_from


def tell_of_lanes(context: MilitaryContext) -> None:
    """Tells a faction how its sea lanes stand for this month's supply."""
    forces = context.nation.forces
    for lane in forces.lanes:
        name = f"The sea lane of {lane.batch} to {context.hex_name(lane.shore)}"
        if lane.state == "open":
            context.tell(
                "lane_open",
                f"{name} is open, over {counted(len(lane.hexes), 'hex')}.",
                lane.batch,
                hex=lane.shore,
                batches=[lane.batch],
            )
        else:
            context.warn(
                "lane_closed",
                f"{name} is closed, as {WHY_CLOSED[lane.state]}.",
                lane.batch,
                hex=lane.shore,
                batches=[lane.batch],
            )
    if forces.cut_off:
        context.warn(
            "beachhead_cut_off",
            f"No sea lane reaches your land at {context.hex_name(forces.cut_off[0])}, which you share with "
            "an enemy overseas, so it gives no supply. Have a transport supply its shore.",
            forces.cut_off[0],
            hex=forces.cut_off[0],
        )
