"""The GM's page for the game's Discord channel, with a preview of what is posted."""

from base64 import b64encode

from django import forms
from django.http import HttpResponse

from newdawn.games.models import Turn
from newdawn.hosting.discord import channel, public_cards
from newdawn.hosting.discord.cards import Card
from newdawn.hosting.discord.channel import ChannelChoices
from newdawn.hosting.notify.outbox import MAX_WARNING_HOURS
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.lobby.settings import WebhookField
from newdawn.web.ui.forms import Form

POSTS_LISTED = 8


class ChannelForm(Form):
    webhook = WebhookField()
    editions = forms.BooleanField(required=False, label="Each month's gazette")
    map = forms.BooleanField(required=False, label="The map, with the gazette")
    deadlines = forms.BooleanField(required=False, label="Changed deadlines, and who is awaited")
    proclamations = forms.BooleanField(required=False, label="Proclamations")
    rolls = forms.BooleanField(required=False, label="Your public rolls")
    warning_hours = forms.IntegerField(
        label="Hours before a deadline to say who is awaited", min_value=1, max_value=MAX_WARNING_HOURS
    )


@gm_view
def discord_channel(console: Console) -> HttpResponse:
    game, state = console.game, channel.state_of(console.game)
    form = ChannelForm(console.sent("save"), initial=state.model_dump())
    if state.connected:
        form.fields["webhook"].label = "Another webhook"
        form.fields["webhook"].help_text = "Leave this empty to keep the one that the game has."
    if wanted := form.built(channel.ChannelSettings):
        with console.attempt(form):
            channel.change_channel(game, wanted, by=console.user)
            return console.done("Saved. A greeting is on its way." if wanted.webhook else "Saved.")
    if console.pressed == "disconnect":
        channel.disconnect(game, by=console.user)
        return console.done("The game no longer posts to Discord.")
    if console.pressed == "again":
        channel.send_again(game, console.request.POST.get("post", "").replace("\0", ""))
        return console.done("It is on its way again.")
    return console.render(
        "discord",
        tab="gazette",
        form=form,
        state=state,
        previews=[(card, b64encode(card.picture or b"").decode()) for card in _previews(console, state)],
        map_detail=public_cards.map_shown(game, console.turn.number)[1],
        posts=game.webhook_posts.filter(user=None).select_related("turn").reverse()[:POSTS_LISTED],
    )


def _previews(console: Console, choices: ChannelChoices) -> list[Card]:
    """Make the cards that the channel would be sent. A held result is in none of them."""
    game, turn, cards = console.game, console.turn, []
    if choices.editions:
        if latest := game.turns.filter(state=Turn.State.PUBLISHED).last():
            cards.append(public_cards.edition_card(game, latest.number, with_map=choices.map))
        else:
            cards.append(public_cards.sample_edition(turn, with_map=choices.map))
    if choices.deadlines and turn.state == Turn.State.OPEN:
        cards.append(public_cards.awaited_card(turn))
    return cards
