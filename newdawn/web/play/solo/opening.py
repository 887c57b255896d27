"""The page that a solo game begins with."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from newdawn.games.models import Game
from newdawn.hosting.player.gazette import Piece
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


def to_opening(game: Game) -> HttpResponse:
    """Send the player of a new solo game to its story."""
    return redirect("play:opening", game.pk, game.seats.get(user=game.creator).faction)


def without_opening(visit: Visit, bulletins: list[Piece]) -> list[Piece]:
    """Leave a solo game's story out of the GM's news, since it has this page."""
    if not (visit.access.game.sandbox and bulletins):
        return bulletins
    story = outline_of(visit.turn.start_id).opening
    return [each for each in bulletins if each.text != story]
