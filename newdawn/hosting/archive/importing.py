"""Reading a whole game in: all of it, or nothing."""

import hashlib
from collections.abc import Callable
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import zstandard
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from msgspec import Struct

from newdawn.accounts.logins import create_login
from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.core.dice import SEALED, SEED_BYTES, Roll
from newdawn.core.events import Event
from newdawn.engine.briefing import Briefing
from newdawn.engine.edits.document import Change
from newdawn.engine.orders import load_orders
from newdawn.engine.ruleset import load_ruleset
from newdawn.engine.world import World
from newdawn.games.ids import new_id
from newdawn.games.models import Game, StoredRuleset, Turn
from newdawn.hosting import revisions
from newdawn.hosting.archive.container import Archive, ArchiveError, Person, Row, bounded, opened
from newdawn.hosting.archive.contents import CARRIED
from newdawn.hosting.founding import Choices
from newdawn.hosting.models import StoredBriefing
from newdawn.hosting.resuming import resume


def _packed(kind: Any) -> Callable[[bytes], object]:
    return lambda data: storage.unpack(bounded(data), kind)


def _briefing(data: bytes) -> Briefing:
    return msgspec.json.decode(zstandard.decompress(bounded(data)), type=Briefing)


# The fields that a database would take whatever they held, and how the server will come to read each.
_READERS: dict[str, Callable[[Any], object]] = {
    "games.Game.setup": Choices.model_validate,
    "games.Game.skipped": lambda days: msgspec.convert(days, list[date]),
    "games.StoredRuleset.data": load_ruleset,
    "games.Revision.world": _packed(World),
    "games.Revision.events": _packed(list[Event]),
    "games.SecretRolls.data": _packed(list[Roll]),
    "games.Override.dice": lambda dice: msgspec.convert(dice, list[int]),
    "games.HandRoll.dice": lambda dice: msgspec.convert(dice, list[int]),
    "games.WorldEdit.changes": _packed(list[Change]),
    "games.OpeningSheets.grids": _packed(list[Any]),
    "hosting.StoredBriefing.data": _briefing,
    "hosting.OrderSheet.orders": load_orders,
}


class Account(Struct):
    """`password` is null for an account that was already here."""

    was: str
    username: str
    password: str | None


class Imported(Struct):
    game: str
    accounts: list[Account]


def import_game(path: Path, *, match_names: bool = False) -> Imported:
    """A namesake on this server may be a stranger, and gets the place only with `match_names`."""
    with opened(path) as archive, transaction.atomic():
        users, accounts = [], []
        for person in archive.manifest.people:
            user, password = _account_for(person, match_names)
            users.append(user)
            accounts.append(Account(person.username, user.username, password))
        game = _Loader(archive, users).load()
        _require_playable(game)
        resume(game, "This game has been imported from an archive.")
    return Imported(game.pk, accounts)


def _account_for(person: Person, match_names: bool) -> tuple[User, str | None]:
    for number in count(1):
        name = f"{person.username[:140]}-{number}" if number > 1 else person.username
        known = User.objects.filter(username__iexact=name).first()
        if known is None:
            user, password = create_login(name)
            user.date_joined = person.joined
            user.save(update_fields=["date_joined"])
            return user, password
        if match_names or known.date_joined == person.joined:
            return known, None
    raise AssertionError("The numbers never end.")


class _Loader:
    def __init__(self, archive: Archive, users: list[User]) -> None:
        self._archive = archive
        # For each model, the key that a row has here, by the key that it had there.
        self._keys: dict[Any, dict[Any, Any]] = {User: dict(enumerate(user.pk for user in users))}

    def load(self) -> Game:
        for table in CARRIED:
            model = apps.get_model(table.model)
            keys = self._keys[model] = {}
            for number, row in enumerate(self._archive.rows(table.model), 1):
                try:
                    keys[row[model._meta.pk.name]] = self._save(model, row)
                except (ValidationError, DataError, IntegrityError) as fault:
                    why = " ".join(fault.messages) if isinstance(fault, ValidationError) else str(fault)
                    raise ArchiveError(f"row {number} of {table.model}: {why.rstrip('.')}") from fault
        if len(self._keys[Game]) != 1:
            raise ArchiveError(f"it holds {len(self._keys[Game])} games, and should hold one")
        return Game.objects.get(pk__in=self._keys[Game].values())

    def _save(self, model: type[models.Model], row: Row) -> Any:
        fields = [field for field in model._meta.fields if field.name in row and not field.auto_created]
        made = model(**{field.attname: self._value(field, row[field.name]) for field in fields})
        if isinstance(made, StoredRuleset):
            # Other games share it by its digest, so that is never taken on trust.
            if hashlib.sha256(made.data).hexdigest() != made.pk:
                raise ValidationError("it does not match its digest")
            return revisions.store_ruleset(bytes(made.data)).pk
        # An opaque id is kept if it is free here, so that links and bots go on working.
        if isinstance(made.pk, str) and (
            not (made.pk.isascii() and made.pk.isalnum()) or model._base_manager.filter(pk=made.pk).exists()
        ):
            made.pk = new_id()
        # Raw, as a fixture is, so that each date stays the one that it was.
        made.save_base(raw=True, force_insert=True)
        for links in model._meta.many_to_many:
            getattr(made, links.name).set(self._key(links, key) for key in row.get(links.name, ()))
        return made.pk

    def _value(self, field: "models.Field[Any, Any]", given: Any) -> Any:
        if given is None:
            return None
        if field.is_relation:
            return self._key(field, given)
        value = field.to_python(given)
        value = bytes(value) if isinstance(value, memoryview) else value
        field.run_validators(value)
        # SQLite would store these, and the game could then never move to PostgreSQL.
        if (isinstance(value, str) and "\0" in value) or (
            field.choices and value not in dict(field.flatchoices)
        ):
            raise ValidationError(f"{field.name} cannot be {value!r:.60}")
        if read := _READERS.get(f"{field.model._meta.label}.{field.name}"):
            read(value)
        return value

    def _key(self, field: "models.Field[Any, Any]", given: Any) -> Any:
        if given not in self._keys[field.related_model]:
            raise ValidationError(f"its {field.name} is not in the archive")
        return self._keys[field.related_model][given]


def _require_playable(game: Game) -> None:
    if game.turns.current().count() != (1 if game.started else 0):
        raise ArchiveError("a game that has started must have one current turn")
    for turn in game.turns.standing():
        seeds = {stream.name: len(stream.seed) for stream in turn.streams.all()}
        if SEALED not in seeds or set(seeds.values()) != {SEED_BYTES}:
            raise ArchiveError(f"turn {turn.number} lacks its seeds")
        briefed = StoredBriefing.objects.filter(revision=turn.start_id).values_list("faction", flat=True)
        if set(briefed) != set(revisions.outline_of(turn.start_id).factions):
            raise ArchiveError(f"turn {turn.number} lacks a briefing")
        if turn.state in (Turn.State.PUBLISHED, Turn.State.REVIEW) and turn.result_id is None:
            raise ArchiveError(f"turn {turn.number} lacks its result")
