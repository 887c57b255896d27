"""Orders to move, and the routes that they set."""

from collections.abc import Iterator
from typing import Literal

from newdawn.atlas.orders import HexName
from newdawn.core.calendar import Step
from newdawn.core.orders import Objection, error, warning
from newdawn.core.wording import counted
from newdawn.military.rules.batches import BatchOrder
from newdawn.military.rules.movement.airfields import runways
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


def impassable(batch: Batch, goal: str, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
    navigator = navigator_for(batch, view, rules)
    if goal not in view.extent:
        yield error(f"{goal} is off the map.")
    elif navigator[goal] is None and (seen := navigator.known(goal)):
        if seen.owner and entry_cost(seen, navigator.mobility, rules) is not None:
            owner = view.factions[seen.owner].name
            yield error(f"{view.hex_name(goal)} belongs to {owner}. You need a war or an alliance to enter.")
        else:
            yield error(f"{batch.id} cannot enter {rules.terrain[seen.terrain].name.lower()}.")
    elif hexes_searched(view) > MAX_SEARCHED:
        yield error("These orders ask for too many long routes at once. Send some batches to nearer hexes.")
    elif (path := navigator.path(batch.hex, goal)) is None:
        yield error(
            f"{batch.id} knows no way to {view.hex_name(goal)} "
            f"within {counted(rules.logistics.longest_route, 'hex')}."
        )
    elif (reach := navigator.reach) is not None and (hexes := len(path.hexes)):
        if navigator.mobility.runway:
            yield from _out_of_flying_range(batch, path, reach, view, rules)
        elif hexes > reach - batch.hexes_run:
            yield warning(
                f"{batch.id} has fuel for {max(0, reach - batch.hexes_run)} of the {counted(hexes, 'hex')}."
            )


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


def set_out(context: MilitaryContext, batch: Batch, goal: str) -> None:
    navigator = navigator_for(batch, context, context.rules)
    path = navigator.path(batch.hex, goal)
    if path is None:
        stop(batch)
        context.warn(
            "route_blocked",
            f"{batch.id} knows no way to {context.hex_name(goal)}, and has halted.",
            hex=goal,
            batches=[batch.id],
        )
        return
    if batch.progress and batch.route[:1] != path.hexes[:1]:
        batch.progress = 0
    batch.destination, batch.route = goal if path.hexes else None, path.hexes
    # Over water it stays aboard until its first step puts it ashore.
    if batch.carrier and step_cost(
        context.hexes[batch.hex], context.nation, navigator.mobility, context.rules
    ):
        batch.carrier = None
    if path.hexes:
        way = ", ".join(map(context.hex_name, path.hexes))
        context.tell(
            "route",
            f"{batch.id} sets out by {way}. By your map, it will take {counted(path.months, 'month')}.",
            hex=goal,
            batches=[batch.id],
        )


def stop(batch: Batch) -> None:
    batch.destination, batch.route, batch.progress, batch.duty = None, (), 0, None


def review_route(context: MilitaryContext, batch: Batch, navigator: Navigator) -> None:
    """Plans a batch's route afresh if it has none, is being carried, or the chart shows it to be blocked."""
    barred = None in map(navigator.__getitem__, batch.route)
    if batch.destination and (barred or not batch.route or batch.carrier):
        set_out(context, batch, batch.destination)


class Move(BatchOrder):
    """Send a batch to a hex by the quickest way that you know. A carried batch disembarks."""

    type: Literal["move"] = "move"
    hex: HexName
    """Where to. An aircraft sent where there is no runway flies there and back every month."""

    syntax = "move {batch} to {hex}"
    example = "move B1 to K12"
    step = Step.MOVEMENT

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.batch} goes"

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        obstacles = list(impassable(batch, self.hex, view, rules))
        yield from obstacles
        if all(each.severity != "error" for each in obstacles):
            yield from cautions(batch, self.hex, view, rules)

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        batch.duty = None
        set_out(context, batch, self.hex)


class Halt(BatchOrder):
    """Cancel a batch's route, and any bombardment, blockade or supply that it is doing."""

    type: Literal["halt"] = "halt"

    syntax = "halt {batch}"
    example = "halt B1"
    step = Step.MOVEMENT

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.batch} goes"

    def apply(self, context: MilitaryContext) -> None:
        stop(self.its_batch(context))
