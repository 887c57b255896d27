"""The store of a game's pictures. Each belongs to a seat or, with no seat, to the GMs."""

import hashlib

from django.db.models import QuerySet, Sum
from django.http import Http404

from newdawn.games.locking import locked_game
from newdawn.games.models import Game, Seat
from newdawn.hosting.errors import RefusedError
from newdawn.writing.images import MAX_SIDE, PictureError, reencode
from newdawn.writing.models import Picture

# Each owner has a quota of its own. A shared one would tell a player how much the others had uploaded.
FACTION_QUOTA_BYTES = 30_000_000
GM_QUOTA_BYTES = 200_000_000
MAX_PICTURES = 1000


def pictures_of(game: Game, seat: Seat | None) -> QuerySet[Picture]:
    """Return an owner's pictures, the latest first, without loading their data."""
    return game.pictures.filter(seat=seat).defer("data")


def quota_of(seat: Seat | None) -> int:
    return FACTION_QUOTA_BYTES if seat else GM_QUOTA_BYTES


def bytes_used(game: Game, seat: Seat | None) -> int:
    used: int = pictures_of(game, seat).aggregate(total=Sum("size", default=0))["total"]
    return used


def store_picture(game: Game, seat: Seat | None, upload: bytes, *, max_side: int = MAX_SIDE) -> Picture:
    """Re-encode an upload and store it. If its owner has the same picture already, return that one."""
    try:
        data, width, height = reencode(upload, max_side)
    except PictureError as fault:
        raise RefusedError(str(fault)) from None
    digest = hashlib.sha256(data).hexdigest()
    with locked_game(game.pk):
        owned = pictures_of(game, seat)
        if same := owned.filter(digest=digest).first():
            return same
        if bytes_used(game, seat) + len(data) > quota_of(seat) or owned.count() >= MAX_PICTURES:
            raise RefusedError(
                f"You can keep {MAX_PICTURES:,} pictures, of {quota_of(seat) // 10**6} MB in all. "
                "Delete some to make room."
            )
        return game.pictures.create(
            seat=seat, data=data, digest=digest, size=len(data), width=width, height=height
        )


def delete_picture(game: Game, seat: Seat | None, key: str) -> None:
    """Delete one of an owner's pictures. The posts that showed it then show its caption."""
    if not pictures_of(game, seat).filter(key=key).delete()[0]:
        raise Http404("You have no such picture.")
