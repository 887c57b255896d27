"""Batches carried by other batches."""

from collections.abc import Iterator
from typing import Literal

from newdawn.atlas.hexes import distance
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, error
from newdawn.military.rules.batch_names import BatchName
from newdawn.military.rules.batches import BatchOrder, batch_options, cargo_of, unavailable
from newdawn.military.rules.movement.routes import stop
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation, MilitaryView
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.stats import DesignStat


def spare_hold(carrier: Batch, nation: MilitaryNation, catalogue: Catalogue) -> int:
    """The room left in a carrier, which is below 0 if it has lost loaded units.

    In a refit, the smaller hold counts.
    """
    loaded = sum(each.heads * catalogue[each.design].template.bulk for each in cargo_of(nation, carrier))
    hold = min(catalogue[key][DesignStat.TRANSPORT] for key in (carrier.design, carrier.refit) if key)
    return carrier.units * hold - loaded


class Board(BatchOrder):
    """Put a ground batch aboard a transport in its hex, or a ship in the next. It does not fight there."""

    type: Literal["board"] = "board"
    carrier: BatchName
    """The batch that carries it."""

    syntax = "board {batch} {carrier}"
    example = "board B1 B2"
    step = Step.MOVEMENT

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return dict.fromkeys(("batch", "carrier"), batch_options(view))

    def subject(self, view: MilitaryView) -> str:
        return f"where {self.batch} goes"

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if absent := list(unavailable(self.carrier, view)):
            yield from absent
            return
        nation, catalogue = view.nation, Catalogue(view.nation.research, rules)
        carrier, specs = nation.forces.batches[self.carrier], catalogue[batch.design]
        if "ground" not in specs.tags:
            yield error("Only ground batches can be carried.")
        elif carrier is batch:
            yield error("Another batch, with room in its hold, must carry it.")
        elif batch.carrier or carrier.carrier or cargo_of(nation, batch):
            yield error(
                "A batch that is carrying cannot be carried, and one that is carried must disembark first."
            )
        elif distance(batch.hex, carrier.hex) > ("naval" in catalogue[carrier.design].tags):
            yield error(f"{carrier.id} is too far away.")
        elif (load := batch.heads * specs.template.bulk) > (room := spare_hold(carrier, nation, catalogue)):
            why = " during its refit" if carrier.refit else ""
            yield error(f"{batch.id} has a bulk of {load}, and {carrier.id} has room for {room}{why}.")

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        stop(batch)
        batch.carrier, batch.hex = self.carrier, context.nation.forces.batches[self.carrier].hex
