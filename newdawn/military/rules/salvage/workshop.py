"""What can be done with salvaged systems."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.goods import INDUSTRY, Bill, multiplied
from newdawn.core.orders import Choices, Objection, Order, error, named_options, unknown
from newdawn.economy.rules.building import recruits
from newdawn.factions.rules.population import workforce
from newdawn.military.rules.batches import crews, muster
from newdawn.military.rules.build_order import berth, no_berth
from newdawn.military.rules.headcount import count_units
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import MilitaryContext, MilitaryNation, MilitaryView
from newdawn.research.rules.captures import lessons_in
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.research.rules.state import Design, MetaCap
from newdawn.research.rules.stats import DesignStat
from newdawn.research.rules.technology import gain_points


def use_systems(nation: MilitaryNation, key: str, count: int) -> None:
    systems = nation.forces.systems
    systems[key] = systems.get(key, 0) - count
    if not systems[key]:
        del systems[key]


def _unstudied(nation: MilitaryNation, keys: list[str]) -> Iterator[Objection]:
    for metacap in (nation.research.metacaps[key] for key in dict.fromkeys(keys)):
        if not metacap.researched:
            yield error(f"{metacap.name} must be studied before it is used.")


def pay_or_skip(context: MilitaryContext, bill: Bill, cause: str, what: str) -> bool:
    if lacks := context.ledger.lacks(bill):
        needs = " and ".join(f"{bill[good]} {context.rules.goods[good].name}" for good in lacks)
        context.warn("order_skipped", f"{what} needs {needs}, and there was not that much.")
    else:
        context.ledger.pay(bill, cause)
    return not lacks


class Kitbash(Order):
    """Assemble units from salvaged systems, one of each part for each unit, for a little Industry."""

    type: Literal["kitbash"] = "kitbash"
    count: terms.Quantity
    """How many units."""
    design: terms.Name
    """A unit design whose every part you hold in salvage."""

    syntax = "kitbash {count} {design}"
    example = 'kitbash 2 "Tank"'
    step = Step.BUILDING
    topic = "military"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        designs, systems = view.nation.research.designs.values(), view.nation.forces.systems
        return {"design": named_options(each for each in designs if set(each.metacaps) <= systems.keys())}

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        nation = view.nation
        design = lookup.find(nation.research.designs, self.design)
        if design is None or rules.templates[design.template].host != "unit":
            yield unknown("unit design", self.design, lookup.names(nation.research.designs))
            return
        yield from _unstudied(nation, design.metacaps)
        for key, each in Counter(design.metacaps).items():
            if (held := nation.forces.systems.get(key, 0)) < each * self.count:
                name = nation.research.metacaps[key].name
                yield error(f"That takes {each * self.count} × {name} from salvage, and you hold {held}.")
        yield from no_berth(view, design.id, None, rules)

    def _bill(self, design: Design, nation: MilitaryNation, rules: MilitaryRules) -> Bill:
        """Salvaged parts are plain, so the materials that the design is built with are paid in full."""
        catalogue = Catalogue(nation.research, rules)
        price, plain = catalogue[design.id].price, catalogue.appraise(replace(design, materials=())).price
        extras = {good: max(0, due - plain.get(good, 0)) for good, due in price.items()}
        hull = catalogue.appraise(replace(design, parts=())).price[INDUSTRY] * rules.salvage.whole_hulls
        hundredths = 100 * hull + (price[INDUSTRY] - hull) * rules.salvage.kitbash
        labour = multiplied({INDUSTRY: hundredths}, self.count, per=100)
        return {**multiplied(extras, self.count), **labour}

    def apply(self, context: MilitaryContext) -> None:
        nation, rules = context.nation, context.rules
        design = lookup.get(nation.research.designs, self.design)
        catalogue = Catalogue(nation.research, rules)
        enlisted = crews(nation, catalogue) + recruits(nation, catalogue)
        needed = self.count * catalogue[design.id][DesignStat.CREW]
        if needed > workforce(nation, rules, context.effects, enlisted).value:
            context.warn(
                "order_skipped", f"Kit-bashing {design.name} needs {needed} free citizens for crews."
            )
        elif pay_or_skip(
            context, self._bill(design, nation, rules), "Kit-bashing", f"Kit-bashing {design.name}"
        ):
            for key in design.metacaps:
                use_systems(nation, key, self.count)
            batch = muster(
                nation,
                design.id,
                berth(context, design.id, nation.capital, rules),
                self.count,
                context.month,
                rules,
            )
            count_units(context, "kitbashed", self.count)
            context.tell(
                "built",
                f"You kit-bashed {self.count} × {design.name} at {context.hex_name(batch.hex)}.",
                hex=batch.hex,
            )


def _teaches(metacap: MetaCap, rules: MilitaryRules) -> str:
    """The subcategory that it needs the highest level of."""
    metacap_type = rules.metacap_types[metacap.type]
    needs = [
        (level, key)
        for each in (metacap_type, *(rules.caps[cap] for cap in metacap.caps))
        for key, level in each.requires.items()
    ]
    return max(needs)[1] if needs else rules.salvage.teaches[metacap_type.kind]


class ReverseEngineer(Order):
    """Take captured systems apart, for a point of technology each. One Meta-Cap teaches only so much."""

    type: Literal["reverse"] = "reverse"
    count: terms.Quantity
    """How many systems to use up."""
    metacap: terms.Name
    """A captured Meta-Cap that you have studied."""

    syntax = "reverse {count} {metacap}"
    example = 'reverse 2 "Cannon (Faction Name)"'
    step = Step.RESEARCH
    topic = "military"

    @classmethod
    def choices(cls, view: MilitaryView, rules: MilitaryRules) -> Choices:
        held = (view.nation.research.metacaps[key] for key in view.nation.forces.systems)
        return {"metacap": named_options(each for each in held if each.origin)}

    def check(self, view: MilitaryView, rules: MilitaryRules) -> Iterator[Objection]:
        nation, metacap = view.nation, lookup.find(view.nation.research.metacaps, self.metacap)
        if metacap is None or not metacap.origin:
            yield unknown(
                "captured Meta-Cap",
                self.metacap,
                [each.name for each in nation.research.metacaps.values() if each.origin],
            )
            return
        yield from _unstudied(nation, [metacap.id])
        if nation.research.levels[subject := _teaches(metacap, rules)] == MAX_TECH_LEVEL:
            yield error(f"{metacap.name} teaches {rules.technology[subject].name}, which can go no higher.")
        lessons = min(rules.salvage.most_insight, lessons_in(metacap, rules))
        most = min(
            nation.forces.systems.get(metacap.id, 0), lessons - nation.forces.insight.get(metacap.id, 0)
        )
        if self.count > most:
            yield error(f"By what you hold and what it can still teach, {most} × {metacap.name} is the most.")

    def apply(self, context: MilitaryContext) -> None:
        metacap, insight = (
            lookup.get(context.nation.research.metacaps, self.metacap),
            context.nation.forces.insight,
        )
        use_systems(context.nation, metacap.id, self.count)
        insight[metacap.id] = insight.get(metacap.id, 0) + self.count
        subject = _teaches(metacap, context.rules)
        context.tell(
            "reverse_engineered",
            f"{metacap.name} added {self.count} to your points of {context.rules.technology[subject].name}.",
        )
        gain_points(context, subject, self.count)
