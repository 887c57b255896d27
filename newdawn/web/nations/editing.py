"""The pages on which a nation's players, or a GM, choose its colour and flag and write its factbook."""

from typing import Any

import msgspec
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from newdawn.factions.rules.profile import Flag
from newdawn.games.access import Access
from newdawn.games.models import Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm import read_log
from newdawn.hosting.nations import editing
from newdawn.hosting.nations.profiles import profile_of
from newdawn.hosting.player.pictures import store_picture
from newdawn.hosting.versions import TextChangedError
from newdawn.web.nations.forms import FlagForm, TextForm
from newdawn.web.nations.frame import render_page
from newdawn.web.posts.pictures import uploaded
from newdawn.web.ui.access import game_view, reads_and_writes, sent_by, user_of
from newdawn.web.ui.flags import Emblem, Flags


@reads_and_writes
@game_view
def flag(request: HttpRequest, access: Access, faction: str) -> HttpResponse:
    seat = access.seat_of(faction)
    # Whether a colour is refused depends on the seat's map.
    read_log.note_seat(access, user_of(request), seat)
    saved = Flags(access.game.pk).of(seat.faction)
    if request.headers.get("HX-Target") == "flag-preview":
        return render(
            request, "nations/parts/preview.html", _preview(seat, saved, FlagForm(saved, request.GET))
        )
    form = FlagForm(saved, sent_by(request) if "pattern" in request.POST else None)
    refusal = None
    if request.method == "POST":
        try:
            if _save(request, seat, form):
                messages.success(request, "The flag is saved.")
                return redirect("nations:flag", access.game.pk, seat.faction)
        except RefusedError as error:
            refusal = error
    context = {"seat": seat, "form": form, "refusal": refusal, **_preview(seat, saved, form)}
    status = 400 if refusal or form.errors else 200
    return render_page(request, access, "flag", f"The flag of {seat.name}", status=status, **context)


def _save(request: HttpRequest, seat: Seat, form: FlagForm) -> bool:
    user = user_of(request)
    if "upload" in request.POST:
        picture = store_picture(seat.game, seat, uploaded(request), max_side=editing.FLAG_SIDE)
        editing.set_flag_picture(seat, picture.key, by=user)
    elif "remove" in request.POST:
        editing.set_flag_picture(seat, None, by=user)
    elif choices := form.choices():
        colour, composed = choices
        with transaction.atomic():
            editing.set_colour(seat, colour, by=user)
            editing.compose_flag(seat, composed, by=user)
    else:
        return False
    return True


def _preview(seat: Seat, saved: Emblem, form: FlagForm) -> dict[str, Any]:
    if (choices := form.choices()) is None:
        return {"emblem": saved}
    colour, composed = choices
    preview: dict[str, Any] = {
        "emblem": saved._replace(colour=colour.colour, flag=msgspec.convert(composed.model_dump(), Flag))
    }
    try:
        editing.check_colour(seat, colour.colour)
    except editing.ColourRefusedError as clash:
        preview["clash"] = clash
    return preview


@reads_and_writes
@game_view
def write(request: HttpRequest, access: Access, faction: str) -> HttpResponse:
    seat = access.seat_of(faction)
    form = TextForm(profile_of(access.game.pk, seat.faction).factbook, sent_by(request), label="Factbook")
    if form.is_valid():
        try:
            text, version = form.cleaned_data["text"], form.cleaned_data["version"]
            editing.write_factbook(seat, text, version, by=user_of(request))
            return redirect("nations:factbook", access.game.pk, seat.faction)
        except TextChangedError as conflict:
            form.overtake(conflict)
    title = f"The factbook of {seat.name}"
    return render_page(request, access, "write", title, status=form.status, form=form, picture_owner=seat)
