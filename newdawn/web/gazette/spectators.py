"""The gazette for those in a game who have no seat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from newdawn.games.access import Access
from newdawn.hosting.gazette.public_page import settings_of
from newdawn.web.gazette.reading import reading_asked
from newdawn.web.ui.access import onlooker_view


@require_safe
@onlooker_view
def gazette(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    reading = reading_asked(request, game, access.turn().number if game.started else None)
    context = {"access": access, "reading": reading, "public_page": settings_of(game)}
    return render(request, "gazette/spectator.html", context)
