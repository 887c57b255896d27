"""The lobby, and the page that shows who is in one game, before it starts and after."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from newdawn.core.schema import MAX_NAME, Name, Prose, Schema
from newdawn.games.access import Access
from newdawn.games.models import Game, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gazette.public_page import settings_of
from newdawn.hosting.nations.profiles import nations_in
from newdawn.hosting.player import gazette
from newdawn.hosting.seats import joining, seating
from newdawn.hosting.seats.lobby import listings, lobby_of
from newdawn.hosting.setup.naming import found_faction
from newdawn.hosting.setup.vacancies import prospect_of, take_start, vacancies_of
from newdawn.web.ui.access import number_asked, onlooker_view, reads_and_writes, sent_by, user_of
from newdawn.web.ui.flags import emblem_of
from newdawn.web.ui.forms import Form


class Naming(Schema):
    name: Name


class NamingForm(Form):
    name = forms.CharField(label="Your faction's name", max_length=MAX_NAME)


class ApplicationMessage(Schema):
    message: Prose | None = None


class PleaForm(Form):
    message = forms.CharField(
        label="A word to the GM", required=False, empty_value=None, widget=forms.Textarea({"rows": 4})
    )


@require_safe
@login_required
def lobby(request: HttpRequest) -> HttpResponse:
    found = lobby_of(user_of(request))
    own = {each.id: each.seat.faction for each in found.mine if each.seat}
    emblems = {game: emblem_of(nations[own[game]], game) for game, nations in nations_in(own).items()}
    return render(request, "lobby/lobby.html", {"lobby": found, "emblems": emblems})


@require_safe
@onlooker_view
def enter(request: HttpRequest, access: Access) -> HttpResponse:
    if access.seat and access.game.started:
        return redirect("play:nation", access.game.pk, access.seat.faction)
    return redirect("gm:turn" if access.is_gm and not access.seat else "table", access.game.pk)


@reads_and_writes
@onlooker_view
def table(request: HttpRequest, access: Access) -> HttpResponse:
    """Show who is in a game. It holds only what every player knows, so it is a spectator's page too."""
    game, seat = access.game, access.seat
    if seat and (start := request.POST.get("start")):
        try:
            take_start(seat, start, by=user_of(request))
        except RefusedError as refusal:
            messages.error(request, str(refusal))
        return redirect("table", game.pk)
    form = NamingForm(sent_by(request), initial={"name": seat.name if seat else ""})
    if seat and (naming := form.built(Naming)):
        try:
            found_faction(seat, naming.name)
            return redirect("table", game.pk)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    number = number_asked(request, "page") or 1
    context = {
        "access": access,
        "listing": listings(Game.objects.filter(pk=game.pk), user_of(request))[0],
        "seats": game.seats.select_related("user", "deputy").prefetch_related("co_players"),
        "links": seat.invitations.filter(author=user_of(request), uses_left__gt=0) if seat else [],
        "listed": gazette.pieces_for(access, number),
        "public_page": settings_of(game),
        "number": number,
        "form": form,
    }
    if seat and not game.started:
        context["prospect"] = prospect_of(seat)
    return render(request, "lobby/table.html", context, status=400 if form.errors else 200)


@reads_and_writes
@login_required
def join(request: HttpRequest, game: str) -> HttpResponse:
    user, listed = user_of(request), joining.listed_games().filter(pk=game)
    if (found := listed.first()) is None:
        raise Http404("This game is not taking players.")
    form = PleaForm(sent_by(request))
    if application := form.built(ApplicationMessage):
        try:
            faction = request.POST.get("faction", "")
            if isinstance(
                joining.join(found, user, message=application.message or "", faction=faction), Seat
            ):
                return redirect("game", found.pk)
            messages.success(request, f"Your application to {found.name} is with its GM.")
            return redirect("games")
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    context = {
        "listing": listings(Game.objects.filter(pk=game), user)[0],
        "form": form,
        "vacancies": vacancies_of(found),
    }
    return render(request, "lobby/join.html", context, status=400 if form.errors else 200)


@require_POST
@login_required
def withdraw(request: HttpRequest, game: str) -> HttpResponse:
    if found := Game.objects.filter(pk=game).first():
        joining.withdraw(found, user_of(request))
    return redirect("games")


@require_POST
@onlooker_view
def leave(request: HttpRequest, access: Access) -> HttpResponse:
    try:
        seating.leave(access.game, user_of(request))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"You have left {access.game.name}.")
    return redirect("games")
