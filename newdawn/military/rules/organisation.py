"""Orders that split, merge and disband batches, and set their stance."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from newdawn.atlas.orders import OptionalHexName
from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, error, warning, word_options
from newdawn.core.schema import Percent
from newdawn.core.wording import counted
from newdawn.military.rules.army_orders import ArmyOrder, force_options
from newdawn.military.rules.batch_names import BatchName
from newdawn.military.rules.batches import (
    BatchOrder,
    batch_options,
    cargo_of,
    promise_of,
    remove_batch,
    set_promise,
    specs_of,
    unavailable,
)
from newdawn.military.rules.headcount import count_units
from newdawn.military.rules.movement.routes import march_objections, set_out
from newdawn.military.rules.movement.stranding import is_cut_off
from newdawn.military.rules.schema import Layer, MilitaryRules, Stance
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryView, Promise
from newdawn.military.rules.terrain import open_layers
from newdawn.research.rules.stats import DesignStat


def _entangled(batch: Batch, view: MilitaryView) -> Iterator[Objection]:
    if batch.carrier or cargo_of(view.nation, batch):
        yield error(f"{batch.id} is carrying or being carried.")


class Split(BatchOrder):
    """Detach units as a new batch, with the same morale and experience."""

    type: Literal["split"] = "split"
    units: terms.Quantity
    """How many to detach."""
    hex: OptionalHexName = None
    """Where the new batch sets out for, at once. It then leaves its army."""

    syntax = "split {batch} {units} [to {hex}]"
    example = "split B1 4 to K12"
    step = Step.MUSTER

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        yield from _entangled(batch, view)
        if self.units >= batch.units:
            yield error(f"{batch.id} has {counted(batch.units, 'unit')}, and must keep at least one.")
        if len(view.nation.forces.batches) >= rules.logistics.max_batches:
            yield error(f"Forces can be split into at most {counted(rules.logistics.max_batches, 'batch')}.")
        if self.hex:
            yield from march_objections(batch, self.hex, view, rules)

    def apply(self, context: MilitaryContext) -> None:
        parent = self.its_batch(context)
        parent.units -= self.units
        batch = replace(
            parent, id=context.nation.next_id("B"), units=self.units, disabled=0, damage=0, name=None
        )
        context.nation.forces.batches[batch.id] = batch
        set_promise(context, batch.id, promise_of(context, parent.id))
        context.tell(
            "split",
            f"{batch.id} now has {counted(self.units, 'unit')} from {parent.id}.",
            batches=[batch.id, parent.id],
        )
        if self.hex:
            batch.duty, batch.army, batch.in_step = None, None, False
            set_out(context, batch, self.hex)


class Merge(BatchOrder):
    """Join two batches of one design in one hex. Morale and experience are averaged, and damage adds up."""

    type: Literal["merge"] = "merge"
    into: BatchName
    """The batch that remains."""

    syntax = "merge {batch} into {into}"
    example = "merge B2 into B1"
    step = Step.MUSTER

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return dict.fromkeys(("batch", "into"), batch_options(view))

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if absent := list(unavailable(self.into, view)):
            yield from absent
            return
        other = view.nation.forces.batches[self.into]
        if other is batch or (other.design, other.hex) != (batch.design, batch.hex):
            yield error("Only two batches of one design in one hex can merge.")
        yield from _entangled(batch, view)
        yield from _entangled(other, view)
        if other is not batch and self._damage(batch, view, rules)[0]:
            yield warning("Their damage adds up to a whole unit, which is disabled until it is repaired.")

    def _damage(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> tuple[int, int]:
        """The units that their joint damage disables, and what is left on the next."""
        other, health = view.nation.forces.batches[self.into], specs_of(batch, view, rules)[DesignStat.HEALTH]
        damage = batch.damage + other.damage
        return (1, damage - health) if damage >= health and batch.units and other.units else (0, damage)

    def apply(self, context: MilitaryContext) -> None:
        gone, kept = self.its_batch(context), context.nation.forces.batches[self.into]

        def mean(theirs: int, ours: int) -> int:
            return (theirs * gone.heads + ours * kept.heads) // (gone.heads + kept.heads)

        theirs, ours = promise_of(context, gone.id), promise_of(context, kept.id)
        set_promise(
            context,
            kept.id,
            Promise(mean(theirs.training, ours.training), mean(theirs.veterancy, ours.veterancy)),
        )
        for field in ("morale", "training", "veterancy"):
            setattr(kept, field, mean(getattr(gone, field), getattr(kept, field)))
        for field in ("hexes_run", "rounds_fired", "moved", "fought"):
            setattr(kept, field, max(getattr(gone, field), getattr(kept, field)))
        kept.progress, kept.name, kept.army = 0, kept.name or gone.name, kept.army or gone.army
        fallen, kept.damage = self._damage(gone, context, context.rules)
        kept.units += gone.units - fallen
        kept.disabled += gone.disabled + fallen
        remove_batch(context, gone)


class Disband(BatchOrder):
    """Send a batch's crews back to civilian life, at home or if it is cut off. Its equipment is lost."""

    type: Literal["disband"] = "disband"

    syntax = "disband {batch}"
    example = "disband B2"
    step = Step.MUSTER

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if cargo_of(view.nation, batch):
            yield error(f"{batch.id} is carrying other batches, which must get off or disband first.")
        abroad = batch.hex not in view.nation.territory and "naval" not in specs_of(batch, view, rules).tags
        if abroad and not is_cut_off(batch, view, rules):
            yield error(f"{batch.id} has a way home, and must be in your territory to disband.")

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        count_units(context, "disbanded", -batch.heads)
        remove_batch(context, batch)


class TakeStance(ArmyOrder):
    """Say how a batch or an army fights. Attackers close in, defenders use cover, and evaders slip away."""

    type: Literal["stance"] = "stance"
    stance: Annotated[Stance, *terms.WORD]
    """Attack, defend or evade."""
    retreat_at: Annotated[Percent | None, terms.NUMBER] = None
    """The percent of losses at which it withdraws. At 100 it never does."""
    layer: Annotated[Layer | None, *terms.WORD] = None
    """Its height or depth, for aircraft and submarines."""

    syntax = "stance {batch} {stance} [retreat {retreat_at}] [layer {layer}]"
    example = "stance B1 attack retreat 40"
    step = Step.MUSTER

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"batch": force_options(view), "stance": word_options(Stance), "layer": word_options(Layer)}

    def subject(self, view: MilitaryView) -> str:
        return f"the stance of {self.whom(view)}"

    def for_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Self:
        """An army's layer is for those of its batches that can take it."""
        suits = self.layer in open_layers(specs_of(batch, view, rules), rules)
        return self.model_copy(update={"batch": batch.id, "layer": self.layer if suits else None})

    def check_batch(self, batch: Batch, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if self.layer and self.layer not in (layers := open_layers(specs_of(batch, view, rules), rules)):
            yield error(f"{batch.id} can take only these layers: {', '.join(layers)}.")

    def apply(self, context: MilitaryContext) -> None:
        batch = self.its_batch(context)
        batch.stance, batch.layer = self.stance, self.layer or batch.layer
        if self.retreat_at is not None:
            batch.retreat_at = self.retreat_at
