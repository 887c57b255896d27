"""What every page of a game does first: find out what the visitor is in that game."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods

from newdawn.accounts.models import User
from newdawn.games.access import Access, access_to
from newdawn.games.models import Turn

View = Callable[..., HttpResponse]

reads_and_writes = require_http_methods(["GET", "HEAD", "POST"])


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def game_view(view: View) -> View:
    """The view is given an Access in place of the game's id."""

    @login_required
    @cache_control(private=True, no_cache=True)
    @wraps(view)
    def door(request: HttpRequest, game: str, **path: Any) -> HttpResponse:
        return view(request, access_to(game, user_of(request)), **path)

    return door


def turn_of_month(access: Access, month: str) -> Turn:
    """Never one that a rollback left behind."""
    number = int(month) if month.isdecimal() and len(month) < 10 else 0
    if turn := access.game.turns.standing().filter(number=number).first():
        return turn
    raise Http404("This game has no such month.")
