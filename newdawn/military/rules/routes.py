"""Orders to move, and the routes that they set."""

from collections.abc import Iterator
from typing import Literal

from newdawn.atlas.orders import HexLabel
from newdawn.core.calendar import Step
from newdawn.core.orders import Objection, error, warning
from newdawn.core.totals import ceil_div
from newdawn.military.rules.airfields import runways
from newdawn.military.rules.batches import BatchOrder, specs_of
from newdawn.military.rules.pathfinding import Path, find_path, step_cost
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryDesk, MilitaryView
from newdawn.military.rules.terrain import entry_cost, fuel_range, mobility_of
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat


def months_for(path: Path, specs: Specs) -> int:
    return max(1, ceil_div(path.cost, max(1, specs[DesignStat.SPEED])))


def impassable(batch: Batch, goal: str, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
    specs, seen = specs_of(batch, view, rules), view.nation.chart.get(goal)
    mobility = mobility_of(specs, rules)
    if goal not in view.extent:
        yield error(f"{goal} is off the map.")
    elif seen and entry_cost(seen, mobility, rules) is None:
        yield error(f"{batch.id} cannot enter {rules.terrain[seen.terrain].name.lower()}.")
    elif seen and seen.owner and not view.nation.may_enter(seen.owner):
        yield error(
            f"{goal} belongs to {view.factions[seen.owner].name}. You need a war or an alliance to enter."
        )
    elif (path := find_path(batch.hex, goal, mobility, view, rules)) is None:
        yield error(f"{batch.id} knows no way to {goal} within {rules.logistics.longest_route} hexes.")
    else:
        yield from _out_of_range(batch, path, specs, view, rules)


def _out_of_range(
    batch: Batch, path: Path, specs: Specs, view: MilitaryView, rules: MilitaryRules
) -> Iterator[Objection]:
    reach, hexes = fuel_range(specs, rules), len(path.hexes)
    if reach is None or not hexes:
        return
    if not mobility_of(specs, rules).runway:
        if hexes > reach - batch.hexes_run:
            yield warning(f"{batch.id} has fuel for {max(0, reach - batch.hexes_run)} of the {hexes} hexes.")
        return
    fields = runways(view.nation, Catalogue(view.nation.research, rules))
    legs = 1 if path.hexes[-1] in fields else 2
    if hexes * legs > reach or months_for(path, specs) > 1 or (legs == 2 and batch.hex not in fields):
        yield error(
            f"{batch.id} must be back on a runway within the month, and can fly {reach} hexes in all."
        )


def set_out(desk: MilitaryDesk, batch: Batch, goal: str) -> None:
    specs = specs_of(batch, desk, desk.rules)
    path = find_path(batch.hex, goal, mobility_of(specs, desk.rules), desk, desk.rules)
    if path is None:
        stop(batch)
        desk.warn("route_blocked", f"{batch.id} knows no way to {goal}, and has halted.")
        return
    if batch.route[:1] != path.hexes[:1]:
        batch.progress = 0
    batch.destination, batch.route = goal if path.hexes else None, path.hexes
    # Over water it stays aboard until its first step puts it ashore.
    if batch.carrier and step_cost(
        desk.hexes[batch.hex], desk.nation, mobility_of(specs, desk.rules), desk.rules
    ):
        batch.carrier = None
    if path.hexes:
        way, months = ", ".join(path.hexes), months_for(path, specs)
        desk.tell("route", f"{batch.id} sets out by {way}. Months on the way, by your chart: {months}.")


def stop(batch: Batch) -> None:
    batch.destination, batch.route, batch.progress = None, (), 0


def review_route(desk: MilitaryDesk, batch: Batch, specs: Specs) -> None:
    """A route is kept until the chart shows that it cannot be followed."""
    nation, mobility = desk.nation, mobility_of(specs, desk.rules)
    charted = (nation.chart[label] for label in batch.route if label in nation.chart)
    barred = any(step_cost(seen, nation, mobility, desk.rules) is None for seen in charted)
    if batch.destination and (barred or not batch.route or batch.carrier):
        set_out(desk, batch, batch.destination)


class Move(BatchOrder):
    """Send a batch to a hex by the quickest way that you know. A carried batch disembarks."""

    type: Literal["move"] = "move"
    hex: HexLabel
    """Where to. An aircraft sent where there is no runway flies there and back every month."""

    syntax = "move {batch} to {hex}"
    example = "move B1 to K12"
    step = Step.MOVEMENT

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.batch} goes"

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        return impassable(batch, self.hex, view, rules)

    def apply(self, desk: MilitaryDesk) -> None:
        set_out(desk, self.its_batch(desk), self.hex)


class Halt(BatchOrder):
    """Cancel a batch's route."""

    type: Literal["halt"] = "halt"

    syntax = "halt {batch}"
    example = "halt B1"
    step = Step.MOVEMENT

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.batch} goes"

    def apply(self, desk: MilitaryDesk) -> None:
        stop(self.its_batch(desk))
