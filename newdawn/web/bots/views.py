"""A user's API tokens and practice games."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from newdawn.games.access import Access
from newdawn.hosting.errors import RefusedError, TurnStateError
from newdawn.hosting.seats.lobby import listings
from newdawn.hosting.seats.tokens import make_token, revoke_token, summarise_token, tokens_of
from newdawn.hosting.setup.practice import discard_sandbox, open_sandbox, require_sandbox, step_back
from newdawn.hosting.store.briefings import require_standing
from newdawn.web.bots.forms import PracticeForm, TokenForm
from newdawn.web.play.solo.opening import to_opening
from newdawn.web.ui.access import game_view, reads_and_writes, turn_of_month, user_of


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
@login_required
def make(request: HttpRequest) -> HttpResponse:
    """Make a token and show it on the page itself, since a redirect would need the secret to be stored."""
    form = TokenForm(user_of(request), request.POST)
    if form.is_valid() and form.wanted:
        try:
            return _page(request, made=make_token(user_of(request), form.wanted))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return _page(request, 400, token_form=form)


@require_POST
@login_required
def revoke(request: HttpRequest, token: str) -> HttpResponse:
    revoke_token(user_of(request), token)
    messages.success(request, "The token is revoked, and no longer works.")
    return redirect("bots:home")


@require_POST
@login_required
def practice(request: HttpRequest) -> HttpResponse:
    form = PracticeForm(user_of(request), request.POST)
    if form.is_valid() and form.practice:
        try:
            return to_opening(open_sandbox(user_of(request), form.practice))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return _page(request, 400, practice_form=form)


@require_POST
@game_view
def back(request: HttpRequest, access: Access) -> HttpResponse:
    """Step a practice game back.

    The form names the turn that it was shown on, so pressing twice steps back once.
    """
    require_sandbox(access)
    shown = access.turn(slugify(request.POST.get("turn", "")))
    try:
        require_standing(shown)
        target = shown if request.POST.get("to") == "this" else turn_of_month(access, str(shown.number - 1))
        messages.success(request, f"It is {step_back(access, target).date} again.")
    except TurnStateError as refusal:
        messages.error(request, str(refusal))
    return redirect("game", access.game.pk)


@reads_and_writes
@game_view
def discard(request: HttpRequest, access: Access) -> HttpResponse:
    require_sandbox(access)
    if request.method != "POST":
        return render(request, "bots/discard.html", {"sandbox": access.game})
    discard_sandbox(access)
    messages.success(request, f"{access.game.name} is deleted.")
    return redirect("bots:home")


def _page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    user = user_of(request)
    usual = {
        "tokens": [summarise_token(token) for token in tokens_of(user)],
        "sandboxes": listings(user.games_run.filter(sandbox=True), user),
        "token_form": TokenForm(user),
        "practice_form": PracticeForm(user),
        "address": settings.NEWDAWN_URL or request.build_absolute_uri("/").rstrip("/"),
    }
    response = render(request, "bots/home.html", usual | context, status=status)
    add_never_cache_headers(response)
    return response
