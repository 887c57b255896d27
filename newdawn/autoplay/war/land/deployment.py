"""Sharing batches out among tasks, and turning that into orders to merge, split and move."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from newdawn.atlas.hexes import neighbours
from newdawn.autoplay.war.assessment import War
from newdawn.autoplay.war.geography import nearest_first
from newdawn.autoplay.war.odds import UNIT, Force, joined
from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted, series
from newdawn.military.rules.batches import cargo_of
from newdawn.military.rules.movement.pathfinding import Navigator, navigator_for
from newdawn.military.rules.movement.routes import Halt, Move
from newdawn.military.rules.organisation import Merge, Split, TakeStance
from newdawn.military.rules.schema import Stance
from newdawn.military.rules.state import Batch
from newdawn.research.rules.stats import PartStat

NEAR = 2
"""The most months of marching at which a batch is near a hex."""


class Task(NamedTuple):
    units: int
    goal: str
    reason: str


def merge_alike(war: War, batches: Iterable[Batch]) -> list[Batch]:
    """Merges the batches that can be, and returns those that remain, as they will then be."""
    now, first, remaining = war.now, dict[tuple[str, str], Batch](), []
    for batch in batches:
        # A merge would lose the progress made toward the next hex.
        apart = batch.progress or batch.carrier or cargo_of(now.nation, batch)
        kept = batch if apart else first.setdefault((batch.design, batch.hex), batch)
        reason = f"Merge {batch.id} into {kept.id}, since one batch costs less to keep than two."
        if kept is not batch and now.order(Merge(batch=batch.id, into=kept.id), reason):
            kept.units, kept.disabled = kept.units + batch.units, kept.disabled + batch.disabled
            del now.nation.forces.batches[batch.id]
        else:
            remaining.append(batch)
    return remaining


def send(war: War, batch: Batch, goal: str, reason: str) -> bool:
    """Has a batch go to a hex, or stay in it. Returns False if it cannot get there."""
    if goal == (batch.destination or batch.hex):
        return True
    order = Halt(batch=batch.id) if goal == batch.hex else Move(batch=batch.id, hex=goal)
    if sent := war.now.order(order, reason):
        batch.destination = None if goal == batch.hex else goal
    return sent


def take_stance(war: War, batch: Batch, stance: Stance, reason: str) -> None:
    if batch.stance != stance:
        war.now.order(TakeStance(batch=batch.id, stance=stance), reason)


class Deployment:
    """The ground troops, and what each part of each batch has been given to do."""

    def __init__(self, war: War, batches: list[Batch]) -> None:
        self._war, self._batches = war, batches
        self.free = {each.id: each.units for each in batches}
        """By batch, the units that have no task yet."""
        self._tasks: dict[str, list[Task]] = {}
        self._near: dict[str, dict[str, int]] = {}
        self.parties = 0
        """How many tasks have been given."""

    def idle(self) -> list[Batch]:
        """Returns the batches that have units with no task."""
        return [each for each in self._batches if self.free[each.id]]

    def force(self, batches: Iterable[Batch]) -> Force:
        """Returns the units of these batches that have no task."""
        return joined({self._war.troop(each): self.free[each.id] * UNIT} for each in batches)

    def navigator(self, batch: Batch) -> Navigator:
        return navigator_for(batch, self._war.now, self._war.now.rules)

    def near(self, batch: Batch) -> dict[str, int]:
        """Returns the hexes that are next to a batch or `NEAR` it, each with the months that it is away."""
        if batch.id not in self._near:
            navigator = self.navigator(batch)
            speed = navigator.speed
            costs = {label: cost for label in neighbours(batch.hex) if (cost := navigator[label]) is not None}
            costs |= takewhile(lambda each: each[1] <= NEAR * speed, nearest_first(navigator, [batch.hex]))
            if batch.route and batch.route[0] in costs:
                costs[batch.route[0]] -= batch.progress
            self._near[batch.id] = {label: max(1, ceil_div(cost, speed)) for label, cost in costs.items()}
        return self._near[batch.id]

    def assign(self, batch: Batch, goal: str, reason: str, units: int | None = None) -> None:
        """Gives a task to some of a batch's free units, or to all. The reason begins with a verb."""
        units = units or self.free[batch.id]
        self.free[batch.id] -= units
        tasks = self._tasks.setdefault(batch.id, [])
        if same := next((each for each in tasks if each.goal == goal), None):
            tasks[tasks.index(same)] = same._replace(units=same.units + units)
        else:
            tasks.append(Task(units, goal, reason))
            self.parties += 1

    def main_effort(self) -> tuple[str, int] | None:
        """Returns the hex to which the most has been sent, and the price of that in Industry."""
        sent = Counter[str]()
        for batch in self._batches:
            for task in self._tasks.get(batch.id, ()):
                sent[task.goal] += task.units * self._war.now.price(batch.design)
        return sent.most_common(1)[0] if sent else None

    def has_task(self, batch: Batch) -> bool:
        return batch.id in self._tasks

    def release(self, batch: Batch) -> None:
        """Leaves a batch to somebody else's orders."""
        self.free[batch.id] = 0

    def give_orders(self) -> None:
        """Gives the orders. Batches that have one task share a reason, since they should go together."""
        together: dict[tuple[str, str], list[Batch]] = {}
        for batch in self._batches:
            if tasks := self._tasks.get(batch.id):
                main, *others = sorted(tasks, key=lambda task: -task.units)
                self._detach(batch, others)
                together.setdefault((main.goal, main.reason), []).append(batch)
        for (goal, reason), batches in together.items():
            with self._war.now.because(f"Have {series(each.id for each in batches)} {reason}."):
                for batch in batches:
                    send(self._war, batch, goal, "")
                    take_stance(self._war, batch, self._stance(batch, goal), "")

    def _detach(self, batch: Batch, tasks: list[Task]) -> None:
        now = self._war.now
        if not tasks:
            return
        reason = f"Send {counted(tasks[0].units, 'unit')} from {batch.id} to {tasks[0].reason}."
        if len(tasks) > 1:
            aim = "take" if all(task.goal not in now.nation.territory for task in tasks) else "hold or take"
            places = series(now.hex_name(task.goal) for task in tasks)
            reason = (
                f"Split {len(tasks)} parties off {batch.id} to {aim} {places}, so as to cover more ground."
            )
        with now.because(reason):
            for task in tasks:
                if now.order(Split(batch=batch.id, units=task.units, hex=task.goal)):
                    batch.units -= task.units

    def _stance(self, batch: Batch, goal: str) -> Stance:
        """Returns attack for a batch that must close the range, which is one that does not outrange."""
        enemies = self._war.enemy_troops.get(goal)
        if not enemies or goal == batch.hex:
            return "defend"
        ours = max(weapon[PartStat.RANGE] for weapon in self._war.troop(batch).specs.weapons)
        theirs = max(weapon[PartStat.RANGE] for troop in enemies for weapon in troop.specs.weapons)
        return "defend" if ours > theirs + 2 else "attack"
