from django.conf import settings
from django.db import models
from django.utils import timezone

from newdawn.games.models import Game, Turn


class GameChannel(models.Model):
    """The Discord channel to which a game posts its public news. A game with no row posts nothing."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="channel")
    webhook = models.CharField(max_length=300)
    webhook_fault = models.TextField(blank=True, help_text="Why the webhook is not used any more.")
    discord_id = models.CharField(
        max_length=32, blank=True, help_text="Discord's id of the channel, once a post has reached it."
    )
    editions = models.BooleanField(default=True)
    map = models.BooleanField(default=True)
    deadlines = models.BooleanField(default=True)
    proclamations = models.BooleanField(default=True)
    rolls = models.BooleanField(default=True)
    warning_hours = models.PositiveSmallIntegerField(default=12)
    told = models.CharField(max_length=64, blank=True, help_text="The turn and deadline that it last gave.")
    told_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The Discord channel of {self.game}"


class WebhookPost(models.Model):
    """A post for a game's channel, or a report for a player's own webhook. These rows are the queue.

    None holds a secret. A post is written as it is sent, so it never tells of what has since been taken back.
    """

    class Kind(models.TextChoices):
        EDITION = "edition"
        DEADLINE = "deadline"
        AWAITED = "awaited", "Who is awaited"
        PROCLAMATION = "proclamation"
        DELETION = "deletion", "Deleting a proclamation"
        ROLL = "roll"
        NEWS = "news"
        REPORT = "report"

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped", "No longer true"
        FAILED = "failed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="webhook_posts")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="webhook_posts",
        null=True,
        help_text="Whose report it is. Null for the game's channel.",
    )
    kind = models.CharField(max_length=12, choices=Kind)
    occasion = models.CharField(max_length=80, unique=True, help_text="No occasion is posted twice.")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="+", null=True)
    article = models.ForeignKey("factions.Article", models.CASCADE, related_name="+", null=True)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    discord_id = models.CharField(
        max_length=32, blank=True, help_text="Discord's id of a proclamation's message, for deleting it."
    )
    state = models.CharField(max_length=8, choices=State, default=State.WAITING, db_index=True)
    due = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    failure = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.occasion
