"""Technology and projects, and the catalogue of Meta-Caps and designs."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.engine.forecast.tech_odds import year_end_odds
from newdawn.hosting.store.briefings import last_year_end
from newdawn.research.rules.schema import MAX_TECH_LEVEL
from newdawn.research.rules.technology import level_cost
from newdawn.web.play.drawing_board.parts import part_of
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.order_reference import entries_of


@dataclass(frozen=True)
class Subject:
    key: str
    name: str
    field: str
    level: int
    points: int
    needed: int | None
    """For the next level, if there is one."""


@require_safe
@seat_view
def research(visit: Visit) -> HttpResponse:
    return visit.render(
        "research",
        subjects=subjects(visit),
        top_level=MAX_TECH_LEVEL,
        odds=year_end_odds(visit.planned, visit.saved, visit.rules),
        december=last_year_end(visit.seat, visit.briefing),
        entries=entries_of("research", but=("metacap", "design", "commit", "rush", "abandon", "retire")),
    )


def subjects(visit: Visit) -> list[Subject]:
    state, listed = visit.planned.nation.research, []
    for key, technology in visit.rules.technology.items():
        level = state.levels[key]
        needed = level_cost(key, level, visit.rules) if level < MAX_TECH_LEVEL else None
        listed.append(
            Subject(key, technology.name, technology.field, level, state.points.get(key, 0), needed)
        )
    return listed


@require_safe
@seat_view
def catalogue(visit: Visit) -> HttpResponse:
    state = visit.planned.nation.research
    return visit.render(
        "research/catalogue",
        tab="research",
        parts=[part_of(each, state, visit.rules) for each in reversed(in_order(state.metacaps))],
        designs=sorted(state.designs.values(), key=lambda design: (design.retired, design.name)),
    )
