"""Reading a whole game in: all of it, or nothing."""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import count, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import DataError, IntegrityError, models, transaction
from msgspec import Struct

from newdawn.accounts.logins import create_login
from newdawn.accounts.models import User
from newdawn.games.ids import new_id
from newdawn.games.models import Game, SecretRolls, StoredRuleset, Stream
from newdawn.hosting.gazette.public_page import turn_off
from newdawn.hosting.models import OrderSheet, StoredBriefing
from newdawn.hosting.store import revisions
from newdawn.hosting.transfer.archive.checking import check, spooled
from newdawn.hosting.transfer.archive.container import ArchiveError, Person, Row
from newdawn.hosting.transfer.archive.documents import LOST
from newdawn.hosting.transfer.resuming import resume

# These have a row for each faction in each month. Nothing refers to them, so they can be saved in batches.
_BATCHED = (SecretRolls, Stream, StoredBriefing, OrderSheet)
_BATCH_ROWS = 200


class Account(Struct):
    """The account that a person in an archive is given. `password` is null if it was already here."""

    was: str
    username: str
    password: str | None


class Imported(Struct):
    game: str
    accounts: list[Account]


def import_game(path: Path, *, match_names: bool = False) -> Imported:
    """Add an archive's game to this server.

    A namesake on this server may be a stranger, and gets the place only with `match_names`.
    """
    with tempfile.TemporaryDirectory(dir=settings.NEWDAWN_HOME) as folder:
        people = check(path, spool := Path(folder, "rows"))
        try:
            with transaction.atomic():
                return _save_game(people, spooled(spool), match_names)
        except (DataError, IntegrityError) as fault:
            raise ArchiveError(f"{path} is refused: {str(fault).rstrip('.')}.") from fault


def _save_game(people: list[Person], rows: Iterable[tuple[str, Row]], match_names: bool) -> Imported:
    users, accounts = [], []
    for person in people:
        user, password = _account_for(person, match_names)
        users.append(user)
        if not person.deleted:
            accounts.append(Account(person.username, user.username, password))
    game = _Loader(users).load(rows)
    if game.creator_id is None:
        gms = Game.gms.through.objects.filter(game=game).order_by("pk")
        game.creator_id = gms.values_list("user", flat=True).first()
        game.save(update_fields=["creator"])
    # Nobody has agreed to publish it on this server.
    closed = " Its public page is off until a GM turns it on again." if turn_off(game) else ""
    resume(game, f"This game has been imported from an archive.{closed}")
    return Imported(game.pk, accounts)


def _account_for(person: Person, match_names: bool) -> tuple[User, str | None]:
    for number in count(1):
        name = f"{person.username[:140]}-{number}" if number > 1 else person.username
        known = User.objects.filter(username__iexact=name).first()
        if known is None:
            user, password = create_login(name)
            user.date_joined, user.is_active = person.joined, not person.deleted
            user.save(update_fields=["date_joined", "is_active"])
            return user, password
        if match_names or known.date_joined == person.joined:
            return known, None
    raise AssertionError("The numbers never end.")


class _Loader:
    def __init__(self, users: list[User]) -> None:
        # For each model, the key that a row has here, by the key that it had there.
        self._keys: dict[Any, dict[Any, Any]] = {User: dict(enumerate(user.pk for user in users))}

    def load(self, checked: Iterable[tuple[str, Row]]) -> Game:
        for label, group in groupby(checked, itemgetter(0)):
            model, rows = apps.get_model(label), map(itemgetter(1), group)
            if model in _BATCHED:
                self._save_in_batches(model, rows)
                continue
            keys = self._keys[model] = {}
            for row in rows:
                keys[row[model._meta.pk.name]] = self._save(model, row)
        return Game.objects.get(pk__in=self._keys[Game].values())

    def _save_in_batches(self, model: type[models.Model], rows: Iterator[Row]) -> None:
        while batch := [self._instance(model, row) for row in islice(rows, _BATCH_ROWS)]:
            model._base_manager.bulk_create(batch)

    def _save(self, model: type[models.Model], row: Row) -> Any:
        made = self._instance(model, row)
        if isinstance(made, StoredRuleset):
            if made.data != LOST:
                return revisions.store_ruleset(bytes(made.data)).pk
            StoredRuleset.objects.bulk_create([made], ignore_conflicts=True)
            return made.pk
        # An opaque id is kept if it is free here, so that links and bots go on working.
        if isinstance(made.pk, str) and (
            not (made.pk.isascii() and made.pk.isalnum()) or model._base_manager.filter(pk=made.pk).exists()
        ):
            made.pk = new_id()
        # Raw, as a fixture is, so that each date stays the one that it was.
        made.save_base(raw=True, force_insert=True)
        for links in model._meta.many_to_many:
            # One at a time, so that they keep their order.
            for key in row[links.name]:
                getattr(made, links.name).add(self._keys[links.related_model][key])
        return made.pk

    def _instance(self, model: type[models.Model], row: Row) -> models.Model:
        values = {}
        for field in model._meta.fields:
            if field.name in row and not field.auto_created:
                value = row[field.name]
                is_key = field.is_relation and value is not None
                values[field.attname] = self._keys[field.related_model][value] if is_key else value
        return model(**values)
