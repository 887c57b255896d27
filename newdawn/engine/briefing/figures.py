"""Figures for a faction's Meta-Caps, projects and designs, so that nobody has to work them out."""

from msgspec import Struct

from newdawn.core.modifiers import Effects
from newdawn.research.rules import metacaps, projects
from newdawn.research.rules.evaluation import flaw_chance
from newdawn.research.rules.schema import ResearchRules
from newdawn.research.rules.specs import Specs
from newdawn.research.rules.state import MetaCap, Project


class MetaCapSheet(Struct, frozen=True):
    size: int
    cost: int
    rating: int
    proven: bool


class ProjectSheet(Struct, frozen=True):
    """The figures of a research project, with a full team and at its present pace."""

    percent: int
    months_left: int
    flaw_rolls: int
    flaw_chance: int


class DesignSheet(Struct, frozen=True):
    """The figures of a design, as its owner believes them to be."""

    stats: dict[str, int]
    weapons: list[dict[str, int]]
    slots_used: int
    months: int
    price: dict[str, int]
    upkeep: dict[str, int]
    """The goods that it needs each month, in thousandths."""


def metacap_sheet(metacap: MetaCap, rules: ResearchRules) -> MetaCapSheet:
    measures = metacaps.measure(metacap.type, metacap.caps, rules)
    return MetaCapSheet(*measures, projects.is_proven(metacap, rules))


def project_sheet(project: Project, rules: ResearchRules, effects: Effects) -> ProjectSheet:
    rolls = project.growth_rolls + projects.haste_rolls(project, rules)
    return ProjectSheet(
        project.progress * 100 // (project.work * rules.projects.team),
        projects.months_left(project, rules),
        rolls,
        flaw_chance(rolls, rules, effects),
    )


def design_sheet(specs: Specs) -> DesignSheet:
    return DesignSheet(
        stats={stat: value for stat, value in specs.items() if value},
        weapons=[{stat: value for stat, value in part.items() if value} for part in specs.weapons],
        slots_used=specs.slots_used,
        months=specs.template.months,
        price=dict(specs.price),
        upkeep=dict(specs.upkeep),
    )
