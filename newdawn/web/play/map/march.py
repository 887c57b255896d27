"""What a march would be, before it is ordered: the routes, the months, and who could not go."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from newdawn.atlas.hexes import neighbours
from newdawn.engine.forecast.group_orders import given_to
from newdawn.engine.forecast.plan import Plan
from newdawn.military.rules.batch_names import armies_of
from newdawn.military.rules.movement.columns import months_to_arrive
from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.state import Batch


class MarchPreview(NamedTuple):
    goal: str
    via: Sequence[str]
    going: list[str]
    ordered: list[str]
    """Those that go, and the rest of any army that is selected whole, so that it marches as an army."""
    left_behind: dict[str, str]
    """By batch, why it cannot go."""
    ways: list[tuple[str, ...]]
    """Each different route, from where its batches stand. The longest is first."""
    months: int
    warnings: list[str]


def march_to(goal: str, via: Sequence[str], batches: Sequence[Batch], plan: Plan) -> MarchPreview:
    """Rehearse the order as it would be saved, so that the map shows the routes that would be taken."""
    # A press on a friendly counter both selects it and picks its hex, and must not cancel its own orders.
    elsewhere = [each for each in batches if via or each.hex != goal]
    refusals, warnings = {}, []
    for batch in elsewhere:
        objections = plan.objections(Move(batch=batch.id, hex=goal, via=tuple(via)))
        if refusal := next((each for each in objections if each.severity == "error"), None):
            refusals[batch.id] = refusal.message
        else:
            warnings += [each.message for each in objections]
    able = {each.id for each in elsewhere} - refusals.keys()
    # An order of its own would put cargo off a carrier that is going the same way.
    walking = [each for each in elsewhere if each.carrier not in able]
    going = [each.id for each in walking if each.id in able]
    left_behind = {each.id: refusals[each.id] for each in walking if each.id in refusals}
    if not going:
        return MarchPreview(goal, via, [], [], left_behind, [], 0, [])
    ordered = _with_their_armies(going, batches, plan)
    orders = given_to(plan, Move, ordered, {"hex": goal, "via": tuple(via)}).orders
    after = Plan(plan.start, orders, plan.rules).briefing
    marching = [each for key in going if (each := after.nation.forces.batches.get(key)) and each.route]
    ways = sorted({(each.hex, *each.route) for each in marching}, key=lambda way: (-len(way), way))
    months = months_to_arrive(marching, after, plan.rules)
    return MarchPreview(goal, via, going, ordered, left_behind, ways, months, list(dict.fromkeys(warnings)))


def _with_their_armies(going: Sequence[str], selected: Sequence[Batch], plan: Plan) -> list[str]:
    ids, ordered = {each.id for each in selected}, dict.fromkeys(going)
    for army in armies_of(plan.briefing.nation).values():
        members = [each.id for each in army if not each.broken]
        if ids.issuperset(members) and ordered.keys() & members:
            ordered |= dict.fromkeys(members)
    return list(ordered)


def within_a_month(batches: Sequence[Batch], plan: Plan) -> set[str]:
    """Return the hexes that all these batches could reach this month, by the chart and with fuel enough.

    Aircraft that need a runway are left out, as they must also fly back.
    """
    view = plan.view(Move)
    starts = {(each.hex, each.design): navigator_for(each, view, plan.rules) for each in batches}
    reaches = [_reach(start, each) for (start, _), each in starts.items() if not each.mobility.runway]
    return set.intersection(*reaches) if reaches else set()


def _reach(start: str, navigator: Navigator) -> set[str]:
    reached, frontier = {start}, [(0, start)]
    while frontier:
        spent, here = heappop(frontier)
        # A hex costs the same from every side, so the first way to it is the cheapest.
        for label in neighbours(here):
            if label not in reached and (cost := navigator[label]) and spent + cost <= navigator.speed:
                reached.add(label)
                heappush(frontier, (spent + cost, label))
    return reached
