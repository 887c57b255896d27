from django.conf import settings
from django.db import models

from newdawn.games.models.game import Game


class AuditEntry(models.Model):
    """One thing that a GM did. Entries are only ever added, and a rollback keeps them."""

    class Kind(models.TextChoices):
        SETUP = "setup", "Set-up"
        SEATS = "seats"
        SCHEDULE = "schedule"
        TURN = "turn"
        ORDERS = "orders"
        DICE = "dice"
        EDIT = "edit"
        RULES = "rules"
        NARRATIVE = "narrative"
        ARCHIVE = "archive"

    game = models.ForeignKey(Game, models.CASCADE, related_name="audit")
    month = models.PositiveIntegerField(null=True, help_text="The game's turn at the time.")
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="+",
        null=True,
        help_text="Null for the server.",
    )
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.text
