from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.manual import verbs_of


@require_safe
@seat_view
def diplomacy(visit: Visit) -> HttpResponse:
    nation, factions = visit.briefing.nation, in_order(visit.briefing.factions)
    return visit.render(
        "diplomacy",
        rivals=[(rival, nation.relation(rival.id)) for rival in factions if rival.id != nation.id],
        forms=visit.forms(verbs_of("factions")),
    )
