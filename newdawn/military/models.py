from django.db import models

from newdawn.factions.models import Record


class Batch(Record):
    key = models.CharField(max_length=16)
    design = models.TextField()
    hex = models.TextField()
    units = models.BigIntegerField()
    morale = models.SmallIntegerField()
    training = models.IntegerField()
    veterancy = models.IntegerField()

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return f"{self.units} {self.design}"
