"""Orders that fill, reorder and empty the build queue."""

from collections.abc import Iterator
from typing import Literal

from newdawn.atlas.orders import OptionalHexLabel
from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import multiplied
from newdawn.core.orders import Choices, Objection, Order, error, named_options, unknown, warning
from newdawn.economy.rules.building import materials
from newdawn.economy.rules.prospecting import own_hexes, trespass
from newdawn.economy.rules.schema import EconomyRules, EconomyStat
from newdawn.economy.rules.state import EconomyDesk, EconomyNation, EconomyView, Job
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import in_use
from newdawn.research.rules.specs import Specs


def free_plots(nation: EconomyNation, label: str, rules: EconomyRules) -> int:
    designs, economy = nation.research.designs, nation.economy
    standing = sum(structure.hex == label for structure in economy.structures.values())
    ordered = sum(
        job.count
        for job in economy.queue
        if job.hex == label and rules.templates[designs[job.design].template].host == "structure"
    )
    return rules.structures.plots - standing - ordered


def _mined(specs: Specs) -> list[str]:
    return [tag for each in specs.provides if each.stat == EconomyStat.EXTRACTION for tag in each.when]


def _has_reserve(nation: EconomyNation, label: str, resource: str) -> bool:
    reserve = nation.chart[label].reserves.get(resource)
    return reserve is not None and reserve.left > 0


class Build(Order):
    """Add units or structures to the end of the build queue."""

    type: Literal["build"] = "build"
    count: terms.Quantity
    """How many."""
    design: terms.Name
    """What to build."""
    hex: OptionalHexLabel = None
    """Where. Left out, units appear at the capital and structures go where they fit."""

    syntax = "build {count} {design} [at {hex}]"
    example = 'build 2 "Farm" at K12'
    step = Step.BUILDING
    queued = True

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        return {"design": named_options(in_use(view.nation.research)), "hex": own_hexes(view)}

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        nation, limits = view.nation, rules.structures
        if self.count > limits.max_order:
            yield error(f"One order builds at most {limits.max_order}.")
        if len(nation.economy.queue) >= limits.max_jobs:
            yield error(f"The build queue holds at most {limits.max_jobs} jobs.")
        design = lookup.find(nation.research.designs, self.design)
        if design is None:
            yield unknown("design", self.design, [each.name for each in in_use(nation.research)])
        elif design.retired:
            yield error(f"The design {design.name} is retired.")
        if self.hex is not None:
            yield from trespass(self.hex, view)
        elif not nation.territory:
            yield error("You have no territory to build in.")
        if design and (self.hex in nation.territory or (self.hex is None and nation.territory)):
            yield from self._check_site(nation, Catalogue(nation.research, rules)[design.id], rules)

    def _check_site(self, nation: EconomyNation, specs: Specs, rules: EconomyRules) -> Iterator[Objection]:
        if specs.template.host == "unit":
            return
        label = self._site(nation, specs, rules)
        if (free := free_plots(nation, label, rules)) < self.count:
            yield error(f"{label} has room for {max(0, free)} more structures, counting those on order.")
        for resource in _mined(specs):
            if not _has_reserve(nation, label, resource):
                yield warning(f"{label} has no known reserve of {rules.goods[resource].name}.")

    def _site(self, nation: EconomyNation, specs: Specs, rules: EconomyRules) -> str:
        if self.hex or specs.template.host == "unit":
            return self.hex or nation.capital

        def merit(label: str) -> tuple[bool, int, int]:
            free = free_plots(nation, label, rules)
            return free >= self.count, sum(_has_reserve(nation, label, each) for each in _mined(specs)), free

        return max(nation.territory, key=merit)

    def apply(self, desk: EconomyDesk) -> None:
        nation = desk.nation
        design = lookup.get(nation.research.designs, self.design).id
        site = self._site(nation, Catalogue(nation.research, desk.rules)[design], desk.rules)
        nation.economy.queue.append(Job(nation.next_id("J"), design, site, self.count))


class JobOrder(Order):
    job: terms.Id
    """A job in the build queue."""

    step = Step.BUILDING

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        designs, queue = view.nation.research.designs, view.nation.economy.queue
        return {"job": [(job.id, f"{job.id}: {job.count} x {designs[job.design].name}") for job in queue]}

    def subject(self, view: EconomyView) -> str:
        return f"what happens to {self.job}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        if all(job.id != self.job for job in view.nation.economy.queue):
            yield error(f"There is no job {self.job} in the build queue.")

    def withdraw(self, desk: EconomyDesk) -> Job:
        queue = desk.nation.economy.queue
        return queue.pop([job.id for job in queue].index(self.job))


class Requeue(JobOrder):
    """Move a job to another place in the build queue. Its progress is kept."""

    type: Literal["queue"] = "queue"
    place: terms.Quantity
    """1 is the front."""

    syntax = "queue {job} {place}"
    example = "queue J2 1"
    queued = True

    def apply(self, desk: EconomyDesk) -> None:
        desk.nation.economy.queue.insert(self.place - 1, self.withdraw(desk))


class Cancel(JobOrder):
    """Take a job out of the build queue. Its materials come back, and its Industry is lost."""

    type: Literal["cancel"] = "cancel"

    syntax = "cancel {job}"
    example = "cancel J2"

    def apply(self, desk: EconomyDesk) -> None:
        job = self.withdraw(desk)
        specs = Catalogue(desk.nation.research, desk.rules)[job.design]
        desk.ledger.receive(multiplied(materials(specs), len(job.begun)), "Cancelled building")
        desk.tell("cancelled", f"Job {job.id} was cancelled.")


class Demolish(Order):
    """Pull down a structure, to free its plot and end its upkeep from next month."""

    type: Literal["demolish"] = "demolish"
    structure: terms.Id
    """The structure to pull down."""

    syntax = "demolish {structure}"
    example = "demolish S4"
    step = Step.BUILDING

    @classmethod
    def choices(cls, view: EconomyView, rules: EconomyRules) -> Choices:
        designs, standing = view.nation.research.designs, lookup.in_order(view.nation.economy.structures)
        return {
            "structure": [
                (each.id, f"{each.id}: {designs[each.design].name} at {each.hex}") for each in standing
            ]
        }

    def subject(self, view: EconomyView) -> str:
        return f"what happens to {self.structure}"

    def check(self, view: EconomyView, rules: EconomyRules) -> Iterator[Objection]:
        if self.structure not in view.nation.economy.structures:
            yield error(f"You have no structure {self.structure}.")

    def apply(self, desk: EconomyDesk) -> None:
        structure = desk.nation.economy.structures.pop(self.structure)
        name = desk.nation.research.designs[structure.design].name
        desk.tell("demolished", f"The {name} at {structure.hex} was pulled down.")
