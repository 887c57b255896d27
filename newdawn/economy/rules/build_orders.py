"""Orders that reorder and empty the build queue, and pull structures down."""

from collections.abc import Iterator
from typing import Literal

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import multiplied
from newdawn.core.orders import Choices, Objection, Order, error
from newdawn.economy.rules.building import materials
from newdawn.economy.rules.schema import EconomyRules
from newdawn.economy.rules.state import EconomyContext, EconomyView, Job
from newdawn.research.rules.catalogue import Catalogue


class JobOrder(Order):
    job: terms.Id
    """A job in the build queue."""

    step = Step.BUILDING
    topic = "economy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        designs, queue = view.nation.research.designs, view.nation.economy.queue
        return {"job": [(job.id, f"{job.id}: {job.count} × {designs[job.design].name}") for job in queue]}

    def subject(self, view: EconomyView) -> str:
        return f"what happens to {self.job}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        if all(job.id != self.job for job in view.nation.economy.queue):
            yield error(f"There is no job {self.job} in the build queue.")

    def withdraw(self, context: EconomyContext) -> Job:
        queue = context.nation.economy.queue
        return queue.pop([job.id for job in queue].index(self.job))


class Requeue(JobOrder):
    """Move a job to another place in the build queue. Its progress is kept."""

    type: Literal["queue"] = "queue"
    place: terms.Quantity
    """Its new place in the queue, where 1 is the front."""

    syntax = "queue {job} {place}"
    example = "queue J2 1"
    queued = True

    def apply(self, context: EconomyContext) -> None:
        context.nation.economy.queue.insert(self.place - 1, self.withdraw(context))


class Cancel(JobOrder):
    """Take a job out of the build queue. Its materials come back, and its Industry is lost."""

    type: Literal["cancel"] = "cancel"

    syntax = "cancel {job}"
    example = "cancel J2"

    def apply(self, context: EconomyContext) -> None:
        job = self.withdraw(context)
        specs = Catalogue(context.nation.research, context.rules)[job.design]
        context.ledger.receive(multiplied(materials(specs), len(job.begun)), "Cancelled building")
        name = context.nation.research.designs[job.design].name
        context.tell(
            "cancelled", f"Work on {job.count} × {name} at {context.hex_name(job.hex)} was cancelled."
        )


ONLY_UNITS_REPEAT = "Only units can be built again and again, since each structure needs a plot."


class Repeat(JobOrder):
    """Have a job of units start again at the end of the queue each time that it is finished."""

    type: Literal["repeat"] = "repeat"
    count: terms.Amount
    """How many it builds each time. At 0 it finishes what is queued, and ends."""

    syntax = "repeat {job} {count}"
    example = "repeat J2 4"
    queued = True

    def subject(self, view: EconomyView) -> str:
        return f"whether {self.job} repeats"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        yield from super().check(view, rules)
        if self.count > rules.structures.max_order:
            yield error(f"One order builds at most {rules.structures.max_order}.")
        for job in (each for each in view.nation.economy.queue if each.id == self.job and self.count):
            design = view.nation.research.designs[job.design]
            if rules.templates[design.template].host != "unit":
                yield error(ONLY_UNITS_REPEAT)
            elif design.retired:
                yield error(f"The design {design.name} is retired.")

    def apply(self, context: EconomyContext) -> None:
        next(job for job in context.nation.economy.queue if job.id == self.job).repeat = self.count


class Demolish(Order):
    """Pull down a structure, to free its plot and end its upkeep from next month."""

    type: Literal["demolish"] = "demolish"
    structure: terms.Id
    """The structure to pull down."""

    syntax = "demolish {structure}"
    example = "demolish S4"
    step = Step.BUILDING
    topic = "economy"

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        designs, standing = view.nation.research.designs, lookup.in_order(view.nation.economy.structures)
        return {
            "structure": [
                (each.id, f"{each.id}: {designs[each.design].name} at {view.hex_name(each.hex)}")
                for each in standing
            ]
        }

    def subject(self, view: EconomyView) -> str:
        return f"what happens to {self.structure}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        if self.structure not in view.nation.economy.structures:
            yield error(f"You have no structure {self.structure}.")

    def apply(self, context: EconomyContext) -> None:
        structure = context.nation.economy.structures.pop(self.structure)
        name = context.nation.research.designs[structure.design].name
        context.tell(
            "demolished",
            f"The {name} at {context.hex_name(structure.hex)} was pulled down.",
            hex=structure.hex,
        )
