"""Orders to move, and the routes that they set."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from newdawn.atlas.orders import HexName, HexNames
from newdawn.core.calendar import Step
from newdawn.core.orders import Objection, error, warning
from newdawn.core.wording import counted, series
from newdawn.military.rules.army_orders import ArmyOrder, Shares
from newdawn.military.rules.movement.airfields import runways
from newdawn.military.rules.movement.columns import close_ranks, months_to_arrive, take_route
from newdawn.military.rules.movement.pathfinding import (
    Navigator,
    Path,
    hexes_searched,
    navigator_for,
    step_cost,
)
from newdawn.military.rules.movement.sorties import cautions
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryView
from newdawn.military.rules.terrain import entry_cost
from newdawn.research.rules.catalogue import catalogue_of

# About a second's work, and enough for hundreds of long marches.
MAX_SEARCHED = 250_000
MAX_WAYPOINTS = 10


def impassable(
    batch: Batch, goal: str, view: MilitaryView, rules: MilitaryRules, via: Sequence[str] = ()
) -> Iterator[Objection]:
    navigator = navigator_for(batch, view, rules)
    for label in (*via, goal):
        if fault := _closed(label, batch, navigator, view):
            yield error(fault)
            return
    if hexes_searched(view) > MAX_SEARCHED:
        yield error("These orders ask for too many long routes at once. Send some batches to nearer hexes.")
    elif (path := navigator.path_by(batch.hex, (*via, goal))) is None:
        yield error(
            f"{batch.id} knows no way to {_by_way_of(goal, via, view)} "
            f"within {counted(rules.logistics.longest_route, 'hex')}."
        )
    elif (reach := navigator.reach) is not None and (hexes := len(path.hexes)):
        if navigator.mobility.runway:
            yield from _out_of_flying_range(batch, path, reach, view, rules)
        elif hexes > reach - batch.hexes_run:
            yield warning(
                f"{batch.id} has fuel for {max(0, reach - batch.hexes_run)} of the {counted(hexes, 'hex')}."
            )


def march_objections(
    batch: Batch, goal: str, view: MilitaryView, rules: MilitaryRules, via: Sequence[str] = ()
) -> Iterator[Objection]:
    """What bars the way or, if nothing does, what the player should know."""
    for obstacle in impassable(batch, goal, view, rules, via):
        yield obstacle
        if obstacle.severity == "error":
            return
    yield from cautions(batch, goal, view, rules)


def _closed(label: str, batch: Batch, navigator: Navigator, view: MilitaryView) -> str | None:
    if label not in view.extent:
        return f"{label} is off the map."
    if navigator[label] is not None or (seen := navigator.known(label)) is None:
        return None
    if seen.owner and entry_cost(seen, navigator.mobility, navigator.rules) is not None:
        owner = view.factions[seen.owner].name
        return f"{view.hex_name(label)} belongs to {owner}. You need a war or an alliance to enter."
    return f"{batch.id} cannot enter {navigator.rules.terrain[seen.terrain].name.lower()}."


def _by_way_of(goal: str, via: Sequence[str], view: MilitaryView) -> str:
    return view.hex_name(goal) + (f" by way of {series(map(view.hex_name, via))}" if via else "")


def _out_of_flying_range(
    batch: Batch, path: Path, reach: int, view: MilitaryView, rules: MilitaryRules
) -> Iterator[Objection]:
    fields = runways(view.nation, catalogue_of(view, rules))
    legs = 1 if path.hexes[-1] in fields else 2
    if len(path.hexes) * legs > reach or path.months > 1 or (legs == 2 and batch.hex not in fields):
        yield error(
            f"{batch.id} must be back on a runway within the month, "
            f"and can fly {counted(reach, 'hex')} in all."
        )


def plan_route(context: MilitaryContext, batch: Batch, goal: str, via: tuple[str, ...] = ()) -> Path | None:
    """Sets a batch on its way. If it knows none, it halts and its owner is told."""
    navigator = navigator_for(batch, context, context.rules)
    path = navigator.path_by(batch.hex, (*via, goal))
    if path is None:
        stop(batch)
        text = f"{batch.id} knows no way to {_by_way_of(goal, via, context)}, and has halted."
        context.warn("route_blocked", text, hex=goal, batches=[batch.id])
        return None
    take_route(batch, path.hexes)
    batch.destination, batch.waypoints, batch.holding = goal if path.hexes else None, via, False
    batch.in_step = batch.in_step and bool(path.hexes)
    pass_waypoints(batch)
    # Over water it stays aboard until its first step puts it ashore.
    if batch.carrier and step_cost(
        context.hexes[batch.hex], context.nation, navigator.mobility, context.rules
    ):
        batch.carrier = None
    return path


def set_out(context: MilitaryContext, batch: Batch, goal: str, via: tuple[str, ...] = ()) -> None:
    if (path := plan_route(context, batch, goal, via)) and path.hexes:
        way = ", ".join(map(context.hex_name, path.hexes))
        context.tell(
            "route",
            f"{batch.id} sets out by {way}. By your map, it will take {counted(path.months, 'month')}.",
            hex=goal,
            batches=[batch.id],
        )


def pass_waypoints(batch: Batch) -> None:
    while batch.waypoints and batch.waypoints[0] == batch.hex:
        batch.waypoints = batch.waypoints[1:]


def stop(batch: Batch) -> None:
    batch.destination, batch.route, batch.progress, batch.duty = None, (), 0, None
    batch.waypoints, batch.in_step, batch.holding = (), False, False


def review_route(context: MilitaryContext, batch: Batch, navigator: Navigator) -> None:
    """Plans a batch's route afresh if it has none, is being carried, or the chart shows it to be blocked."""
    barred = None in map(navigator.__getitem__, batch.route)
    if batch.destination and (barred or not batch.route or batch.carrier):
        # An army's route may yet be changed for one that all its batches can take.
        (plan_route if batch.in_step else set_out)(context, batch, batch.destination, batch.waypoints)


