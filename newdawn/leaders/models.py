from django.db import models

from newdawn.factions.models import MonthlyRecord, Record


class Leader(Record):
    """A leader or an applicant, with what they are hiding."""

    key = models.CharField(max_length=16)
    name = models.TextField()
    system = models.CharField(max_length=16)
    hired = models.BooleanField()
    calling = models.TextField()
    post = models.TextField(blank=True)
    form = models.SmallIntegerField(help_text="The grade of their latest check at their post.")
    condition = models.CharField(max_length=16)
    salary = models.BigIntegerField()
    captor = models.CharField(max_length=16, blank=True)
    overstates = models.TextField(blank=True, help_text="A skill. Their employer does not know.")
    patron = models.CharField(max_length=16, blank=True, help_text="The rival that they secretly serve.")

    def __str__(self) -> str:
        return self.name


class Mission(MonthlyRecord):
    """One that a faction sent or suffered, as it was told to that faction."""

    kind = models.CharField(max_length=16)
    sent = models.BooleanField()
    title = models.TextField()
    ending = models.TextField()

    def __str__(self) -> str:
        return self.title
