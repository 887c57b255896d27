"""The designs that a nation can build, by purpose, each with the figures that matter in choosing one."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from newdawn.military.rules.build_order import Build
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import in_use
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import Design
from newdawn.web.play.visit import Visit
from newdawn.web.ui.machines import Machine, of_specs
from newdawn.web.ui.purposes import by_purpose
from newdawn.web.ui.stats import chief_figures

_MOST_SAMPLES = 5


class Offer(NamedTuple):
    design: Design
    specs: Specs
    figures: dict[str, int]
    owned: int
    at_once: bool
    """Whether it is ordered from the list. A structure's own form asks where it is to stand."""


class Group(NamedTuple):
    purpose: str
    offers: list[Offer]
    pictures: list[Machine]
    in_hand: bool
    """Whether any of its designs is being built, or is new this month."""


def build_list(visit: Visit) -> list[Group]:
    nation = visit.planned.nation
    catalogue = Catalogue(nation.research, visit.rules)
    owned = Counter(each.design for each in nation.economy.structures.values())
    for batch in nation.forces.batches.values():
        owned[batch.design] += batch.heads

    def offer(design: Design, specs: Specs) -> Offer:
        at_once = bool(specs.propulsion) and visit.is_open and _can_build(visit, design)
        return Offer(design, specs, chief_figures(specs), owned[design.id], at_once)

    designs = sorted(in_use(nation.research), key=lambda each: each.name)
    offers = (offer(each, catalogue[each.id]) for each in designs)
    new = nation.research.designs.keys() - visit.briefing.nation.research.designs.keys()
    in_hand = new | {job.design for job in nation.economy.queue}
    return [
        Group(
            purpose,
            listed,
            _samples(of_specs(each.specs, visit.rules) for each in listed),
            any(each.design.id in in_hand for each in listed),
        )
        for purpose, listed in by_purpose(((each.specs, each) for each in offers), visit.rules).items()
    ]


def _samples(machines: Iterable[Machine]) -> list[Machine]:
    """Returns a few that differ in more than their size."""
    return list({each._replace(size=0): each for each in machines}.values())[:_MOST_SAMPLES]


def _can_build(visit: Visit, design: Design) -> bool:
    fields = {"design": design.name, "count": 1, "hex": ""}
    return visit.plan.applies(Build, fields) and not visit.plan.obstacle(Build, fields)
