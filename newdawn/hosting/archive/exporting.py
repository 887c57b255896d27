"""Writing a whole game out."""

import zipfile
from typing import IO, Any

import msgspec
from django.apps import apps
from django.db import models

from newdawn.accounts.models import User
from newdawn.games.locking import locked_game
from newdawn.games.models import Game
from newdawn.hosting.archive.container import Manifest, Person, Row
from newdawn.hosting.archive.contents import CARRIED, FORMAT, MANIFEST, Table
from newdawn.hosting.audit import Kind, proclaim
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.version import engine_version


def export_game(game: Game, file: IO[bytes]) -> Manifest:
    """The operator's copy. It holds every seed, so the players of a game that is still sealed are told."""
    with locked_game(game.pk) as game:
        if game.started and not game.unsealed:
            text = "The server's operator has exported this game, with all its secrets and seeds."
            proclaim(game, None, Kind.ARCHIVE, text)
        return _write(game, CARRIED, file)


def export_unsealed(game: Game, file: IO[bytes]) -> Manifest:
    """Anyone's copy, with no private messages or drafts. Nothing in it can change, so it takes no lock."""
    if not game.unsealed:
        raise RefusedError("Until a game is unsealed, only the server's operator can export it.")
    return _write(game, tuple(table for table in CARRIED if not table.private), file)


def _write(game: Game, tables: tuple[Table, ...], file: IO[bytes]) -> Manifest:
    people: dict[int, int] = {}
    counts = dict.fromkeys((table.model for table in tables), 0)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as container:
        for table in tables:
            everything = apps.get_model(table.model)._base_manager
            rows = everything.filter(pk__in=everything.filter(**{table.game: game.pk}).values("pk"))
            with container.open(table.file, "w", force_zip64=True) as lines:
                for row in rows.order_by("pk").iterator(chunk_size=100):
                    lines.write(msgspec.json.encode(_plain(row, people)) + b"\n")
                    counts[table.model] += 1
        users = User.objects.in_bulk(people)
        persons = [Person(users[key].username, users[key].date_joined) for key in people]
        manifest = Manifest(FORMAT, engine_version(), persons, counts)
        container.writestr(MANIFEST, msgspec.json.encode(manifest))
    return manifest


def _plain(row: models.Model, people: dict[int, int]) -> Row:
    def refer(field: "models.Field[Any, Any]", key: Any) -> Any:
        is_user = field.related_model is User and key is not None
        return people.setdefault(key, len(people)) if is_user else key

    plain = {field.name: refer(field, field.value_from_object(row)) for field in row._meta.fields}
    for field in row._meta.many_to_many:
        keys = getattr(row, field.name).order_by("pk").values_list("pk", flat=True)
        plain[field.name] = [refer(field, key) for key in keys]
    return plain
