"""Technology, projects, Meta-Caps and designs, and the Meta-Cap calculator."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.engine.sheets import DesignSheet
from newdawn.hosting.estimates import estimate
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.evaluation import IllegalMetaCapError
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.research.rules.specs import UPKEEP_SCALE, PartSpecs, Specs
from newdawn.research.rules.state import Design
from newdawn.research.rules.technology import level_cost
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.doors import reads_and_writes
from newdawn.web.ui.manual import verbs_of


@dataclass(frozen=True)
class Subject:
    name: str
    level: int
    points: int
    needed: int | None
    """For the next level, if there is one."""
    focus: bool


@dataclass(frozen=True)
class Drawing:
    design: Design
    specs: Specs
    sheet: DesignSheet

    @property
    def weapons(self) -> list[tuple[str, PartSpecs]]:
        parts = zip(self.design.metacaps, self.specs.parts, strict=True)
        return [(key, part) for key, part in parts if part.kind == "weapon"]


@require_safe
@seat_view
def research(visit: Visit) -> HttpResponse:
    state = visit.briefing.nation.research
    catalogue = Catalogue(state, visit.rules)
    return visit.render(
        "research",
        subjects=[_subject(visit, key) for key in visit.rules.technology],
        metacaps=in_order(state.metacaps)[::-1],
        drawings=[
            Drawing(design, catalogue[design.id], visit.briefing.designs[design.id])
            for design in in_order(state.designs)[::-1]
        ],
        upkeep_scale=UPKEEP_SCALE,
        forms=visit.forms(verbs_of("research")),
    )


def _subject(visit: Visit, key: str) -> Subject:
    state, technology = visit.briefing.nation.research, visit.rules.technology[key]
    level = state.levels[key]
    needed = level_cost(key, level, visit.rules) if level < MAX_TECH_LEVEL else None
    return Subject(technology.name, level, state.points.get(key, 0), needed, key == state.focus)


@reads_and_writes
@seat_view
def calculator(visit: Visit) -> HttpResponse:
    """The order's own form, with what it would take worked out as it is filled in. Nothing is saved."""
    verb = ResearchMetaCap.verb()
    if visit.request.method != "POST":
        return visit.render("calculator", tab="research", form=visit.form(verb))
    typed = visit.request.POST.copy()
    typed["name"] = typed.get("name") or "Untitled"
    form = visit.form(verb, typed)
    worked_out = None
    problems = [f"{field.label}: {error}" for field in form for error in field.errors]
    if form.is_valid() and isinstance(form.order, ResearchMetaCap):
        try:
            worked_out = estimate(form.order, visit.briefing, visit.rules)
        except IllegalMetaCapError as illegal:
            problems = illegal.problems
    page = "estimate" if visit.request.headers.get("HX-Request") else "calculator"
    return visit.render(page, tab="research", form=form, estimate=worked_out, problems=problems)
