from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models

from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.games.validators import validate_schedule, validate_zone

if TYPE_CHECKING:
    from newdawn.games.models.turn import Turn


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=80)
    gms = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="games_run", verbose_name="GMs")
    schedule = models.CharField(
        max_length=100,
        blank=True,
        validators=[validate_schedule],
        help_text="Deadlines, as a cron expression. With none, the GM runs each turn.",
    )
    zone = models.CharField(max_length=64, default="UTC", validators=[validate_zone])
    review = models.BooleanField(default=False, help_text="Hold each result until a GM publishes it.")
    runs_when_ready = models.BooleanField(default=False, help_text="Run a turn once every player is ready.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def current_turn(self) -> "Turn":
        """There is always exactly one, and the revision that it starts from is the game's head."""
        return self.turns.current().get()


class Seat(models.Model):
    """Who gives a faction's orders."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    faction = models.CharField(max_length=16, help_text="The faction's id in the world.")
    name = models.CharField(max_length=80, help_text="The faction's name.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "seats", null=True, blank=True)
    computer = models.CharField(
        max_length=32, blank=True, help_text="The strategy that plays when nobody has sent orders."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "faction"], name="one_seat_per_faction"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return self.name
