"""The pages that belong to no seat and no GM."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from newdawn.games.access import Access, access_to, games_of
from newdawn.hosting.overview import overview
from newdawn.web.ui.doors import game_view, user_of
from newdawn.web.ui.manual import chapters


@require_safe
@login_required
def games(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    mine = [overview(access_to(game.pk, user)) for game in games_of(user)]
    return render(request, "ui/games.html", {"games": mine})


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "ui/reference.html", {"chapters": chapters()})


@require_safe
@game_view
def enter(request: HttpRequest, access: Access) -> HttpResponse:
    if access.seat:
        return redirect("play:nation", access.game.pk, access.seat.faction)
    return redirect("gm:turn", access.game.pk)


@require_safe
@game_view
def pulse(request: HttpRequest, access: Access, turn: str, state: str) -> HttpResponse:
    """Polled by a page that is waiting for a worker, which reloads once the turn has moved on."""
    return HttpResponse(status=204) if access.turn(turn).state == state else HttpResponseClientRefresh()
