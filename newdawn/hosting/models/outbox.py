import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone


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
    webhook_fault = models.TextField(blank=True, help_text="Why the webhook is not used any more.")
    report = models.BooleanField(default=False, help_text="Each month's report is sent to the webhook.")
    warning_hours = models.PositiveSmallIntegerField(default=12)
    calendar_key = models.CharField(max_length=64, unique=True, default=new_calendar_key)

    def __str__(self) -> str:
        return f"Subscription of {self.user}"


class Letter(models.Model):
    """A mail or a Discord post for one user. These rows are the queue for delivery; none holds a secret."""

    class Channel(models.TextChoices):
        MAIL = "mail"
        DISCORD = "discord"

    class Kind(models.TextChoices):
        NOTICE = "notice"
        HELD = "held", "One too many, which waits for the next summary"
        SUMMARISED = "summarised"
        CONFIRMATION = "confirmation", "A link that confirms an address"
        RESET = "reset", "A link that resets a password"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="letters")
    channel = models.CharField(max_length=8, choices=Channel)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.NOTICE, db_index=True)
    address = models.ForeignKey(
        "account.EmailAddress",
        models.CASCADE,
        related_name="+",
        null=True,
        help_text="Where a confirmation or a reset goes.",
    )
    source = models.CharField(max_length=40, default="", help_text="The game and topic of a notice.")
    occasion = models.CharField(max_length=80, help_text="No occasion is written of twice.")
    subject = models.TextField()
    text = models.TextField()
    path = models.CharField(
        max_length=200, help_text="The page that it links to, or the site of a secret link."
    )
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
