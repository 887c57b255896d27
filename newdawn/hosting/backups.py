"""A backup is the database's own kind of copy, taken at one instant while the server runs."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.db import connection, transaction
from psycopg.conninfo import make_conninfo

from newdawn.games.models import Game
from newdawn.hosting.models import Letter
from newdawn.hosting.resuming import resume

_MAGIC = {"sqlite": b"SQLite format 3\0", "postgresql": b"PGDMP"}
_FOREIGN = "it is not a backup of New Dawn"


class BackupError(Exception):
    pass


def back_up(path: Path) -> None:
    if not _is_in_use():
        raise BackupError("the database is empty. Check NEWDAWN_HOME and DATABASE_URL")
    if connection.vendor == "postgresql":
        _run("pg_dump", "--format=custom", f"--file={path}", f"--dbname={_dsn()}")
    else:
        # It reads one snapshot, and under WAL a reader holds up no writer.
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])


def load(path: Path) -> None:
    """Only into an empty database, so that a slip destroys nothing. It loads the whole file or none of it."""
    with path.open("rb") as file:
        if not file.read(16).startswith(_MAGIC[connection.vendor]):
            raise BackupError(f"it is not a backup of a {connection.display_name} database")
    if _is_in_use():
        raise BackupError("the database is not empty. Stop the server, and set its database aside first")
    if connection.vendor == "postgresql":
        _load_postgresql(path.resolve())
    else:
        _load_sqlite(path.resolve())


@transaction.atomic
def resume_all() -> list[str]:
    """The ids of the games. Letters that were waiting have been sent since, or are stale."""
    Letter.objects.update(due=None)
    games = list(Game.objects.all())
    for game in games:
        if game.started and not game.unsealed:
            resume(game, "The server has been restored from a backup, and whatever came after it is lost.")
    return [game.pk for game in games]


def _is_in_use() -> bool:
    return bool(connection.introspection.table_names())


def _load_postgresql(path: Path) -> None:
    if f" {Game._meta.db_table} " not in _run("pg_restore", "--list", str(path)):
        raise BackupError(_FOREIGN)
    options = ("--single-transaction", "--no-owner", "--no-privileges")
    _run("pg_restore", *options, f"--dbname={_dsn()}", str(path))


def _load_sqlite(path: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as source:
            if source.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise BackupError("it is damaged")
            if (Game._meta.db_table,) not in source.execute("SELECT name FROM sqlite_master").fetchall():
                raise BackupError(_FOREIGN)
            Path(connection.settings_dict["NAME"]).chmod(0o600)
            source.backup(connection.connection)
    except sqlite3.DatabaseError as error:
        raise BackupError(f"SQLite says: {error}") from error


def _dsn() -> str:
    """Without the password, which a command line would show to everyone."""
    given = connection.get_connection_params()
    plain = {key: str(value) for key, value in given.items() if isinstance(value, str | int)}
    plain.pop("password", None)
    return make_conninfo(**plain)


def _run(*command: str) -> str:
    password = connection.settings_dict["PASSWORD"]
    env = os.environ | ({"PGPASSWORD": str(password)} if password else {})
    try:
        done = subprocess.run(command, env=env, capture_output=True, text=True, errors="replace", check=False)
    except FileNotFoundError:
        raise BackupError(f"{command[0]} is not on PATH. Install PostgreSQL's client programs") from None
    if done.returncode:
        raise BackupError(done.stderr.strip().rstrip(".") or f"{command[0]} failed")
    return done.stdout
