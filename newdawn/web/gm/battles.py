"""A month's battles, with every side's designs and all that went unseen."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.games.access import Access
from newdawn.hosting.battles import full_reports
from newdawn.hosting.briefings import rules_for
from newdawn.hosting.truth import world_after
from newdawn.web.gm.console import gm_view, months_played, show
from newdawn.web.ui.battle import tell


@gm_view
@require_safe
def battles(request: HttpRequest, access: Access) -> HttpResponse:
    played, turn = months_played(request, access)
    if turn is None:
        return show(request, access, "battles")
    factions = world_after(turn).factions
    stories = {report.hex: tell(report, factions) for report in full_reports(turn)}
    label = request.GET.get("hex") or next(iter(stories), "")
    if label and label not in stories:
        raise Http404("There was no battle there.")
    return show(
        request,
        access,
        "battles",
        played=played,
        turn=turn,
        rules=rules_for(turn),
        stories=stories.values(),
        story=stories.get(label),
    )
