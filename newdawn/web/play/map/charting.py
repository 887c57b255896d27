"""A faction's chart: the ground that it has seen, and what it knows to be there."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from newdawn.atlas.hexes import around
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.movement.pathfinding import navigator_for
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.state import Batch
from newdawn.military.rules.upkeep import in_supply
from newdawn.web.ui import hexmap
from newdawn.web.ui.map_view import MapView

# How far the fog is drawn beyond the chart, and so how far off a hex can be picked.
FOG = 2
# How far from the capital a large chart is shown at first.
NEAR = 6
SIGNS = ("capital", "structures", "contamination", "battle", "rumour")


class Way(NamedTuple):
    hexes: tuple[str, ...]
    """From where the batch stands."""
    months: int


def way_for(batch: Batch, goal: str, briefing: Briefing, rules: Ruleset) -> Way | None:
    path = navigator_for(batch, briefing, rules).path(batch.hex, goal)
    return Way((batch.hex, *path.hexes), path.months) if path and path.hexes else None


def home_view(briefing: Briefing) -> MapView:
    """Returns all that the faction knows of the map, or where that is much, the part round its capital."""
    nation = briefing.nation
    near = around(nation.capital, NEAR)
    if len(nation.chart) <= 2 * len(near) and not briefing.old_map.columns:
        return hexmap.box_round(nation.chart)
    return hexmap.box_round(label for label in near if label in briefing.extent)


def chart_of(
    briefing: Briefing,
    rules: Ruleset,
    orders: Sequence[Order] = (),
    *,
    view: MapView | None = None,
    home: MapView | None = None,
    old_part: MapView | None = None,
) -> hexmap.Chart:
    """Draws up the faction's chart.

    `old_part` is the part of the old map that is drawn. With none, all of it is.
    """
    nation = briefing.nation
    routes = sorted(set(_routes(briefing, rules, orders)))
    unseen = {
        label: ground.as_hex()
        for label, ground in briefing.old_map.items()
        if label not in nation.chart and (old_part is None or old_part.holds(*hexmap.centre(label)))
    }
    fog = set() if briefing.old_map.columns else _fog(briefing, (label for _, way in routes for label in way))
    chart = hexmap.draw(
        unseen | nation.chart,
        briefing.factions,
        rules,
        month=briefing.month,
        calendar=briefing.calendar,
        viewer=nation.id,
        fog=fog,
        unseen=unseen,
        view=view,
        home=home,
    )
    chart.credit = briefing.credit
    chart.add_names(briefing.places, briefing.regions, [nation.capital])
    chart.routes = [(style, hexmap.line(way)) for style, way in routes]
    supplied = {tile.label for tile in chart.tiles if in_supply(tile.label, nation, rules)}
    chart.supply, chart.supply_line = (
        hexmap.stamped(hexmap.HEX, sorted(supplied)),
        hexmap.outline(supplied, supplied),
    )
    for label, signs in sorted(_signs(briefing).items()):
        chart.add_signs(label, *signs)
    for label, forces in sorted(_forces(briefing).items()):
        chart.add_counters(label, forces)
    return chart


def inset_of(briefing: Briefing, rules: Ruleset, orders: Sequence[Order]) -> hexmap.Chart:
    """The chart round the capital, for a picture that is less than half as wide as a frame."""
    home = home_view(briefing)
    chart = chart_of(briefing, rules, orders, home=home, old_part=home.widened(home.width // 3, hexmap.ROW))
    chart.box, chart.names_scale = home, 2 * chart.scale
    return chart


def _fog(briefing: Briefing, on_routes: Iterable[str]) -> set[str]:
    """The uncharted hexes that are near the chart or on a route."""
    charted, extent = briefing.nation.chart, briefing.extent
    beyond = {near for label in charted for near in around(label, FOG)}.union(on_routes)
    return {label for label in beyond - charted.keys() if label in extent}


def _routes(
    briefing: Briefing, rules: Ruleset, orders: Sequence[Order]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    batches = briefing.nation.forces.batches
    goals = {order.batch: order.hex for order in orders if isinstance(order, Move)}
    for lane in briefing.nation.forces.lanes:
        if lane.hexes:
            yield "lane", (*lane.hexes, lane.shore)
    for batch in batches.values():
        if batch.id not in goals and batch.route:
            yield "marching", (batch.hex, *batch.route)
        elif batch.id in goals and (way := way_for(batch, goals[batch.id], briefing, rules)):
            yield "ordered", way.hexes


def _signs(briefing: Briefing) -> dict[str, list[str]]:
    nation = briefing.nation
    capital = {nation.capital}.intersection(nation.territory)
    built = {each.hex for each in nation.economy.structures.values()} | {
        label
        for label, observation in nation.forces.observations.items()
        if any(contact.propulsion is None for contact in observation.contacts)
    }
    places = {
        "capital": capital,
        "structures": built - capital,
        "contamination": {label for label, seen in nation.chart.items() if seen.contamination},
        "battle": {battle.hex for battle in briefing.report.battles} if briefing.report else set(),
        "rumour": {each.hex for each in nation.forces.rumours},
    }
    signs = defaultdict(list)
    for sign, labels in places.items():
        for label in labels:
            signs[label].append(sign)
    return signs


def _forces(briefing: Briefing) -> dict[str, Counter[tuple[str, str]]]:
    nation, enemies = briefing.nation, briefing.nation.enemies
    forces: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for batch in nation.forces.batches.values():
        forces[batch.hex][nation.id, "own"] += batch.heads
    for label, observation in nation.forces.observations.items():
        for contact in observation.contacts:
            if contact.propulsion:
                forces[label][contact.faction, "enemy" if contact.faction in enemies else "other"] += (
                    contact.units
                )
    return forces
