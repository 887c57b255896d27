"""The service record of a design or a Meta-Cap."""

from collections.abc import Iterable

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.goods import INDUSTRY
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.service_records import FixEstimate, ServiceRecords
from newdawn.engine.orders.naming import name_of
from newdawn.military.rules.fix_plans import call_of
from newdawn.web.play.visit import Visit, seat_view


@require_safe
@seat_view
def service_record(visit: Visit, subject: str) -> HttpResponse:
    """Show the record as the month began or, for what a saved order creates, as it is planned."""
    for briefing in (visit.briefing, visit.planned):
        records, research = ServiceRecords(briefing, visit.rules), briefing.nation.research
        if thing := records.subject(subject):
            break
    else:
        raise Http404("You have no such design or Meta-Cap.")
    record = records.record(thing)
    fix = record.under_way.id if record.under_way else subject
    events = visit.forecast.report.events if visit.forecast else []
    return visit.render(
        "records/record",
        tab="research",
        research=research,
        thing=thing,
        record=record,
        parts=[(research.metacaps[each.id], each) for each in record.parts],
        called=call_of(record.under_way or thing, research),
        designs=[each for each in research.designs.values() if subject in each.flaw_bearers],
        coming=[each for each in events if each.kind.startswith("fix_") and each.subject == fix],
        has_work=bool(record.under_way or (record.fix and _has_work(record.fix))),
        refitted=_refitted(record.fix.refits, briefing) if record.fix else [],
        refit_industry=record.fix.price.get(INDUSTRY, 0) if record.fix else 0,
    )


def _has_work(fix: FixEstimate) -> bool:
    return bool(fix.projects or fix.refits or all(each.severity != "error" for each in fix.problems))


def _refitted(keys: Iterable[str], briefing: Briefing) -> list[str]:
    names = {key: name_of("batch", key, briefing) or name_of("structure", key, briefing) for key in keys}
    return [f"{name} ({key})" for key, name in names.items()]
