from django.db import models

from newdawn.games.models import Game, Revision, Seat, Turn


class OrderSheet(models.Model):
    """What a seat has sent for a turn. A player with no sheet has missed the turn."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="sheets")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="sheets")
    orders = models.BinaryField(null=True, help_text="The list as the API serves it; null until one is sent.")
    ready = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat"], name="one_sheet_per_seat")]

    def __str__(self) -> str:
        return f"Orders of {self.seat}"


class StoredBriefing(models.Model):
    """All that a faction may know of a revision, as compressed JSON."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="briefings")
    faction = models.CharField(max_length=16)
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["revision", "faction"], name="one_briefing_per_faction")
        ]

    def __str__(self) -> str:
        return f"Briefing of {self.faction}"


class Notice(models.Model):
    """News of a turn for one seat or, with no seat, for the GMs."""

    class Kind(models.TextChoices):
        PUBLISHED = "published"
        MISSED = "missed"
        ROLLED_BACK = "rolled_back"
        HELD = "held"
        FAILED = "failed"

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="notices")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notices", null=True)
    kind = models.CharField(max_length=16, choices=Kind)
    text = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class IndexMark(models.Model):
    """The head that a game's records were last brought up to."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    head = models.ForeignKey(Revision, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Indexed up to revision {self.head_id}"
