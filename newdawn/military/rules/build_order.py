"""The order to build, with its checks that ships have water and aircraft a runway."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from newdawn.atlas.hexes import distance, neighbours
from newdawn.atlas.orders import OptionalHexName
from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, Order, error, named_options, unknown
from newdawn.core.wording import counted
from newdawn.economy.rules.build_orders import ONLY_UNITS_REPEAT
from newdawn.economy.rules.prospecting import own_hexes, trespass
from newdawn.economy.rules.siting import best_plot, plot_faults
from newdawn.economy.rules.state import Job
from newdawn.military.rules.movement.airfields import runways
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import MilitaryContext, MilitaryNation, MilitaryView
from newdawn.military.rules.terrain import mobility_of
from newdawn.research.rules.catalogue import catalogue_of
from newdawn.research.rules.designs import in_use
from newdawn.research.rules.metacaps import beyond_technology


def _yards(view: MilitaryView, design: str, rules: MilitaryRules) -> Iterator[tuple[str, str]]:
    """Each hex that can build the unit, nearest the capital first, with the hex in which it then appears."""
    nation, catalogue = view.nation, catalogue_of(view, rules)
    specs, chart = catalogue[design], nation.chart
    mobility = mobility_of(specs, rules)
    fields = runways(nation, catalogue) if mobility.runway else nation.territory
    sites = sorted(set(nation.territory).intersection(fields))
    for label in sorted(sites, key=partial(distance, nation.capital)):
        for slip in neighbours(label) if "naval" in specs.tags else (label,):
            if slip in chart and chart[slip].terrain in mobility.costs:
                yield label, slip
                break


def no_berth(view: MilitaryView, design: str, label: str | None, rules: MilitaryRules) -> Iterator[Objection]:
    if not any(label in (yard, None) for yard, _ in _yards(view, design, rules)):
        yards = dict(_yards(view, design, rules))
        sites = ", ".join(map(view.hex_name, sorted(yards)))
        places = f"It can be built at {sites}." if yards else "You have no such hex."
        yield error(
            f"A ship needs a coast, an aircraft a runway, and any unit ground that it can stand on. {places}"
        )


def berth(view: MilitaryView, design: str, label: str, rules: MilitaryRules) -> str:
    """Where a finished unit appears, even if its yard no longer suits it."""
    slips = []
    for yard, slip in _yards(view, design, rules):
        if yard == label:
            return slip
        slips.append(slip)
    return slips[0] if slips else label


def too_advanced(metacaps: list[str], nation: MilitaryNation, rules: MilitaryRules) -> Iterator[Objection]:
    """Yields an error for each captured Meta-Cap that is too advanced for the nation to make."""
    for metacap in (nation.research.metacaps[key] for key in dict.fromkeys(metacaps)):
        lacks = (
            beyond_technology(metacap.type, metacap.caps, nation.research.levels, rules)
            if metacap.origin
            else []
        )
        yield from (error(f"{metacap.name} can come only from salvage: {lack}") for lack in lacks)


class Build(Order):
    """Add units or structures to the end of the build queue."""

    type: Literal["build"] = "build"
    count: terms.Quantity
    """How many."""
    design: terms.Name
    """What to build."""
    hex: OptionalHexName = None
    """Where. Left out, a suitable hex is chosen."""
    repeat: terms.Flag = False
    """For units: start the job again, at the end of the queue, each time that it is finished."""

    syntax = "build {count} {design} [at {hex}] [repeat]"
    example = 'build 2 "Farm" at K12'
    step = Step.BUILDING
    topic = "economy"
    queued = True

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        return {"design": named_options(in_use(view.nation.research)), "hex": own_hexes(view)}

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        nation, limits = view.nation, rules.structures
        if self.count > limits.max_order:
            yield error(f"One order builds at most {limits.max_order}.")
        if len(nation.economy.queue) >= limits.max_jobs:
            yield error(f"The build queue holds at most {counted(limits.max_jobs, 'job')}.")
        homeless = list(trespass(self.hex or nation.capital, view))
        yield from homeless
        if (design := lookup.find(nation.research.designs, self.design)) is None:
            yield unknown("design", self.design, [each.name for each in in_use(nation.research)])
        elif design.retired:
            yield error(f"The design {design.name} is {'captured' if design.origin else 'retired'}.")
        elif not homeless:
            yield from too_advanced(design.metacaps, nation, rules)
            specs = catalogue_of(view, rules)[design.id]
            if specs.propulsion:
                yield from no_berth(view, design.id, self.hex, rules)
            elif self.repeat:
                yield error(ONLY_UNITS_REPEAT)
            else:
                yield from plot_faults(view, specs, self.count, self._site(view, design.id, rules), rules)

    def _site(self, view: MilitaryView, design: str, rules: MilitaryRules) -> str:
        if self.hex:
            return self.hex
        specs = catalogue_of(view, rules)[design]
        if specs.propulsion:
            return next(yard for yard, _ in _yards(view, design, rules))
        return best_plot(view.nation, specs, self.count, rules)

    def apply(self, context: MilitaryContext) -> None:
        nation = context.nation
        design = lookup.get(nation.research.designs, self.design).id
        site, again = self._site(context, design, context.rules), self.count if self.repeat else 0
        nation.economy.queue.append(Job(nation.next_id("J"), design, site, self.count, repeat=again))
