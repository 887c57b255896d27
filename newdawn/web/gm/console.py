"""What the GM's pages share. To anyone else they are not found."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from newdawn.engine.edits import Edit, EditRefusedError
from newdawn.games.access import Access
from newdawn.games.models import Turn
from newdawn.hosting.edits import edit_world
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.overview import overview
from newdawn.web.ui.doors import View, game_view, turn_of_month, user_of
from newdawn.web.ui.forms import Form

TABS = {"turn": "Turn", "rolls": "Secret rolls", "flaws": "Flaws", "battles": "Battles", "actions": "Actions"}


def gm_view(view: View) -> View:
    """Put it outermost, or a refused method would tell a player that the page is there."""

    @game_view
    @wraps(view)
    def door(request: HttpRequest, access: Access, **path: Any) -> HttpResponse:
        access.require_gm()
        return view(request, access, **path)

    return door


def show(
    request: HttpRequest, access: Access, tab: str, *, status: int = 200, **context: Any
) -> HttpResponse:
    tabs = [(key, title, reverse(f"gm:{key}", args=[access.game.pk])) for key, title in TABS.items()]
    frame = {"game": overview(access), "tab": tab, "tabs": tabs}
    return render(request, f"gm/{tab}.html", frame | context, status=status)


def months_played(request: HttpRequest, access: Access) -> tuple[list[Turn], Turn | None]:
    """The turns that have a result, latest first, and of those the one asked for or else the latest."""
    played = list(access.game.turns.standing().exclude(result=None).reverse())
    month = request.GET.get("month")
    turn = turn_of_month(access, month) if month else next(iter(played), None)
    return played, turn if turn in played else None


def make_edit(request: HttpRequest, access: Access, form: Form, edit: Edit, reason: str) -> bool:
    """If it is refused, the form says why."""
    try:
        edit_world(access.turn(), edit, reason, user_of(request))
    except (EditRefusedError, TurnStateError) as refusal:
        form.add_error(None, str(refusal))
        return False
    return True
