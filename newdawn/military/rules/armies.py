"""Orders that name batches, and group them into armies."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.names import name_fault
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.core.wording import series
from newdawn.factions.rules.context import notes_of
from newdawn.military.rules.batch_names import (
    BatchNames,
    armies_of,
    army_called,
    batches_called,
    no_such_force,
)
from newdawn.military.rules.batches import army_options, batch_options
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation, MilitaryView

NO_NAME = "none"


def army_name_faults(name: str, nation: MilitaryNation) -> Iterator[Objection]:
    """Yields why an army cannot go by this name, unless one already does."""
    if army_called(name, nation) is None and (fault := name_fault(name, _names_in_use(nation))):
        yield error(fault)


def _names_in_use(nation: MilitaryNation) -> list[str]:
    """Armies and nicknames stand in the same place in an order, so no two may be alike."""
    forces = nation.forces
    nicknames = (each.name for each in forces.batches.values() if each.name)
    return [*armies_of(nation), *nicknames, *(each.army for each in forces.rally_points if each.army)]


class Nickname(Order):
    """Give a batch a name, which serves in orders in place of its id. Rivals never learn it."""

    type: Literal["nickname"] = "nickname"
    batch: terms.Id
    """One of your batches."""
    name: terms.Name
    """Its name, or none to take its name away."""

    syntax = "nickname {batch} {name}"
    example = 'nickname B1 "Old Guard"'
    step = Step.ORGANISATION
    topic = "military"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"batch": batch_options(view, broken=True)}

    def subject(self, view: MilitaryView) -> str:
        return f"the name of batch {self.batch}"

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        if not (found := batches_called(self.batch, view)):
            yield no_such_force(self.batch, view.nation)
        elif self.name.casefold() != NO_NAME:
            others = [name for name in _names_in_use(view.nation) if name != found[0].name]
            if fault := name_fault(self.name, others):
                yield error(fault)

    def apply(self, context: MilitaryContext) -> None:
        context.nation.forces.batches[self.batch].name = (
            None if self.name.casefold() == NO_NAME else self.name
        )


class _Regrouping(Order):
    batches: BatchNames

    step = Step.ORGANISATION
    topic = "military"

    def _strangers(self, view: MilitaryView) -> Iterator[Objection]:
        if not self.batches:
            yield error("Name at least one batch.")
        yield from (
            no_such_force(each, view.nation) for each in self.batches if not batches_called(each, view)
        )

    def _named(self, view: MilitaryView) -> list[Batch]:
        return list({each.id: each for name in self.batches for each in batches_called(name, view)}.values())


class Detach(_Regrouping):
    """Take batches out of their armies. They keep their orders, and wait for nobody."""

    type: Literal["detach"] = "detach"
    batches: BatchNames
    """The batches that leave. An army's name stands for all of its batches."""

    syntax = "detach {batches}"
    example = "detach B2"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        batches = view.nation.forces.batches
        members = [each for each in batch_options(view, broken=True) if batches[each[0]].army]
        return {"batches": army_options(view) + members}

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        yield from self._strangers(view)
        yield from (error(f"{each.id} is in no army.") for each in self._named(view) if not each.army)

    def apply(self, context: MilitaryContext) -> None:
        for batch in self._named(context):
            batch.army, batch.in_step = None, False


class FormArmy(_Regrouping):
    """Form an army, or add batches to one. It takes one order for all of them, and arrives together."""

    type: Literal["army"] = "army"
    name: terms.Name
    """A new name, or that of an army which they join. Rivals never learn it."""
    batches: BatchNames
    """Its batches, which leave any other army. An army's name stands for all of its batches."""

    syntax = "army {name} {batches}"
    example = 'army "First Army" B1, B2'

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"batches": army_options(view) + batch_options(view, broken=True)}

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        yield from army_name_faults(self.name, view.nation)
        yield from self._strangers(view)
        placed, army = notes_of(view).get(FormArmy, ()), army_called(self.name, view.nation)
        for batch in self._named(view):
            if batch.id in placed and batch.army != army:
                yield error(f"Another order puts {batch.id} in {batch.army}. Keep only one.")

    def apply(self, context: MilitaryContext) -> None:
        nation, batches = context.nation, self._named(context)
        army, absorbed = army_called(self.name, nation) or self.name, self._whole_armies(nation)
        for batch in batches:
            batch.army = army
        context.notes.setdefault(FormArmy, set()).update(each.id for each in batches)
        nation.forces.rally_points = [
            replace(each, army=army) if each.army in absorbed else each for each in nation.forces.rally_points
        ]
        ids = [each.id for each in batches]
        context.tell("army", f"{series(ids)} joined {army}.", hex=batches[0].hex, batches=ids)

    def _whole_armies(self, nation: MilitaryNation) -> Sequence[str]:
        return [army for each in self.batches if (army := army_called(each, nation))]
