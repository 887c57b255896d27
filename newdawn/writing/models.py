from django.conf import settings
from django.db import models

from newdawn.games.fields import CheckedBytesField
from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.games.models import Game, Seat
from newdawn.writing.markdown import PICTURE

MAX_PLACE = 200


class Picture(models.Model):
    """A picture that a faction or a GM has uploaded.

    A post shows it only if its author owns it or is a GM, so naming somebody else's reveals nothing.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="pictures")
    key = models.SlugField(max_length=ID_LENGTH, default=new_id, db_index=False)
    seat = models.ForeignKey(
        Seat, models.CASCADE, related_name="pictures", null=True, blank=True, help_text="Null for the GMs'."
    )
    data = CheckedBytesField[bytes, bytes]("picture")
    digest = models.CharField(max_length=64, help_text="Of the data, so that a copy is not stored twice.")
    size = models.PositiveIntegerField(help_text="In bytes.")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_picture_per_key")]

    def __str__(self) -> str:
        return self.address

    @property
    def address(self) -> str:
        """What stands for it in a post."""
        return f"{PICTURE}{self.key}"

    def shown_by(self, text: str, *, author: str | None) -> models.Q:
        """Return a filter for the posts that show it.

        `text` and `author` name the post's fields. `author` leads to a seat, or is None if GMs write them.
        """
        named = models.Q(**{f"{text}__contains": self.address})
        return named if author is None else named & models.Q(**{f"{author}__in": [self.seat_id]})

    def is_shown_in(self, text: str, *, author: str | None) -> bool:
        """Return whether a text shows it. `author` is a faction's id, or None for a GM."""
        return self.address in text and (author is None or bool(self.seat and self.seat.faction == author))


class PostDraft(models.Model):
    """What a user has typed in one editor and not yet posted."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    place = models.CharField(max_length=MAX_PLACE, help_text="Names the editor within the game.")
    text = models.TextField(blank=True)
    posted = models.CharField(
        max_length=40, blank=True, help_text="The last run of typing that was posted from this place."
    )
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated"]
        constraints = [models.UniqueConstraint(fields=["game", "user", "place"], name="one_draft_per_place")]

    def __str__(self) -> str:
        return self.place
