"""The page that a solo game begins with."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.hosting.store.briefings import first_month
from newdawn.hosting.store.revisions import outline_of
from newdawn.web.play.visit import Visit, seat_view


@require_safe
@seat_view
def opening(visit: Visit) -> HttpResponse:
    outline = outline_of(visit.turn.start_id)
    return visit.render(
        "solo/opening",
        tab="nation",
        title=outline.title,
        story=outline.opening,
        first_month=first_month(visit.seat),
    )
