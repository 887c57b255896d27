"""The endpoint for slash commands.

Discord waits three seconds for an answer. So this view is never queued, runs no rules and writes nothing:
whatever could be slow is deferred, and then waits its turn like any other request of its user's.
"""

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from newdawn.accounts.models import User
from newdawn.games.access import access_to
from newdawn.hosting.discord import callers
from newdawn.hosting.discord.cards import Card, Paragraph
from newdawn.hosting.discord.commands import HANDLERS, NOT_DONE, REFUSALS, Command
from newdawn.hosting.discord.order_box import open_box
from newdawn.hosting.errors import RefusedError
from newdawn.web.discord import wire
from newdawn.web.discord.deferring import Deferred
from newdawn.web.discord.wire import Asking, Interaction
from newdawn.web.limits import rates

_UNKNOWN = "This server does not know that command. Its operator should run `newdawn discord` again."


@csrf_exempt
def interactions(request: HttpRequest) -> HttpResponse:
    if not settings.NEWDAWN_DISCORD_PUBLIC_KEY or request.method != "POST":
        raise Http404("There is nothing here.")
    if not wire.is_from_discord(request):
        return HttpResponse("The signature is wrong, or too old.", "text/plain", status=401)
    try:
        interaction = msgspec.json.decode(request.body, type=Interaction)
    except msgspec.DecodeError:
        return HttpResponseBadRequest("This is no interaction.", "text/plain")
    if interaction.type == Asking.PING:
        return JsonResponse(wire.pong())
    user = callers.linked_user(interaction.caller)
    if interaction.type == Asking.AUTOCOMPLETE:
        games = callers.games_matching(user, interaction.options.get("game", "")) if user else []
        return JsonResponse(wire.choice_of(games))
    if user is None:
        return JsonResponse(wire.private_message(_how_to_link()))
    try:
        return _answer(interaction, user)
    except (*REFUSALS, rates.TooManyError) as refused:
        return JsonResponse(wire.private_message(Card(NOT_DONE, (Paragraph(str(refused)),))))


def _answer(interaction: Interaction, user: User) -> HttpResponse:
    if interaction.type == Asking.MODAL_SUBMITTED:
        return Deferred(interaction.token, _submitted_orders(interaction, user))
    name, options = interaction.data.name, interaction.options
    if interaction.type != Asking.COMMAND or name not in HANDLERS:
        raise RefusedError(_UNKNOWN)
    access = callers.game_meant(user, options.pop("game", ""), interaction.channel_id)
    game, turn = access.game.pk, access.turn()
    if name != "orders":
        return Deferred(interaction.token, Command(interaction.id, name, options, user, game, turn.pk))
    rates.tally.count(user.pk, "requests")
    seat = callers.own_seat(access)
    box = open_box(turn, seat, user, afresh=options.get("afresh", False))
    return JsonResponse(wire.orders_modal(f"{game}/{turn.pk}/{seat.faction}/{box.version}", turn.date, box))


def _submitted_orders(interaction: Interaction, user: User) -> Command:
    """The modal's id says which list of which month it was opened on."""
    match interaction.data.custom_id.split("/"), interaction.data.components:
        case [game, turn, faction, version], [label]:
            options = {"faction": faction, "version": version, "text": label.component.value}
            return Command(interaction.id, "orders", options, user, access_to(game, user).game.pk, turn)
    raise RefusedError(_UNKNOWN)


def _how_to_link() -> Card:
    text = "Sign in to New Dawn, open Settings, and choose Discord. Then give the command again."
    return Card(
        "Link your Discord account first", (Paragraph(text),), path=reverse("socialaccount_connections")
    )
