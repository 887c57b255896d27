"""An army on the march. Its batches that start in one hex form a column, which keeps to one route."""

from collections.abc import Iterable, Sequence

from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for, shared_by
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryView


def parties(batches: Iterable[Batch]) -> list[list[Batch]]:
    """Groups the batches that are to arrive together. One that is not in step with an army is alone."""
    groups: dict[object, list[Batch]] = {}
    for batch in batches:
        key = (batch.army, batch.destination) if batch.in_step and not batch.broken else batch.id
        groups.setdefault(key, []).append(batch)
    return list(groups.values())


def columns(party: Iterable[Batch], view: MilitaryView, rules: MilitaryRules) -> list[list[Batch]]:
    """Groups a party's batches that take every step together."""
    groups: dict[object, list[Batch]] = {}
    for batch in party:
        key = (batch.hex, batch.route) if _can_keep_pace(batch, view, rules) else batch.id
        groups.setdefault(key, []).append(batch)
    return list(groups.values())


def close_ranks(party: Iterable[Batch], view: MilitaryView, rules: MilitaryRules) -> None:
    """Puts a party's batches that share a hex on the quickest route that all can take, if there is one."""
    groups: dict[tuple[str, tuple[str, ...]], list[Batch]] = {}
    for batch in party:
        if batch.destination and _can_keep_pace(batch, view, rules):
            groups.setdefault((batch.hex, (*batch.waypoints, batch.destination)), []).append(batch)
    for (start, stops), batches in groups.items():
        if len({each.route for each in batches}) > 1 and (
            path := shared_by(batches, view, rules).path_by(start, stops)
        ):
            for batch in batches:
                take_route(batch, path.hexes)


def take_route(batch: Batch, hexes: tuple[str, ...]) -> None:
    """Progress toward the next hex is lost if that is now another."""
    if batch.route[:1] != hexes[:1]:
        batch.progress = 0
    batch.route = hexes


def months_to_arrive(batches: Iterable[Batch], view: MilitaryView, rules: MilitaryRules) -> int:
    """Returns the months until the last of these batches arrives, by the chart and with fuel enough."""
    return max(
        (
            _months(column, [navigator_for(each, view, rules) for each in column])
            for party in parties(each for each in batches if each.route)
            for column in columns(party, view, rules)
        ),
        default=0,
    )


def _months(column: Sequence[Batch], navigators: Sequence[Navigator]) -> int:
    """One that waits for the others saves up no more than its next step costs."""
    speeds = [each.speed for each in navigators]
    months, points = 1, [speed + batch.progress for speed, batch in zip(speeds, column, strict=True)]
    for label in column[0].route:
        costs = [each[label] or each.guess for each in navigators]
        while any(cost > left for cost, left in zip(costs, points, strict=True)):
            months += 1
            points = [
                min(cost, left) + speed for cost, left, speed in zip(costs, points, speeds, strict=True)
            ]
        points = [left - cost for cost, left in zip(costs, points, strict=True)]
    return months


def _can_keep_pace(batch: Batch, view: MilitaryView, rules: MilitaryRules) -> bool:
    return not batch.carrier and not navigator_for(batch, view, rules).mobility.runway
