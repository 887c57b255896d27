"""The page on which a GM takes something down, and gives the reason."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from newdawn.core.schema import Prose, Schema
from newdawn.games.access import Access
from newdawn.hosting.gm.take_downs import base as take_downs
from newdawn.web.posts.kinds import finder_of
from newdawn.web.ui.access import game_view, sent_by, user_of
from newdawn.web.ui.forms import Form


class Reason(Schema):
    reason: Prose
    """Its owner reads this, and it goes in the audit log."""


class ReasonForm(Form):
    reason = forms.CharField(help_text=Reason.model_fields["reason"].description or "")


@game_view
def take_down(request: HttpRequest, access: Access, kind: str, key: str) -> HttpResponse:
    access.require_gm()
    game, find, back = access.game, finder_of(kind), request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = f"/games/{game.pk}/"
    target = take_downs.require_target(game, find, key)
    form = ReasonForm(sent_by(request))
    if given := form.built(Reason):
        take_downs.take_down(game, find, key, given.reason, by=user_of(request))
        messages.success(request, f"You have taken down {target.what}.")
        return redirect(back)
    context = {"access": access, "target": target, "kind": kind, "key": key, "form": form, "back": back}
    return render(request, "posts/take_down.html", context, status=400 if form.errors else 200)
