"""A seat's gazette: the newspaper that everyone reads, and the GM's announcements below it."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.games.access import Access
from newdawn.hosting.gazette.public_page import settings_of
from newdawn.hosting.player.gazette import announcements
from newdawn.web.gazette.reading import reading_asked
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import number_asked


@require_safe
@seat_view
def gazette_page(visit: Visit) -> HttpResponse:
    game, number = visit.access.game, number_asked(visit.request, "page") or 1
    return visit.render(
        "gazette",
        reading=reading_asked(visit.request, game, visit.turn.number),
        public_page=settings_of(game),
        listed=announcements(Access(game, is_gm=False, seat=visit.seat), number),
        number=number,
    )
