"""Posts that have been typed and not sent. They are kept for the user, so no browser need hold them."""

from typing import Annotated

from django.db import transaction
from django.db.models import QuerySet
from pydantic import AfterValidator, StringConstraints

from newdawn.accounts.models import User
from newdawn.core.schema import MAX_MARKDOWN, Schema
from newdawn.games.models import Game
from newdawn.writing.models import MAX_PLACE, PostDraft

MAX_DRAFTS = 100
# A post that is refused as too long must not lose its draft as well.
MAX_DRAFT = 3 * MAX_MARKDOWN

Place = Annotated[str, StringConstraints(pattern=r"^[ -~]+$", max_length=MAX_PLACE)]
Run = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]*$", max_length=40)]


class DraftText(Schema):
    place: Place
    """Any name for what it is a draft of, in ASCII."""
    # PostgreSQL refuses NUL.
    text: Annotated[
        str, StringConstraints(max_length=MAX_DRAFT), AfterValidator(lambda text: text.replace("\0", ""))
    ]
    """Empty text discards the draft."""


class Typing(Schema):
    """A run of typing in one editor, which ends when its form is sent."""

    place: Place
    run: Run


def drafts_of(game: Game, user: User) -> QuerySet[PostDraft]:
    """Return the user's drafts in a game, the latest first."""
    return PostDraft.objects.filter(game=game, user=user).exclude(text="")


@transaction.atomic
def keep_draft(game: Game, user: User, draft: DraftText, run: str = "") -> None:
    """Save a draft, unless it comes late from a run of typing that has been posted already."""
    row = _locked(game.pk, user, draft.place)
    if not (run and row.posted == run):
        row.text = draft.text
        row.save()


@transaction.atomic
def mark_posted(game_id: str, user: User, typing: Typing) -> None:
    row = _locked(game_id, user, typing.place)
    row.text, row.posted = "", typing.run
    row.save()


def _locked(game_id: str, user: User, place: str) -> PostDraft:
    """Return the place's row, making room for a new one. Empty drafts go first, and then the oldest."""
    mine = PostDraft.objects.filter(game=game_id, user=user)
    row, is_new = mine.select_for_update().get_or_create(game_id=game_id, user=user, place=place)
    if is_new:
        others = mine.exclude(pk=row.pk).values_list("pk", flat=True)
        by_worth = [*others.exclude(text=""), *others.filter(text="")]
        mine.filter(pk__in=by_worth[MAX_DRAFTS - 1 :]).delete()
    return row