class Move(ArmyOrder):
    """Send a batch or an army to a hex by the quickest way that you know. A carried batch disembarks."""

    type: Literal["move"] = "move"
    hex: HexName
    """Where to. An aircraft sent where there is no runway flies there and back every month."""
    via: Annotated[HexNames, Field(max_length=MAX_WAYPOINTS)] = ()
    """Waypoints, which it passes in this order on the way."""

    syntax = "move {batch} to {hex} [via {via}]"
    example = "move B1 to K12"
    step = Step.MOVEMENT

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.whom(view)} goes"

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        return march_objections(batch, self.hex, view, rules, self.via)

    def share_out(self, view: MilitaryView, rules: MilitaryRules) -> Shares:
        """Cargo stays aboard a carrier that goes with the army."""
        orders, warnings, left_out = super().share_out(view, rules)
        going = {each.batch for each in orders}
        riding = {key for key, each in view.nation.forces.batches.items() if each.carrier in going}
        return Shares(
            [each for each in orders if each.batch not in riding],
            warnings,
            {key: why for key, why in left_out.items() if key not in riding},
        )

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        batch.duty, batch.in_step = None, False
        set_out(context, batch, self.hex, self.via)

    def apply_to_army(self, context: MilitaryContext, orders: Sequence[Self]) -> None:
        batches = [each.its_batch(context) for each in orders]
        for batch in batches:
            batch.duty, batch.in_step = None, True
            plan_route(context, batch, self.hex, self.via)
        close_ranks(batches, context, context.rules)
        if months := months_to_arrive(batches, context, context.rules):
            context.tell(
                "route",
                f"{self.army(context)} sets out for {_by_way_of(self.hex, self.via, context)}. "
                f"By your map, it will take {counted(months, 'month')}.",
                hex=self.hex,
            )


class Halt(ArmyOrder):
    """Have a batch or an army hold where it is. It ends a march, a bombardment, a blockade or supply."""

    type: Literal["halt"] = "halt"

    syntax = "halt {batch}"
    example = "halt B1"
    step = Step.MOVEMENT

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.whom(view)} goes"

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        stop(batch)
        batch.holding = context.rules.logistics.halted_hold
