"""Saying that one is away or back, and answering a friend who asks for a deputy."""

from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from newdawn.games.access import Access
from newdawn.games.models import Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.seats import away
from newdawn.web.ui.access import game_view, reads_and_writes, user_of
from newdawn.web.ui.forms import Form


class AwayForm(Form):
    until = forms.DateField(label="Away until", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    deputy = forms.CharField(
        label="A friend to play for you",
        required=False,
        empty_value=None,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text="Their username. Leave it empty for the caretaker.",
    )
    deputy_reads_messages = forms.BooleanField(
        required=False, label="Let them read and write my private messages, the earlier ones too"
    )

    def __init__(self, data: Any, seat: Seat, zone: ZoneInfo) -> None:
        initial = {
            "until": seat.away_until.astimezone(zone).date() if seat.away_until else None,
            "deputy": seat.deputy,
            "deputy_reads_messages": seat.deputy_reads_messages,
        }
        super().__init__(data, initial=initial)
        self.zone = zone
        self.fields["until"].help_text = f"The seat is yours again as that day begins, {zone} time."

    def clean_until(self) -> datetime:
        return datetime.combine(self.cleaned_data["until"], time.min, self.zone)


@reads_and_writes
@game_view
def absence(request: HttpRequest, access: Access) -> HttpResponse:
    seat, user, pressed = access.seat, user_of(request), request.POST.get("do")
    if seat is None or seat.user_id != user.pk:
        raise Http404("You hold no seat in this game.")
    zone = ZoneInfo(user.zone or access.game.zone)
    form = AwayForm(request.POST if pressed == "go" else None, seat, zone)
    try:
        if pressed == "return":
            away.come_back(seat, by=user)
            messages.success(request, "Welcome back.")
            return redirect("game", access.game.pk)
        if plan := form.built(away.AwayPlan):
            away.go_away(seat, plan, by=user)
            return redirect("away", access.game.pk)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return render(request, "lobby/away.html", {"seat": seat, "form": form}, status=400)
    return render(
        request, "lobby/away.html", {"seat": seat, "form": form}, status=400 if form.errors else 200
    )


@reads_and_writes
@login_required
def deputy(request: HttpRequest, game: str) -> HttpResponse:
    """Answer a request. Its letter links here, so a GET leads to the lobby, which shows it."""
    if request.method != "POST":
        return redirect("games")
    agrees, faction = request.POST.get("do") == "agree", request.POST.get("faction", "")
    try:
        away.answer_request(user_of(request), game, faction.replace("\0", ""), agrees=agrees)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("games")
    return redirect("game", game) if agrees else redirect("games")
