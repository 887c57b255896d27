"""Working through the build queue."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from newdawn.core.goods import BUILDING, INDUSTRY, Bill
from newdawn.core.totals import ceil_div
from newdawn.core.wording import counted
from newdawn.economy.rules.shortages import CREWS, name_lacks
from newdawn.economy.rules.state import EconomyContext, EconomyNation, Item, Job, Structure
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.stats import DesignStat


class Delivery(NamedTuple):
    design: str
    hex: str
    units: int


class Wait(NamedTuple):
    lack: str
    why: str
    hex: str


def materials(specs: Specs) -> Bill:
    return {good: amount for good, amount in specs.price.items() if good != INDUSTRY}


def recruits(nation: EconomyNation, catalogue: Catalogue) -> int:
    """The citizens already taken as crews for units that are being built."""
    return sum(len(job.begun) * catalogue[job.design][DesignStat.CREW] for job in nation.economy.queue)


def build(context: EconomyContext, catalogue: Catalogue, free_hands: int) -> list[Delivery]:
    """Raises finished structures, and returns all that was finished.

    Each item is funded and finished by itself, so one large order and many small ones come to the same.
    """
    economy = context.nation.economy
    finished: Counter[tuple[str, str]] = Counter()
    waits: list[Wait] = []
    for job in economy.queue:
        specs = catalogue[job.design]
        for item in job.begun:
            _work_on(context, item, specs)
        under_way = len(job.begun)
        free_hands = _begin(context, job, specs, free_hands, waits)
        if begun := sum(not _is_done(item, specs) for item in job.begun[under_way:]):
            name = context.nation.research.designs[job.design].name
            text = f"Work began on {begun} × {name} at {context.hex_name(job.hex)}."
            context.tell("job_begun", text, job.id, hex=job.hex)
        unfinished = [item for item in job.begun if not _is_done(item, specs)]
        finished[job.design, job.hex] += len(job.begun) - len(unfinished)
        job.begun = unfinished
    economy.queue = _next_queue(context.nation)
    deliveries = list(_deliver(context, catalogue, +finished))
    # What is left waiting is told last, after what was begun and finished.
    for wait in waits:
        context.warn("job_waiting", wait.why, wait.lack, hex=wait.hex)
    return deliveries


def _next_queue(nation: EconomyNation) -> list[Job]:
    """A finished job that repeats goes to the back, so that it cannot starve the others."""
    queue, designs = nation.economy.queue, nation.research.designs
    again = [job for job in queue if job.repeat and not job.count and not designs[job.design].retired]
    return [job for job in queue if job.count] + [replace(job, waiting=job.repeat) for job in again]


def _work_on(context: EconomyContext, item: Item, specs: Specs) -> None:
    price = specs.price[INDUSTRY]
    instalment = min(ceil_div(price, specs.template.months), max(0, price - item.industry))
    paid = context.ledger.pay_up_to(INDUSTRY, instalment, "Building", BUILDING)
    item.industry += paid
    item.months += bool(paid or not instalment)


def _is_done(item: Item, specs: Specs) -> bool:
    return item.industry >= specs.price[INDUSTRY] and item.months >= specs.template.months


def _begin(context: EconomyContext, job: Job, specs: Specs, free_hands: int, waits: list[Wait]) -> int:
    bill, crew = materials(specs), specs[DesignStat.CREW]
    while job.waiting:
        if lacks := context.ledger.lacks({**bill, INDUSTRY: 1}) + [CREWS] * (crew > free_hands):
            waits.append(Wait(lacks[0], _why_waiting(context, job, specs, lacks, free_hands), job.hex))
            break
        context.ledger.pay(bill, "Building", BUILDING)
        free_hands -= crew
        job.waiting -= 1
        job.begun.append(Item())
        _work_on(context, job.begun[-1], specs)
    return free_hands


def _why_waiting(context: EconomyContext, job: Job, specs: Specs, lacks: list[str], free_hands: int) -> str:
    """Says, for each thing that the job lacks, how much one item needs and how much is left."""
    name = context.nation.research.designs[job.design].name
    what, each = (f"The {name}", "it") if job.waiting == 1 else (f"{job.waiting} × {name}", "each")
    opening = f"{what} at {context.hex_name(job.hex)} must wait for"
    sentences = []
    for lack in lacks:
        needed = specs[DesignStat.CREW] if lack == CREWS else specs.price[lack]
        left = free_hands if lack == CREWS else context.ledger.available(lack)
        remaining = counted(left, "is", "are") if left > 0 else "you have none"
        lacking = name_lacks([lack], context.rules)
        sentences.append(f"{opening} {lacking}: {each} needs {needed:,}, and {remaining} left.")
        opening = "The job must also wait for"
    return " ".join(sentences)


def _deliver(
    context: EconomyContext, catalogue: Catalogue, finished: Counter[tuple[str, str]]
) -> Iterator[Delivery]:
    for (design, label), count in sorted(finished.items()):
        name = context.nation.research.designs[design].name
        context.tell(
            "built", f"You finished building {count} × {name} at {context.hex_name(label)}.", hex=label
        )
        yield Delivery(design, label, count)
        if catalogue[design].template.host == "structure":
            for _ in range(count):
                raise_structure(context.nation, design, label, context.month)


def raise_structure(nation: EconomyNation, design: str, label: str, month: int = 0) -> None:
    structure = Structure(nation.next_id("S"), design, label, formed=month)
    nation.economy.structures[structure.id] = structure
