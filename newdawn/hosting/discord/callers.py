"""Who gave a slash command, and for which game."""

from allauth.socialaccount.models import SocialAccount
from django.db.models import QuerySet

from newdawn.accounts.models import User
from newdawn.core.wording import series
from newdawn.games.access import Access, access_to, games_of
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.errors import RefusedError

MAX_CHOICES = 25

_MAX_NAMED = 10


def linked_user(discord_id: str) -> User | None:
    links = SocialAccount.objects.filter(provider="discord", uid=discord_id, user__is_active=True)
    link = links.select_related("user").first()
    return link.user if link else None


def games_matching(user: User, typed: str) -> list[Game]:
    """List the user's games whose names hold what has been typed so far, the newest first."""
    return [each for each in _started(user) if _plain(typed) in _plain(each.name)][:MAX_CHOICES]


def game_meant(user: User, named: str, channel: str) -> Access:
    """Find the game that was named, or else the one that posts to this channel, or else the only one."""
    games = _started(user)
    if named:
        same = [each for each in games if _plain(named) in (each.pk, _plain(each.name))]
        found = same or games_matching(user, named)
    else:
        here = games.filter(channel__discord_id=channel) if channel else ()
        running = games.filter(sandbox=False).exclude(turns__state=Turn.State.FINISHED)
        found = list(here or running or games)
    if not found:
        raise RefusedError(f"You are in no game {'of that name' if named else 'that has started'}.")
    if len(found) > 1:
        names = series(sorted(each.name for each in found[:_MAX_NAMED]), "or")
        raise RefusedError(f"Say which game you mean, with the command's game option: {names}.")
    return access_to(found[0].pk, user)


def own_seat(access: Access) -> Seat:
    if access.seat is None:
        raise RefusedError(f"You play no seat in {access.game.name}.")
    return access.seat


def _started(user: User) -> QuerySet[Game]:
    return games_of(user).exclude(started=None)


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
