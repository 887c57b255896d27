"""The batches that are selected on the map, their waypoints and the picked hex. All are in the address."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from django.utils.http import urlencode

from newdawn.atlas.places import find_hex
from newdawn.core.lookup import in_order
from newdawn.engine.forecast.idle import idle_forces, in_stacks
from newdawn.military.rules.batch_names import batches_called
from newdawn.military.rules.movement.routes import MAX_WAYPOINTS, Move
from newdawn.military.rules.state import Batch
from newdawn.web.play.forces import movable
from newdawn.web.play.visit import Visit


@dataclass(frozen=True)
class Selection:
    batches: tuple[str, ...] = ()
    via: tuple[str, ...] = ()
    hex: str = ""

    @property
    def parameters(self) -> dict[str, Sequence[str]]:
        return {"batch": self.batches, "via": self.via, "hex": [self.hex] if self.hex else []}

    def link(self, visit: Visit) -> str:
        query = urlencode(visit.parameters | self.parameters, doseq=True)
        return f"{visit.root}map/?{query}".removesuffix("?")

    def adding(self, keys: Iterable[str]) -> Self:
        return replace(self, batches=tuple(dict.fromkeys([*self.batches, *keys])))

    def without(self, keys: Sequence[str]) -> Self:
        return replace(self, batches=tuple(key for key in self.batches if key not in keys))


class Stack(NamedTuple):
    """Batches that one press selects."""

    hex: str
    batches: tuple[str, ...]

    @property
    def selection(self) -> Selection:
        return Selection(self.batches, hex=self.hex)


def ready_batches(visit: Visit) -> dict[str, Batch]:
    """Return, by id, the batches that can take an order, as a march would find them."""
    offered = movable(visit)
    # A march sets out before any batch boards, so it starts from where the order will find the batch.
    batches = visit.plan.view(Move).nation.forces.batches if offered else {}
    return {each.id: each for each in in_order(batches) if each.id in offered}


def idle_stacks(visit: Visit) -> list[Stack]:
    """Return each idle army, and together the other idle batches of each hex."""
    stacks = in_stacks(idle_forces(visit.plan)) if visit.is_open else []
    return [Stack(stack[0].hex, tuple(key for each in stack for key in each.batches)) for stack in stacks]


def next_idle(stacks: Sequence[Stack], selection: Selection) -> Stack | None:
    """Return the stack after the one that is selected, so that one can be passed over."""
    at = (place for place, each in enumerate(stacks) if set(each.batches) & set(selection.batches))
    return stacks[(next(at, -1) + 1) % len(stacks)] if stacks else None


def asked_selection(visit: Visit, ready: dict[str, Batch], idle: Sequence[Stack]) -> Selection:
    """Read the address. It may be an old one, so a batch that can no longer take orders is left out."""
    asked = visit.request.GET
    if "idle" in asked and idle:
        return idle[0].selection
    names = dict.fromkeys([*asked.getlist("batch"), *asked.getlist("army")]) if ready else ()
    called = {each.id for name in names for each in batches_called(name, visit.planned)}
    batches = tuple(key for key in ready if key in called)
    stops = (label_of(each, visit) for each in asked.getlist("via")[: MAX_WAYPOINTS * bool(batches)])
    return Selection(batches, tuple(filter(None, stops)), asked.get("hex", ""))


def label_of(typed: str, visit: Visit) -> str | None:
    label = find_hex(typed, visit.planned.places)
    return label if label and label in visit.briefing.extent else None
