"""Orders that start, hasten and end research projects."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.names import RESEARCH_IDS, name_fault
from newdawn.core.orders import Choices, Objection, Order, error, named_options, options, unknown
from newdawn.core.wording import counted
from newdawn.research.rules import metacaps
from newdawn.research.rules.inventions import can_use_cap
from newdawn.research.rules.projects import (
    haste_objections,
    metacap_project,
    proven_ancestor,
    too_many_doublings,
)
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.state import MetaCap, Project, Research, ResearchContext, ResearchView
from newdawn.research.rules.waste import wasted_in_metacap


def researched(research: Research) -> list[MetaCap]:
    return [metacap for metacap in research.metacaps.values() if metacap.researched]


def _projects(view: ResearchView) -> dict[str, Project]:
    return {project.id: project for project in view.nation.research.projects}


class ResearchMetaCap(Order):
    """Research a new Meta-Cap, from nothing or from an earlier one of the same type."""

    type: Literal["metacap"] = "metacap"
    name: terms.Name
    """What to call it."""
    metacap_type: terms.Key
    """A weapon type, a propulsion, systems, armor or turret."""
    caps: terms.Levels = {}
    """All its caps with their levels, including those that it keeps from the base."""
    base: terms.OptionalName = None
    """An earlier Meta-Cap. Only the difference is researched, and its flaws are inherited."""
    fixes: terms.Keys = ()
    """Known flaws of the base to research out."""
    doublings: terms.Amount = 0
    """Each doubling of funds doubles progress, and risks hidden flaws."""

    syntax = "metacap {name} {metacap_type} [from {base}] [fix {fixes}] [rush {doublings}] [: {caps}]"
    example = 'metacap "Long Gun" projectile: range 3, firepower 2, autoloader 1'
    aliases = ("meta-cap",)
    step = Step.RESEARCH
    topic = "research"
    queued = True

    @classmethod
    def choices(cls, view: ResearchView, rules: ResearchRules) -> Choices:
        done = researched(view.nation.research)
        known = {defect.flaw: rules.flaws[defect.flaw] for metacap in done for defect in metacap.flaws}
        return {
            "metacap_type": options(rules.metacap_types),
            "caps": [each for each in options(rules.caps) if can_use_cap(view.nation, each[0], rules)],
            "base": named_options(done),
            "fixes": options(known),
        }

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        research = view.nation.research
        if lookup.find(research.metacaps, self.name) or lookup.find(rules.templates, self.name):
            yield error(f'The name "{self.name}" is taken. A revision needs a name of its own.')
        elif fault := name_fault(self.name, letters=RESEARCH_IDS):
            yield error(fault)
        if len(research.metacaps) >= rules.projects.max_metacaps:
            yield error(f"A faction can have at most {counted(rules.projects.max_metacaps, 'Meta-Cap')}.")
        for cap in (rules.caps[key] for key in self.caps if not can_use_cap(view.nation, key, rules)):
            yield error(f"{cap.name} is a rival's invention. First buy or study a Meta-Cap that has it.")
        illegal = list(metacaps.illegalities(self.metacap_type, self.caps, rules))
        yield from illegal or wasted_in_metacap(self.metacap_type, self.caps, rules)
        yield from map(
            error, metacaps.beyond_technology(self.metacap_type, self.caps, research.levels, rules)
        )
        if illegal:
            yield from too_many_doublings(self.doublings, rules)
        else:
            yield from haste_objections(self.project(research, rules), rules)
        yield from self._check_base(research, rules)

    def _check_base(self, research: Research, rules: ResearchRules) -> Iterator[Objection]:
        if self.base is None:
            if self.fixes:
                yield error("Name the Meta-Cap to start from, whose flaws are to be fixed.")
        elif (base := lookup.find(research.metacaps, self.base)) is None:
            yield unknown("Meta-Cap", self.base, lookup.names(research.metacaps))
        elif not base.researched:
            yield error(f"{base.name} is not researched yet.")
        elif base.type != self.metacap_type:
            yield error(f"{base.name} is of another type: {rules.metacap_types[base.type].name}.")
        elif base.frame_of and self.caps:
            yield error(f"{base.name} is a template's frame. Its flaws can be fixed, but it takes no caps.")
        else:
            known = [defect.flaw for defect in base.flaws]
            yield from (unknown("known flaw", fix, known) for fix in self.fixes if fix not in known)

    def project(self, research: Research, rules: ResearchRules) -> Project:
        """The project that it would start, as yet with no id. Its caps must be legal."""
        base = lookup.find(research.metacaps, self.base) if self.base else None
        earlier, proven = (
            each.caps if each else {} for each in (base, proven_ancestor(base, research, rules))
        )
        project = metacap_project(self.caps, earlier, proven, len(set(self.fixes)), self.doublings, rules)
        return replace(project, name=self.name)

    def apply(self, context: ResearchContext) -> None:
        research = context.nation.research
        base = lookup.get(research.metacaps, self.base) if self.base else None
        caps, fixes = dict(sorted(self.caps.items())), tuple(sorted(set(self.fixes)))
        metacap = MetaCap(context.nation.next_id("M"), self.name, self.metacap_type, caps, fixes=fixes)
        if base:
            metacap.base, metacap.frame_of = base.id, base.frame_of
        research.projects.append(replace(self.project(research, context.rules), id=metacap.id))
        research.metacaps[metacap.id] = metacap


class ResearchTemplate(Order):
    """Research a template, so that designs can use it."""

    type: Literal["template"] = "template"
    template: terms.Key
    """A unit or structure size."""
    doublings: terms.Amount = 0
    """Each doubling of funds doubles progress, and risks hidden flaws in every design on it."""

    syntax = "template {template} [rush {doublings}]"
    example = "template structure L"
    step = Step.RESEARCH
    topic = "research"
    queued = True

    @classmethod
    def choices(cls, view: ResearchView, rules: ResearchRules) -> Choices:
        known = view.nation.research.templates
        return {"template": [option for option in options(rules.templates) if option[0] not in known]}

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        if self.template not in rules.templates:
            yield unknown("template", self.template, rules.templates)
        elif self.template in view.nation.research.templates or self.template in _projects(view):
            yield error(f"{rules.templates[self.template].name} is already researched or under way.")
        else:
            yield from haste_objections(self.project(rules), rules)

    def project(self, rules: ResearchRules) -> Project:
        template = rules.templates[self.template]
        return Project(self.template, template.name, template.cost, self.doublings)

    def apply(self, context: ResearchContext) -> None:
        context.nation.research.projects.append(self.project(context.rules))


class ProjectOrder(Order):
    project: terms.Name
    """The Meta-Cap or template being researched."""

    step = Step.RESEARCH
    topic = "research"

    @classmethod
    def choices(cls, view: ResearchView, rules: ResearchRules) -> Choices:
        return {"project": named_options(view.nation.research.projects)}

    def subject(self, view: ResearchView) -> str | None:
        project = lookup.find(_projects(view), self.project)
        return f"what happens to {project.name if project else self.project}"

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        if lookup.find(_projects(view), self.project) is None:
            yield unknown("project", self.project, lookup.names(_projects(view)))


class Rush(ProjectOrder):
    """Change how many times a project's funds are doubled. Work already rushed keeps its risk."""

    type: Literal["rush"] = "rush"
    doublings: terms.Amount
    """How many times its funds are doubled. 0 returns to the normal pace."""

    syntax = "rush {project} {doublings}"
    example = 'rush "Long Gun" 2'

    def check(self, view: ResearchView, rules: ResearchRules) -> Iterator[Objection]:
        yield from super().check(view, rules)
        if project := lookup.find(_projects(view), self.project):
            yield from haste_objections(replace(project, doublings=self.doublings), rules)

    def apply(self, context: ResearchContext) -> None:
        lookup.get(_projects(context), self.project).doublings = self.doublings


class Abandon(ProjectOrder):
    """End a project. Its progress is lost."""

    type: Literal["abandon"] = "abandon"

    syntax = "abandon {project}"
    example = 'abandon "Long Gun"'

    def apply(self, context: ResearchContext) -> None:
        project = lookup.get(_projects(context), self.project)
        context.nation.research.projects.remove(project)
        metacap = context.nation.research.metacaps.get(project.id)
        if metacap and not metacap.origin:
            del context.nation.research.metacaps[metacap.id]
        context.tell("abandoned", f"Research on {project.name} was abandoned.")
