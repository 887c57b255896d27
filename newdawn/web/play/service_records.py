"""The service record of a design or a Meta-Cap."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.goods import INDUSTRY
from newdawn.engine.forecast.service_records import ServiceRecords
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
        refit_industry=record.fix.price.get(INDUSTRY, 0) if record.fix else 0,
    )
