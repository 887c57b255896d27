from django.db import models

from newdawn.factions.models import MonthlyRecord


class ResourceStock(MonthlyRecord):
    good = models.TextField()
    opening = models.BigIntegerField()
    closing = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.closing} {self.good}"


class Ledger(MonthlyRecord):
    """One cause of change. A good's lines add up to its closing stock less its opening one."""

    good = models.TextField()
    cause = models.TextField()
    amount = models.BigIntegerField()

    class Meta:
        verbose_name = "ledger line"

    def __str__(self) -> str:
        return f"{self.amount:+} {self.good}: {self.cause}"


class Industry(MonthlyRecord):
    """One line of production, in points of output."""

    name = models.TextField()
    sector = models.TextField()
    capacity = models.BigIntegerField()
    planned = models.BigIntegerField()
    staffed = models.BigIntegerField()
    made = models.BigIntegerField()
    short_of = models.TextField()

    class Meta:
        verbose_name_plural = "industries"

    def __str__(self) -> str:
        return self.name
