from django.conf import settings
from django.db import models

from newdawn.core.storage import digest
from newdawn.games.fields import CheckedBytesField
from newdawn.games.ids import ID_LENGTH, new_id
from newdawn.games.models import Seat, Turn


class OrderSheet(models.Model):
    """What a seat has sent for a turn. A player with no sheet has missed the turn."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="sheets")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="sheets")
    orders = CheckedBytesField(
        "list of orders", null=True, help_text="The list as the API serves it; null until one is sent."
    )
    ready = models.BooleanField(default=False)
    by_computer = models.BooleanField(
        default=False, help_text="The computer wrote them as the turn was resolved."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat"], name="one_sheet_per_seat")]

    def __str__(self) -> str:
        return f"Orders of {self.seat}"


class EarlierOrders(models.Model):
    """A list of orders that a seat had saved earlier in the turn, kept for undoing."""

    sheet = models.ForeignKey(OrderSheet, models.CASCADE, related_name="earlier")
    orders = CheckedBytesField("list of orders")

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "earlier orders"

    def __str__(self) -> str:
        return f"Earlier list of sheet {self.sheet_id}"


class SavedDraft(models.Model):
    """A Meta-Cap or a design that a seat is thinking about, as the text of its order."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="drafts")
    name = models.CharField(max_length=60)
    text = models.TextField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["seat", "name"], name="one_draft_per_name")]

    def __str__(self) -> str:
        return self.name


class UnsentText(models.Model):
    """Orders that a player has typed in one tab and not saved. It outlives the turn that it was typed for."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    editor = models.CharField(max_length=ID_LENGTH, default=new_id, help_text="Names the tab.")
    month = models.PositiveIntegerField(null=True, blank=True, help_text="Null if it was not recorded.")
    text = models.TextField()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["seat", "user", "editor"], name="one_unsent_text_per_editor")
        ]

    def __str__(self) -> str:
        return f"Unsent orders of {self.seat}"

    @property
    def key(self) -> str:
        """Names this tab's text as it now reads. The row's id would show how much others have typed."""
        return digest([self.editor, self.month, self.text])
