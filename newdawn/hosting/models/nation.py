from django.conf import settings
from django.db import models

from newdawn.games.models import Game, Seat
from newdawn.writing.models import Picture


class Profile(models.Model):
    """A nation's colour, flag and factbook, as they were last saved in one month.

    The row with the highest version is in force. Earlier ones serve a public page that runs late.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="profiles")
    month = models.PositiveIntegerField(help_text="It is 0 before the game starts.")
    version = models.PositiveIntegerField()
    colour = models.CharField(max_length=7, blank=True, help_text="Blank for the default.")
    flag = models.JSONField(null=True, blank=True, help_text="A composed flag, or null for the default.")
    picture = models.SlugField(
        blank=True,
        db_index=False,
        help_text="The key of an uploaded flag, which may since have been deleted.",
    )
    factbook = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "month"], name="one_profile_a_month")]

    def __str__(self) -> str:
        return f"The profile of {self.seat} in month {self.month}"


class Notebook(models.Model):
    """One user's private notes on a game. They belong to the user, so nobody inherits them with a seat."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notebooks")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notebooks")
    as_gm = models.BooleanField(help_text="A GM who plays has two, since a seat's token may read only one.")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user", "as_gm"], name="one_notebook_each")]

    def __str__(self) -> str:
        return f"The notes of {self.user} on {self.game}"


class Portrait(models.Model):
    """A leader's picture. It is kept out of the world, so it cannot change a month."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="portraits")
    leader = models.CharField(max_length=16, help_text="The leader's id in the seat's court.")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="portraits")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "leader"], name="one_portrait_per_leader")]

    def __str__(self) -> str:
        return f"The portrait of {self.leader} of {self.seat}"
