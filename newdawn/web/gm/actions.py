"""Free-text actions, and the GM's rulings on them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from newdawn.core.lookup import in_order
from newdawn.engine.edits import Ruling
from newdawn.games.access import Access
from newdawn.hosting.truth import world_before
from newdawn.web.gm.console import gm_view, make_edit, show
from newdawn.web.ui.doors import reads_and_writes
from newdawn.web.ui.forms import Form


class RulingForm(Form):
    faction = forms.CharField(widget=forms.HiddenInput)
    action = forms.CharField(widget=forms.HiddenInput)
    text = forms.CharField(label="Ruling", widget=forms.Textarea({"rows": 3}))


@gm_view
@reads_and_writes
def actions(request: HttpRequest, access: Access) -> HttpResponse:
    sent = RulingForm(request.POST if request.method == "POST" else None)
    ruling = sent.build(Ruling, sent.cleaned_data) if sent.is_valid() else None
    if ruling and make_edit(request, access, sent, ruling, f"Ruling on {ruling.action} of {ruling.faction}"):
        messages.success(request, "The ruling is made, and the player can read it now.")
        return redirect("gm:actions", access.game.pk)
    inbox = [
        (nation, action, _form(nation.id, action.id, action.ruling))
        for nation in in_order(world_before(access.turn()).nations)
        for action in in_order(nation.actions)
    ]
    inbox.sort(key=lambda item: (item[1].ruling is not None, -item[1].month))
    return show(request, access, "actions", status=400 if sent.errors else 200, inbox=inbox, sent=sent)


def _form(faction: str, action: str, text: str | None) -> RulingForm:
    initial = {"faction": faction, "action": action, "text": text}
    return RulingForm(initial=initial, auto_id=f"{faction}-{action}-%s")
