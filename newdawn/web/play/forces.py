from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.manual import verbs_of


@require_safe
@seat_view
def forces(visit: Visit) -> HttpResponse:
    return visit.render(
        "forces",
        batches=in_order(visit.briefing.nation.forces.batches),
        forms=visit.forms([*verbs_of("military"), "build"]),
    )
