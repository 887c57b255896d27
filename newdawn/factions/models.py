"""The queryable record of a game, derived from published revisions, and what factions write to each other.

The rules read none of it.
"""

from django.db import models

from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.games.models import Game, Revision, Seat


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


class Conversation(models.Model):
    """A thread of messages. It is between seats, so whoever takes a seat over can read its history."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="conversations")
    title = models.CharField(max_length=60, blank=True)
    length = models.PositiveIntegerField(default=0, help_text="The number of its last message.")
    updated = models.DateTimeField(auto_now=True)
    with_gm = models.BooleanField(default=False, help_text="The GM is one of its correspondents.")
    gm_read = models.PositiveIntegerField(
        null=True,
        blank=True,
        help_text="The last message that a GM has dealt with. Null if it is not for them.",
    )

    def __str__(self) -> str:
        return self.title or self.pk


class Membership(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="members")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="memberships")
    read = models.PositiveIntegerField(default=0, help_text="The number of the last message read.")

    class Meta:
        ordering = ["seat_id"]
        constraints = [models.UniqueConstraint(fields=["conversation", "seat"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"{self.seat} in {self.conversation}"


class Post(models.Model):
    """Something that a faction has written."""

    text = models.TextField()
    # An older archive has no such field, so the default must suit what was written before.
    markdown = models.BooleanField(default=False, help_text="Otherwise it was written as plain text.")
    taken_down = models.BooleanField(default=False, help_text="A GM has erased its text.")

    class Meta:
        abstract = True

    def erase(self) -> None:
        self.text, self.taken_down = "", True
        self.save()


class Message(Post):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages")
    number = models.PositiveIntegerField(
        help_text="Within its conversation, since a shared counter would leak."
    )
    sender = models.ForeignKey(
        Seat, models.CASCADE, related_name="messages", null=True, blank=True, help_text="Null for the GM."
    )
    by_gm = models.BooleanField(default=False, help_text="It was sent from the GM's inbox.")
    month = models.PositiveIntegerField()
    sent = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["conversation", "number"], name="one_message_per_number")
        ]

    def __str__(self) -> str:
        return f"Message {self.number} of {self.conversation}"


class SavedAction(models.Model):
    """An action that was saved among a month's orders. An order has no id, so this gives it one."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="saved_actions")
    key = models.SlugField(max_length=ID_LENGTH, db_index=False)
    month = models.PositiveIntegerField()
    text = models.TextField()
    markdown = models.BooleanField(help_text="Otherwise it was written as plain text.")
    withdrawn = models.BooleanField(default=False)
    conversation = models.OneToOneField(
        Conversation, models.SET_NULL, related_name="action", null=True, blank=True
    )
    discussed = models.TextField(blank=True, help_text="Its text when the GM last wrote about it.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="one_action_per_key")]

    def __str__(self) -> str:
        return f"Action of {self.seat}"


class Article(Post):
    """A faction's own words in the gazette, for all to read."""

    author = models.ForeignKey(Seat, models.CASCADE, related_name="articles")
    month = models.PositiveIntegerField()
    title = models.CharField(max_length=60)
    created = models.DateTimeField(auto_now_add=True)
    edited = models.PositiveIntegerField(null=True, blank=True, help_text="The month of its last change.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def erase(self) -> None:
        self.title = ""
        super().erase()
        self.answers.all().delete()
        self.earlier_versions.all().delete()


class EarlierVersion(models.Model):
    """A proclamation as it read before an edit in a later month. A public page that runs late shows it."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="earlier_versions")
    title = models.CharField(max_length=60)
    text = models.TextField()
    markdown = models.BooleanField(help_text="Otherwise it was written as plain text.")
    edited = models.PositiveIntegerField(null=True, blank=True, help_text="Null if it is the first version.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Answer(Post):
    """A faction's public reply to a proclamation."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="answers")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="answers")
    month = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Answer to {self.article}"
