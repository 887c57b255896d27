"""A GM's settings for the game's Discord channel. The webhook can be given, and is never shown again."""

from typing import Annotated

from django.utils import timezone
from pydantic import Field, StrictBool

from newdawn.accounts.models import User
from newdawn.core.schema import Schema
from newdawn.core.wording import series
from newdawn.games.locking import locked_game
from newdawn.games.models import Game
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.models import GameChannel, WebhookPost
from newdawn.hosting.notify.outbox import MAX_WARNING_HOURS
from newdawn.hosting.notify.webhook_queue import queue_news
from newdawn.hosting.notify.webhooks import Webhook
from newdawn.hosting.turns.audit_log import Kind, proclaim


class ChannelChoices(Schema):
    """What a game posts to its Discord channel."""

    editions: StrictBool = True
    """Each month's gazette, once the month is published."""
    map: StrictBool = True
    """The map that every player has, with each edition."""
    deadlines: StrictBool = True
    """A deadline that has changed, and who is awaited as one nears."""
    proclamations: StrictBool = True
    rolls: StrictBool = True
    """The GM's public rolls, and those that are revealed to everyone."""
    warning_hours: Annotated[int, Field(strict=True, ge=1, le=MAX_WARNING_HOURS)] = 12
    """How long before a deadline to say who is awaited."""

    def describe(self) -> str:
        parts = {
            "the gazette": self.editions,
            "the public map": self.editions and self.map,
            "deadlines": self.deadlines,
            "who is awaited": self.deadlines,
            "proclamations": self.proclamations,
            "public rolls": self.rolls,
        }
        return series(name for name, is_on in parts.items() if is_on) or "rollbacks alone"


class ChannelSettings(ChannelChoices):
    webhook: Webhook = ""
    """A Discord webhook's URL. Leave it out to keep the one that the game has."""


class ChannelState(ChannelChoices):
    """A game's Discord channel, and what is posted to it."""

    connected: bool
    fault: str | None
    """Why its webhook is not used any more."""


def state_of(game: Game) -> ChannelState:
    row = GameChannel.objects.filter(game=game).first()
    if row is None:
        return ChannelState(connected=False, fault=None)
    choices = {name: getattr(row, name) for name in ChannelChoices.model_fields}
    return ChannelState(connected=True, fault=row.webhook_fault or None, **choices)


def change_channel(game: Game, wanted: ChannelSettings, *, by: User) -> None:
    """Save the settings, greet a new channel, and tell every player what is posted."""
    with locked_game(game.pk) as game:
        was, old = state_of(game), GameChannel.objects.filter(game=game).first()
        if not (old or wanted.webhook):
            raise RefusedError("Paste the URL of the channel's webhook.")
        is_new = bool(wanted.webhook) and (old is None or old.webhook != wanted.webhook)
        fields = wanted.model_dump(exclude={"webhook"})
        if is_new:
            fields |= {"webhook": wanted.webhook, "webhook_fault": "", "discord_id": ""}
        GameChannel.objects.update_or_create(game=game, defaults=fields)
        if is_new:
            # A webhook can delete only its own messages.
            game.webhook_posts.update(discord_id="")
            queue_news(game, "Connected", f"This channel will be sent {wanted.describe()}.")
        if is_new or wanted.describe() != was.describe():
            channel = "a new Discord channel" if is_new else "its Discord channel"
            proclaim(game, by, Kind.SETUP, f"This game now posts {wanted.describe()} to {channel}.")


def disconnect(game: Game, *, by: User) -> None:
    """Forget the webhook, and drop whatever was waiting for it."""
    with locked_game(game.pk) as game:
        if GameChannel.objects.filter(game=game).delete()[0]:
            game.webhook_posts.filter(user=None).delete()
            proclaim(game, by, Kind.SETUP, "This game no longer posts to Discord.")


def send_again(game: Game, occasion: str) -> None:
    """Queue a post that failed once more."""
    failed = game.webhook_posts.filter(user=None, occasion=occasion, state=WebhookPost.State.FAILED)
    failed.update(state=WebhookPost.State.WAITING, tries=0, failure="", due=timezone.now())
