"""The page on which a player proposes inventions, and follows special projects."""

from typing import NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.economy.rules.special_projects import ledger_key
from newdawn.economy.rules.state import MONTH_OF_WORK, SpecialProject
from newdawn.research.rules.inventions import can_use_cap
from newdawn.web.play.visit import Visit, seat_view


class Row(NamedTuple):
    """A special project as it is planned, with what the forecast expects of it this month."""

    project: SpecialProject
    percent: int
    paying: dict[str, int]
    expected: SpecialProject | None
    is_decided: bool
    """A saved order already pauses, resumes or cancels it."""

    @property
    def is_short(self) -> bool:
        """Whether this month's work will be less than it could be."""
        project = self.project
        aim = min(project.progress + MONTH_OF_WORK, project.work)
        return project.status == "running" and self.expected is not None and self.expected.progress < aim


def rows_of(visit: Visit) -> list[Row]:
    """Returns the seat's special projects, with the open ones first."""
    forecast, rows = visit.forecast, []
    accounts = forecast.report.ledger if forecast else []
    for project in in_order(visit.planned.nation.economy.special_projects):
        key = ledger_key(project.id)
        rows.append(
            Row(
                project,
                percent=100 * project.progress // project.work,
                paying={each.good: -each.amount(key) for each in accounts if each.amount(key)},
                expected=forecast.special_projects.get(project.id) if forecast else None,
                is_decided=project.status
                != visit.briefing.nation.economy.special_projects[project.id].status,
            )
        )
    return sorted(rows, key=lambda row: not row.project.is_open)


@require_safe
@seat_view
def inventions(visit: Visit) -> HttpResponse:
    nation, rules = visit.planned.nation, visit.rules
    return visit.render(
        "economy/inventions",
        tab="economy",
        special_projects=rows_of(visit),
        proposals=[each for each in reversed(in_order(visit.briefing.nation.actions)) if each.proposal],
        caps=[
            (key, rules.caps[key], can_use_cap(nation, key, rules)) for key in rules.private.get("caps", {})
        ],
    )
