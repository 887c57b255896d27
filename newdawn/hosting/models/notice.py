from django.db import models

from newdawn.games.models import Game, Seat, Turn


class Notice(models.Model):
    """News for one seat, for everyone if it is public, and otherwise for the GMs."""

    class Kind(models.TextChoices):
        PUBLISHED = "published"
        MISSED = "missed"
        ROLLED_BACK = "rolled_back"
        HELD = "held"
        FAILED = "failed"
        ANNOUNCEMENT = "announcement"
        NARRATIVE = "narrative"

    game = models.ForeignKey(Game, models.CASCADE, related_name="notices")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="notices", null=True)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notices", null=True)
    public = models.BooleanField(default=False)
    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=120, blank=True)
    text = models.TextField()
    markdown = models.BooleanField(default=False, help_text="A GM wrote it. Otherwise it is plain text.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
