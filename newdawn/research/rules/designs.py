"""Orders that draw up and retire designs, and what makes a design legal."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec.structs import replace
from pydantic import BeforeValidator, Field

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.names import RESEARCH_IDS, name_fault
from newdawn.core.orders import Choices, Objection, Order, error, named_options, options, unknown
from newdawn.core.schema import Name, Schema
from newdawn.core.tokens import Tokens, quote
from newdawn.core.wording import counted
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.frames import latest_frame
from newdawn.research.rules.metacaps import missing_technology
from newdawn.research.rules.project_orders import researched
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.specs import PartSpecs
from newdawn.research.rules.state import Design, Mount, Research, ResearchContext, ResearchView
from newdawn.research.rules.stats import DesignStat, PartStat
from newdawn.research.rules.waste import wasted_in_design


class Placement(Schema):
    """A Meta-Cap in a design. Only a turret holds others."""

    metacap: Name
    holds: Annotated[tuple[Name, ...], Field(max_length=terms.MAX_LISTED)] = ()


def _read_placement(tokens: Tokens, what: str) -> dict[str, Any]:
    metacap, holds = terms.read_name(tokens, "a Meta-Cap"), []
    if tokens.skip("["):
        holds = terms.listed(terms.read_name)(tokens, "a Meta-Cap for the turret")
        if not tokens.skip("]"):
            raise tokens.expected('"]"')
    return {"metacap": metacap, "holds": holds}


def _write_placement(placement: Placement) -> str:
    held = f" [{', '.join(map(quote, placement.holds))}]" if placement.holds else ""
    return quote(placement.metacap) + held


def _bare_names(value: object) -> object:
    if isinstance(value, list):
        return [{"metacap": item} if isinstance(item, str) else item for item in value]
    return value


Placements = Annotated[
    tuple[Placement, ...],
    Field(max_length=terms.MAX_LISTED),
    BeforeValidator(_bare_names),
    terms.Term("mounts", terms.listed(_read_placement), terms.joined(_write_placement)),
]


def in_use(research: Research) -> list[Design]:
    return [design for design in lookup.in_order(research.designs) if not design.retired]


class DrawUp(Order):
    """Draw up a design from a researched template and Meta-Caps. It can be built at once."""

    type: Literal["design"] = "design"
    name: terms.Name
    """What to call it."""
    template: terms.Key
    """A unit or structure size."""
    parts: Placements
    """Its Meta-Caps. What a turret holds follows the turret in square brackets."""
    materials: terms.Keys = ()
    """Optional materials, each with its own effect."""

    syntax = "design {name} {template} : {parts} [with {materials}]"
    example = 'design "Mill Town" structure M: "Workshops", "Dwellings" with timber'
    step = Step.BUILDING
    topic = "research"

    @classmethod
    def choices(cls, view: ResearchView, rules: ResearchRules) -> Choices:
        research = view.nation.research
        return {
            "template": [option for option in options(rules.templates) if option[0] in research.templates],
            "parts": named_options(each for each in researched(research) if not each.frame_of),
            "materials": [
                each
                for each in options(rules.materials)
                if rules.is_for(view.nation.id, "materials", each[0])
            ],
        }

    def subject(self, view: ResearchView) -> str:
        return f'the design "{self.name}"'

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        research = view.nation.research
        if lookup.find(research.designs, self.name):
            yield error(f'The name "{self.name}" is taken. A revision needs a name of its own.')
        elif fault := name_fault(self.name, letters=RESEARCH_IDS):
            yield error(fault)
        if len(research.designs) >= rules.designs.max_designs:
            yield error(f"A faction can have at most {counted(rules.designs.max_designs, 'design')}.")
        for key in self.materials:
            if not rules.is_for(view.nation.id, "materials", key):
                yield error(f"{rules.materials[key].name} is a rival's invention, which you cannot make.")
        yield from self.faults(research, rules)

    def faults(self, research: Research, rules: ResearchRules) -> Iterator[Objection]:
        """Why it cannot be drawn up: it is illegal, or something in it would be paid for and do nothing."""
        illegal = list(self.illegalities(research, rules))
        yield from illegal or wasted_in_design(self.drawn("", research), research, rules)

    def illegalities(self, research: Research, rules: ResearchRules) -> Iterator[Objection]:
        missing = list(self._missing(research, rules))
        yield from missing or illegalities(self.drawn("", research), research, rules)

    def _missing(self, research: Research, rules: ResearchRules) -> Iterator[Objection]:
        if self.template not in rules.templates:
            yield unknown("template", self.template, rules.templates)
        elif self.template not in research.templates:
            yield error(f"The template {rules.templates[self.template].name} is not researched.")
        for name in dict.fromkeys(name for part in self.parts for name in (part.metacap, *part.holds)):
            if (metacap := lookup.find(research.metacaps, name)) is None:
                yield unknown("researched Meta-Cap", name, [each.name for each in researched(research)])
            elif not metacap.researched:
                yield error(f"{metacap.name} is not researched yet.")
            elif metacap.frame_of:
                yield error(f"{metacap.name} is not a part. A design gets its template's latest frame.")
        yield from (
            unknown("material", key, rules.materials) for key in self.materials if key not in rules.materials
        )

    def drawn(self, key: str, research: Research) -> Design:
        def id_of(name: str) -> str:
            return lookup.get(research.metacaps, name).id

        parts = tuple(Mount(id_of(part.metacap), tuple(map(id_of, part.holds))) for part in self.parts)
        materials, frame = tuple(sorted(set(self.materials))), latest_frame(self.template, research)
        return Design(key, self.name, self.template, parts, materials, frame=frame)

    def apply(self, context: ResearchContext) -> None:
        design = self.drawn(context.nation.next_id("D"), context.nation.research)
        context.nation.research.designs[design.id] = design
        context.tell("designed", f"The design {design.name} was drawn up.")


def illegalities(design: Design, research: Research, rules: ResearchRules) -> Iterator[Objection]:
    specs = Catalogue(research, rules).appraise(design)
    template = specs.template
    engines = sum(part.kind == "propulsion" for part in specs.parts)
    if engines != (template.host == "unit"):
        yield error("A unit has exactly one propulsion, and a structure has none.")
    if len(specs.parts) > template.parts:
        yield error(
            f"{template.name} takes at most {counted(template.parts, 'part')}, not {len(specs.parts)}."
        )
    if specs.slots_used > specs[DesignStat.SLOTS]:
        yield error(
            f"The parts take {counted(specs.slots_used, 'slot')}, "
            f"and {template.name} has {specs[DesignStat.SLOTS]}."
        )
    yield from _misfits(design, research, rules)
    yield from _turret_faults(design, dict(zip(design.metacaps, specs.parts, strict=True)), research)
    for key in design.materials:
        yield from map(error, missing_technology(rules.materials[key], research.levels, rules))


def _misfits(design: Design, research: Research, rules: ResearchRules) -> Iterator[Objection]:
    template = rules.templates[design.template]
    for metacap in (research.metacaps[key] for key in dict.fromkeys(design.metacaps)):
        metacap_type = rules.metacap_types[metacap.type]
        if metacap_type.templates and design.template not in metacap_type.templates:
            yield error(f"{metacap_type.name} does not fit {template.name}.")
        for cap in (rules.caps[key] for key in metacap.caps):
            if cap.host not in (None, template.host):
                yield error(f"{metacap.name} has {cap.name}, which works only in a {cap.host}.")


def _turret_faults(design: Design, parts: dict[str, PartSpecs], research: Research) -> Iterator[Objection]:
    for mount in (mount for mount in design.parts if mount.holds):
        name, turret = research.metacaps[mount.metacap].name, parts[mount.metacap]
        held = [parts[key] for key in mount.holds]
        if turret.kind != "turret":
            yield error(f"{name} is not a turret, so it cannot hold other parts.")
        elif any(part.kind not in ("weapon", "systems") or "civil" in part.tags for part in held):
            yield error(f"{name} can hold only weapons and military systems. Turrets do not nest.")
        elif (size := sum(part.size for part in held)) > turret[PartStat.ROOM]:
            yield error(f"{name} has room for {counted(turret[PartStat.ROOM], 'slot')}, not {size}.")


class Retire(Order):
    """Take a design off the list of what can be built. Those in service or on order are unaffected."""

    type: Literal["retire"] = "retire"
    design: terms.Name
    """The design to retire."""

    syntax = "retire {design}"
    example = 'retire "Militia"'
    step = Step.BUILDING
    topic = "research"

    @classmethod
    def choices(cls, view: ResearchView, rules: ResearchRules) -> Choices:
        return {"design": named_options(in_use(view.nation.research))}

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        if lookup.find(view.nation.research.designs, self.design) is None:
            yield unknown("design", self.design, lookup.names(view.nation.research.designs))

    def apply(self, context: ResearchContext) -> None:
        designs = context.nation.research.designs
        design = lookup.get(designs, self.design)
        designs[design.id] = replace(design, retired=True)
