from typing import Self

from django.db import models

from newdawn.core.dice import commitment
from newdawn.games.fields import CheckedBytesField
from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.games.models.game import Game, Seat
from newdawn.games.models.revision import Revision

PAST = models.Q(state__in=["published", "superseded"])


class TurnQuerySet(models.QuerySet["Turn"]):
    def current(self) -> Self:
        return self.filter(~PAST)

    def standing(self) -> Self:
        """Leave out the turns that a rollback superseded."""
        return self.exclude(state=Turn.State.SUPERSEDED)


class Turn(models.Model):
    """One month of a game. It is changed only under the lock in `games.locking`."""

    class State(models.TextChoices):
        OPEN = "open"
        RESOLVING = "resolving"
        REVIEW = "review"
        FAILED = "failed"
        FINISHED = "finished"
        """The game is over, and this month is not played unless the GM plays on."""
        PUBLISHED = "published"
        SUPERSEDED = "superseded"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    deadline = models.DateTimeField(null=True, blank=True)
    lifted_deadline = models.DateTimeField(
        null=True,
        blank=True,
        help_text="The deadline that it had before a pause, or a change to no timetable.",
    )
    start = models.ForeignKey(Revision, models.RESTRICT, related_name="+")
    result = models.OneToOneField(Revision, models.RESTRICT, related_name="turn", null=True, blank=True)
    hold = models.BooleanField(default=False, help_text="Its result waits for a GM to publish it.")
    publish_at = models.DateTimeField(null=True, blank=True, help_text="When a held result publishes itself.")
    attempt = models.PositiveIntegerField(default=0, help_text="Work begun under an older number is void.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Workers that have taken up this attempt.")
    busy_until = models.DateTimeField(null=True, blank=True, help_text="When its worker counts as lost.")
    failure = models.TextField(blank=True, help_text="Why it failed. For the GM alone.")
    run = models.JSONField(
        null=True, blank=True, help_text="In a solo game, the run of months that reached it."
    )

    objects = TurnQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game"], condition=~PAST, name="one_current_turn"),
            models.UniqueConstraint(
                fields=["game", "number"], condition=~models.Q(state="superseded"), name="one_turn_per_month"
            ),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}"

    @property
    def date(self) -> str:
        return self.game.calendar.date_name(self.number)


class Stream(models.Model):
    """The seed of one of a turn's streams of dice. It has no admin page, since staff may play."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="streams")
    name = models.CharField(max_length=16)
    seed = CheckedBytesField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["turn", "name"], name="one_seed_per_stream")]

    def __str__(self) -> str:
        return self.name

    @property
    def commitment(self) -> str:
        return commitment(bytes(self.seed))


class Narrative(models.Model):
    """The GM's own words on a month, for one seat or, with no seat, for all. They are published with it."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="narratives")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", null=True, blank=True)
    text = models.TextField()
    markdown = models.BooleanField(default=False, help_text="Otherwise it was written as plain text.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
