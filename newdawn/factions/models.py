"""The queryable record of a game. It is derived from published revisions, and the rules never read it."""

from django.db import models

from newdawn.games.models import Game, Revision


class Faction(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="factions")
    key = models.CharField(max_length=16)
    name = models.TextField()
    capital = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_record_per_faction")]

    def __str__(self) -> str:
        return self.name


class Record(models.Model):
    """Something that a faction has at present."""

    faction = models.ForeignKey(Faction, models.CASCADE)

    class Meta:
        abstract = True


class MonthlyRecord(Record):
    """Something that a faction had or did, as one month ended."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    month = models.PositiveIntegerField()

    class Meta:
        abstract = True


class NationStatus(MonthlyRecord):
    citizens = models.BigIntegerField()
    support = models.SmallIntegerField("Domestic Support")
    hexes = models.IntegerField()
    score = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "nation statuses"

    def __str__(self) -> str:
        return f"{self.faction} in month {self.month}"
