"""Records which requests have changed the database, so that a second copy of one changes nothing.

A receipt is written in the same transaction as a request's first change. So it exists exactly when something
was changed, whenever the process is killed, and a request that only reads or computes takes no lock for it.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from newdawn.hosting.models import Receipt

ANSWERS_KEPT = timedelta(days=1)
# Longer than the answer, for a tab that is reloaded weeks later.
RECEIPTS_KEPT = timedelta(days=30)

_CHANGES = ("INSERT", "UPDATE", "DELETE")


class OvertakenError(BaseException):
    """Another copy of the request changed something first. Django would turn an Exception into a 500."""


class Attempt:
    """One run of a request. Give it to `connection.execute_wrapper`, and it takes the receipt when needed."""

    def __init__(self, key: str, fingerprint: str) -> None:
        self._receipt = Receipt(key=key, fingerprint=fingerprint, attempt=uuid4())
        self._mine = Receipt.objects.filter(key=key, attempt=self._receipt.attempt)
        self._is_taking = self._is_committed = False

    def __call__(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if not (self._is_committed or self._is_taking) and sql.lstrip()[:6].upper() in _CHANGES:
            self._is_taking = True
            try:
                self._take_receipt()
            finally:
                self._is_taking = False
        return execute(sql, *args)

    def _take_receipt(self) -> None:
        """Until a commit it is looked for before each change, since a rollback takes it away."""
        if self.has_receipt():
            return
        Receipt.objects.bulk_create([self._receipt], ignore_conflicts=True)
        if not self.has_receipt():
            raise OvertakenError
        transaction.on_commit(self._note_commit)

    def _note_commit(self) -> None:
        self._is_committed = True

    def has_receipt(self) -> bool:
        return self._is_committed or self._mine.exists()

    def end(self, answer: str) -> None:
        """Mark the request as ended. With no answer, a copy is told only that it was sent before."""
        self._mine.update(ended=True, answer=answer)

    def withdraw(self) -> None:
        """Delete the receipt, so that the same request can be sent again."""
        self._mine.delete()


def take(key: str) -> bool:
    """Write a receipt before anything is done, for a request whose answer need not be kept.

    Returns False if a copy of the request has taken it.
    """
    return Receipt.objects.get_or_create(key=key, defaults={"attempt": uuid4(), "ended": True})[1]


def find(key: str) -> Receipt | None:
    return Receipt.objects.filter(key=key).first()


def may_be_running(receipt: Receipt) -> bool:
    """Whether the receipt's request may still be running. None outlives the time limit."""
    limit = timedelta(seconds=settings.NEWDAWN_TIME_LIMIT)
    return not receipt.ended and abs(timezone.now() - receipt.began) < limit


def remove_expired() -> None:
    now = timezone.now()
    # Each asks first, so that an idle server takes no write lock.
    if (old := Receipt.objects.filter(began__lt=now - RECEIPTS_KEPT)).exists():
        old.delete()
    if (answered := Receipt.objects.filter(began__lt=now - ANSWERS_KEPT).exclude(answer="")).exists():
        answered.update(answer="")
