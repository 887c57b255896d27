"""Putting a backup in the place of an empty database: all of it, or nothing."""

from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from newdawn.accounts.models import User
from newdawn.games.models import Game, Invitation, Token
from newdawn.hosting.models import Heartbeat, Letter, Subscription, WebhookPost, new_calendar_key
from newdawn.hosting.notify.notices import tell_gms
from newdawn.hosting.transfer import dumps
from newdawn.hosting.transfer.dumps import BackupError
from newdawn.hosting.transfer.files import file_lock
from newdawn.hosting.transfer.resuming import resume

_FOR_EVERYONE = (
    "The server has been restored from a backup, and whatever came after it is lost. "
    "If you had changed your password, mail address, Discord link or webhook since then, change it again. "
    "API tokens, invitations and calendar links have ended, so make new ones."
)
_FOR_GMS = (
    "After the restore, check on the Seats page who runs, plays and watches this game. "
    "Anyone whom you had removed since the backup is back. So is the game's Discord channel of that time."
)


def restore(path: Path) -> list[str]:
    """Restore a backup, and return the ids of its games."""
    with file_lock("migrate"):
        loading = dumps.loading(path)
        _marker().write_bytes(bytes(path.resolve()))
        try:
            with loading, transaction.atomic():
                _end_access()
                games = _resume_games()
        except DatabaseError as error:
            raise BackupError(f"{connection.display_name} says: {error}") from error
        _marker().unlink()
    return games


def unfinished() -> str | None:
    """Say why the server must not start, if a restore left the database empty and looking like a new one."""
    marker = _marker()
    if not marker.exists():
        return None
    if not dumps.is_empty():
        # The restore was stopped after its work was saved.
        marker.unlink()
        return None
    return (
        f"The restore of {marker.read_text(errors='replace')} did not finish, so the database is empty. "
        f"Run `newdawn restore` again or, to start with no games, delete {marker}."
    )


def _marker() -> Path:
    path: Path = settings.NEWDAWN_HOME / "unfinished-restore"
    return path


def _end_access() -> None:
    """Any of these may have been revoked since the backup, and nothing says which."""
    for model in (Token, Invitation, Session):
        model.objects.all().delete()
    for key in Subscription.objects.values_list("pk", flat=True):
        Subscription.objects.filter(pk=key).update(calendar_key=new_calendar_key())
    # A link that resets a password is good only while this is unchanged.
    User.objects.update(last_login=timezone.now())


def _resume_games() -> list[str]:
    # Letters and posts that were waiting have been sent since, or are stale.
    Letter.objects.all().delete()
    WebhookPost.objects.all().delete()
    # Or the time since the backup would be taken for an outage, and added to the new deadlines.
    Heartbeat.objects.all().delete()
    games = list(Game.objects.all())
    for game in games:
        resume(game, _FOR_EVERYONE)
        tell_gms(game, _FOR_GMS)
    return [game.pk for game in games]
