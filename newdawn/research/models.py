from django.db import models

from newdawn.factions.models import MonthlyRecord, Record


class MetaCap(Record):
    key = models.CharField(max_length=16)
    name = models.TextField()
    type = models.TextField()
    caps = models.JSONField()
    size = models.IntegerField()
    cost = models.IntegerField()
    rating = models.IntegerField()
    researched = models.BooleanField()

    class Meta:
        verbose_name = "Meta-Cap"

    def __str__(self) -> str:
        return self.name


class HiddenFlaw(Record):
    """A flaw that a Meta-Cap has, whether or not its owner has found it yet."""

    metacap = models.ForeignKey(MetaCap, models.CASCADE, related_name="flaws", verbose_name="Meta-Cap")
    flaw = models.TextField()
    inherited = models.BooleanField()
    found = models.BooleanField()

    def __str__(self) -> str:
        return self.flaw


class TechLevel(MonthlyRecord):
    subcategory = models.TextField()
    level = models.SmallIntegerField()
    points = models.IntegerField(help_text="Toward the next level.")

    def __str__(self) -> str:
        return f"{self.subcategory} TL{self.level}"


class TechRoll(MonthlyRecord):
    number = models.IntegerField()
    target = models.IntegerField()
    roll = models.SmallIntegerField()
    result = models.TextField()
    gains = models.JSONField(help_text="Points by subcategory.")

    def __str__(self) -> str:
        return f"{self.roll} against {self.target}"
