"""A faction's chart: the ground that it has seen, and what it knows to be there."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from newdawn.atlas.hexes import around
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.military.rules.batch_names import batches_called
from newdawn.military.rules.combat.record import result_for
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.upkeep import in_supply
from newdawn.web.play.map.pieces import add_known_pieces
from newdawn.web.ui.maps.chart import Chart
from newdawn.web.ui.maps.drawing import draw_ground
from newdawn.web.ui.maps.geometry import HEX, ROW, box_round, centre, line, middle_of, outline, stamped
from newdawn.web.ui.maps.view import MapView

# How far the fog is drawn beyond the chart, and so how far off a hex can be picked.
FOG = 2
# How far from the middle of its land a large chart is shown at first.
NEAR = 6
SIGNS = ("capital", "contamination", "battle", "rumour", "rally")


def home_view(briefing: Briefing) -> MapView:
    """Returns all that the faction knows of the map, or where that is much, the middle of its land."""
    nation = briefing.nation
    near = around(middle_of(nation.territory or [nation.capital]), NEAR)
    if len(nation.chart) <= 2 * len(near) and not briefing.old_map.columns:
        return box_round(nation.chart)
    return box_round(label for label in near if label in briefing.extent)


def chart_of(
    briefing: Briefing,
    rules: Ruleset,
    orders: Sequence[Order] = (),
    *,
    view: MapView | None = None,
    home: MapView | None = None,
    old_part: MapView | None = None,
    idle: Collection[str] = (),
    battle_link: Callable[[str], str] | None = None,
) -> Chart:
    """Draws up the faction's chart.

    `old_part` is the part of the old map that is drawn. With none, all of it is.
    The counters of the `idle` batches are marked. `battle_link` gives the address of a hex's battle.
    """
    nation, report = briefing.nation, briefing.report
    routes = sorted(set(_routes(briefing, orders)))
    unseen = {
        label: ground.as_hex()
        for label, ground in briefing.old_map.items()
        if label not in nation.chart and (old_part is None or old_part.holds(*centre(label)))
    }
    fog = set() if briefing.old_map.columns else _fog(briefing, (label for _, way in routes for label in way))
    chart = draw_ground(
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
    chart.routes = [(style, line(way)) for style, way in routes]
    supplied = {tile.label for tile in chart.tiles if in_supply(tile.label, nation, rules)}
    chart.supply, chart.supply_line = (
        stamped(HEX, sorted(supplied)),
        outline(supplied, supplied),
    )
    add_known_pieces(chart, briefing, rules, idle)
    for sign, labels in _signs(briefing).items():
        for label in sorted(labels):
            chart.add_signs(label, sign)
    # An overrun may come before a battle in the same hex, and the last is the one that decided it.
    for label, battle in ({each.hex: each for each in report.battles} if report else {}).items():
        result = result_for(battle, nation.id)
        title = f"The battle of {briefing.hex_name(label)}: {result}"
        chart.add_battle(label, result, title, battle_link(label) if battle_link else "")
    return chart


def inset_of(briefing: Briefing, rules: Ruleset, orders: Sequence[Order]) -> Chart:
    """The chart of the faction's own part, for a picture that is less than half as wide as a frame."""
    home = home_view(briefing)
    chart = chart_of(briefing, rules, orders, home=home, old_part=home.widened(home.width // 3, ROW))
    chart.box, chart.names_scale = home, 2 * chart.scale
    return chart


def _fog(briefing: Briefing, on_routes: Iterable[str]) -> set[str]:
    """The uncharted hexes that are near the chart or on a route."""
    charted, extent = briefing.nation.chart, briefing.extent
    beyond = {near for label in charted for near in around(label, FOG)}.union(on_routes)
    return {label for label in beyond - charted.keys() if label in extent}


def _routes(briefing: Briefing, orders: Sequence[Order]) -> Iterator[tuple[str, tuple[str, ...]]]:
    forces = briefing.nation.forces
    moves = (order for order in orders if isinstance(order, Move))
    ordered = {each.id for order in moves for each in batches_called(order.batch, briefing)}
    for lane in forces.lanes:
        if lane.hexes:
            yield "lane", (*lane.hexes, lane.shore)
    for batch in forces.batches.values():
        if batch.route:
            yield "ordered" if batch.id in ordered else "marching", (batch.hex, *batch.route)


def _signs(briefing: Briefing) -> dict[str, set[str]]:
    nation = briefing.nation
    return {
        "capital": {nation.capital}.intersection(nation.territory),
        "contamination": {label for label, seen in nation.chart.items() if seen.contamination},
        "rumour": {each.hex for each in nation.forces.rumours},
        "rally": {each.hex for each in nation.forces.rally_points if each.hex},
    }
