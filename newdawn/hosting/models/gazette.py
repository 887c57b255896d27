from django.db import models

from newdawn.games.models import Game


class LeadStory(models.Model):
    """What the GM writes at the top of a month's edition. It is printed once the month is published."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="lead_stories")
    month = models.PositiveIntegerField()
    title = models.CharField(max_length=60)
    text = models.TextField()
    withheld = models.BooleanField(
        default=False, help_text="Its month was rolled back, so it is not printed until it is saved again."
    )

    class Meta:
        ordering = ["month"]
        verbose_name_plural = "lead stories"
        constraints = [models.UniqueConstraint(fields=["game", "month"], name="one_lead_story_per_month")]

    def __str__(self) -> str:
        return self.title


class PublicPage(models.Model):
    """What a game shows to people who are not signed in. A game with no row shows nothing."""

    class Map(models.TextChoices):
        NONE = "none", "No map"
        TERRAIN = "terrain", "The terrain and the names of places"
        BORDERS = "borders", "The terrain and names, with borders, capitals and roads"

    class Standings(models.TextChoices):
        NONE = "none", "No standings"
        RANKS = "ranks", "The nations in order of score"
        SCORES = "scores", "The nations in order, with their scores"
        FIGURES = "figures", "The nations in order, with their scores, land and citizens"

    game = models.OneToOneField(Game, models.CASCADE, related_name="public_page")
    enabled = models.BooleanField(default=False)
    map = models.CharField(max_length=10, choices=Map, default=Map.NONE)
    standings = models.CharField(max_length=10, choices=Standings, default=Standings.NONE)
    delay = models.PositiveSmallIntegerField(default=0, help_text="How many months it is behind the game.")

    def __str__(self) -> str:
        return f"The public page of {self.game}"
