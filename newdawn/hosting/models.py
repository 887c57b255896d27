import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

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


class EarlierOrders(models.Model):
    """A list that a sheet once held, for undoing."""

    sheet = models.ForeignKey(OrderSheet, models.CASCADE, related_name="earlier")
    orders = models.BinaryField()

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "earlier orders"

    def __str__(self) -> str:
        return f"Earlier list of sheet {self.sheet_id}"


class SavedDraft(models.Model):
    """A Meta-Cap or a design that a seat is thinking about, as the text of its order."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="drafts")
    name = models.CharField(max_length=60)
    text = models.TextField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["seat", "name"], name="one_draft_per_name")]

    def __str__(self) -> str:
        return self.name


class UnsentText(models.Model):
    """Orders that a player has typed and not saved. It outlives the turn that it was typed for."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "user"], name="one_unsent_text_each")]

    def __str__(self) -> str:
        return f"Unsent orders of {self.seat}"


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
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class Topic(models.TextChoices):
    PUBLISHED = "published", "A turn is published"
    DEADLINE = "deadline", "A deadline is near and I have sent no orders"
    MESSAGE = "message", "A message arrives"
    GM = "gm", "The GM announces something, or a game that I run needs me"


def new_calendar_key() -> str:
    return secrets.token_urlsafe(24)


class Subscription(models.Model):
    """What a user wants to hear of, and how. A user with none is sent nothing."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="subscription"
    )
    mail = models.JSONField(default=list, help_text="Topics.")
    discord = models.JSONField(default=list, help_text="Topics.")
    webhook = models.CharField(max_length=300, blank=True)
    warning_hours = models.PositiveSmallIntegerField(default=12)
    calendar_key = models.CharField(max_length=64, unique=True, default=new_calendar_key)

    def __str__(self) -> str:
        return f"Subscription of {self.user}"


class Letter(models.Model):
    """A notice on its way to one user by one channel. These rows are the courier's queue."""

    class Channel(models.TextChoices):
        MAIL = "mail"
        DISCORD = "discord"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="letters")
    channel = models.CharField(max_length=8, choices=Channel)
    occasion = models.CharField(max_length=80, help_text="No occasion is written of twice.")
    subject = models.TextField()
    text = models.TextField()
    path = models.CharField(max_length=200, help_text="The page that it links to.")
    due = models.DateTimeField(
        null=True, default=timezone.now, db_index=True, help_text="Null once done with."
    )
    tries = models.PositiveSmallIntegerField(default=0)
    failure = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["user", "channel", "occasion"], name="one_letter_per_occasion")
        ]

    def __str__(self) -> str:
        return self.subject


class IndexMark(models.Model):
    """The head that a game's records were last brought up to."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    head = models.ForeignKey(Revision, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Indexed up to revision {self.head_id}"
