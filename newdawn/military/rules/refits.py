"""Moving a batch or a structure to another design."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import Bill, multiplied, summed
from newdawn.core.orders import Choices, Objection, Order, error, named_options, unknown
from newdawn.economy.rules.state import Structure
from newdawn.military.rules.batches import batch_options, cargo_of, unavailable
from newdawn.military.rules.build_order import too_advanced
from newdawn.military.rules.relics.search import is_relic
from newdawn.military.rules.salvage.workshop import pay_or_skip, use_systems
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Batch, MilitaryContext, MilitaryNation, MilitaryView
from newdawn.military.rules.upkeep import in_supply
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import in_use
from newdawn.research.rules.metacaps import measure
from newdawn.research.rules.state import Design, Mount
from newdawn.research.rules.stats import DesignStat


def _heads(force: Batch | Structure) -> int:
    return force.heads if isinstance(force, Batch) else 1


def _price_of(part: str, design: Design, catalogue: Catalogue) -> Bill:
    """What one such part adds to the design's price, with no special materials."""
    others = design.metacaps
    others.remove(part)
    whole, rest = (
        catalogue.appraise(replace(design, parts=tuple(map(Mount, parts)), materials=())).price
        for parts in (design.metacaps, others)
    )
    return {good: due - rest.get(good, 0) for good, due in whole.items()}


class Refit(Order):
    """Move a batch or a structure to another design, from next month. Salvaged systems are fitted free."""

    type: Literal["refit"] = "refit"
    target: terms.Id
    """A batch in supply, or a structure."""
    design: terms.Name
    """The new design. It must have the same template and type of propulsion."""

    syntax = "refit {target} to {design}"
    example = 'refit B1 to "Militia II"'
    step = Step.BUILDING
    topic = "military"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        designs, standing = view.nation.research.designs, lookup.in_order(view.nation.economy.structures)
        structures = [
            (each.id, f"{each.id}: {designs[each.design].name} at {view.hex_name(each.hex)}")
            for each in standing
        ]
        return {
            "target": batch_options(view) + structures,
            "design": named_options(in_use(view.nation.research)),
        }

    def subject(self, view: MilitaryView) -> str:
        return f"what happens to {self.target}"

    def force(self, nation: MilitaryNation) -> Batch | Structure | None:
        return nation.forces.batches.get(self.target) or nation.economy.structures.get(self.target)

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        nation, force = view.nation, self.force(view.nation)
        design = lookup.find(nation.research.designs, self.design)
        if force is None:
            yield error(f"You have no batch or structure {self.target}.")
        elif isinstance(force, Batch):
            yield from unavailable(force.id, view)
            if force.carrier or cargo_of(nation, force) or not in_supply(force.hex, nation, rules):
                yield error(f"{force.id} must be in supply, and neither carrying nor carried.")
        if design is None or design.retired:
            yield unknown("design in use", self.design, [each.name for each in in_use(nation.research)])
        elif force is not None:
            catalogue = Catalogue(nation.research, rules)
            old, new = catalogue[force.design], catalogue[design.id]
            if force.design == design.id or (old.template, old.propulsion) != (new.template, new.propulsion):
                yield error("A refit is to another design with the same template and type of propulsion.")
            yield from too_advanced(list(self._parts(nation, force, design)[1]), nation, rules)

    @staticmethod
    def _parts(
        nation: MilitaryNation, force: Batch | Structure, design: Design
    ) -> tuple[Counter[str], Counter[str]]:
        """The new parts that come out of salvage, and those that must be made."""
        new = Counter(design.metacaps) - Counter(nation.research.designs[force.design].metacaps)
        wanted = Counter(multiplied(new, _heads(force)))
        salvaged = wanted & Counter(nation.forces.systems)
        return salvaged, wanted - salvaged

    def bill(
        self, nation: MilitaryNation, force: Batch | Structure, design: Design, rules: MilitaryRules
    ) -> Bill:
        """The new parts' share of the price. In no good is it less than what the new design costs more."""
        catalogue, metacaps = Catalogue(nation.research, rules), nation.research.metacaps
        old, new, heads = catalogue[force.design], catalogue[design.id], _heads(force)
        salvaged, made = self._parts(nation, force, design)
        points = sum(
            max(1, measure(metacaps[key].type, metacaps[key].caps, rules).cost) * count
            for key, count in made.items()
        )
        cost = new[DesignStat.COST]
        # A relic is fitted whole, so it takes none of the rare goods that making one would.
        relics = [key for key in design.metacaps if key not in made and is_relic(metacaps[key])]
        price = Counter(new.price) - Counter(summed(_price_of(key, design, catalogue) for key in relics))
        share = multiplied(
            price if relics else new.price,
            rules.logistics.refit_least * heads * cost + points * 100,
            100 * cost,
        )
        paid_for = summed(
            [
                multiplied(old.price, heads),
                *(multiplied(_price_of(key, design, catalogue), count) for key, count in salvaged.items()),
            ]
        )
        return {
            good: max(due, new.price[good] * heads - paid_for.get(good, 0)) for good, due in share.items()
        }

    def apply(self, context: MilitaryContext) -> None:
        nation, rules, force = context.nation, context.rules, self.force(context.nation)
        assert force is not None
        design = lookup.get(nation.research.designs, self.design)
        salvaged, _ = self._parts(nation, force, design)
        if pay_or_skip(
            context, self.bill(nation, force, design, rules), "Refits", f"The refit of {force.id}"
        ):
            for key, count in salvaged.items():
                use_systems(nation, key, count)
            force.refit = design.id


def finish_refits(context: MilitaryContext) -> None:
    nation = context.nation
    forces: list[Batch | Structure] = [*nation.forces.batches.values(), *nation.economy.structures.values()]
    for force in forces:
        if force.refit:
            force.design, force.refit = force.refit, None
            context.tell(
                "refitted",
                f"{force.id} is now of the design {nation.research.designs[force.design].name}.",
                batches=[force.id],
            )
