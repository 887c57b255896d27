"""Brings a game's records into line with its published history. A held result is never indexed."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from django.apps import apps
from django.db import transaction

from newdawn.economy.records import books, industries
from newdawn.engine.ruleset import Ruleset
from newdawn.engine.world import World
from newdawn.factions.models import Faction, MonthlyRecord, NationStatus, Record
from newdawn.factions.records import record_faction, status
from newdawn.games.models import Game, Turn
from newdawn.hosting.briefings import briefings_of
from newdawn.hosting.models import IndexMark
from newdawn.hosting.revisions import rules_of, world_of
from newdawn.leaders.records import leaders, missions
from newdawn.military.records import batches, battles
from newdawn.research.records import metacaps, technology

logger = logging.getLogger(__name__)


class _MovedOnError(Exception):
    """The game has a new head, so what was worked out for the old one is not saved."""


def catch_up() -> None:
    """Indexes the games that are behind, but gives way whenever a turn is waiting."""
    behind = Turn.objects.current().exclude(start__in=IndexMark.objects.values("head"))
    for turn in behind.select_related("game"):
        if Turn.objects.filter(state=Turn.State.RESOLVING).exists():
            return
        try:
            index_game(turn.game)
        except Exception:
            logger.exception("Game %s was not indexed.", turn.game_id, extra={"game": turn.game_id})


def index_game(game: Game, *, afresh: bool = False) -> None:
    """Rows are worked out with no lock held and saved a month at a time, as SQLite has one writer."""
    if not game.started:
        return
    *past, current = game.turns.standing()
    head, results = current.start_id, {turn.result_id for turn in past if turn.result_id}
    if not afresh and IndexMark.objects.filter(game=game, head=head).exists():
        return
    world, rules = world_of(head), rules_of(head)
    statuses = NationStatus.objects.filter(faction__game=game)
    indexed = set(statuses.values_list("revision", flat=True).distinct())
    kept = set() if afresh else indexed & results
    with suppress(_MovedOnError):
        with _step(game, head):
            IndexMark.objects.filter(game=game).delete()
            factions = {key: record_faction(game, nation) for key, nation in world.nations.items()}
        for revision_id in sorted(indexed - kept):
            with _step(game, head):
                _drop_month(revision_id)
        for revision_id in sorted(results - kept):
            month = list(_monthly_rows(revision_id, factions))
            with _step(game, head):
                if not statuses.filter(revision=revision_id).exists():
                    _save(month)
        present = list(_present_rows(world, rules, factions))
        with _step(game, head):
            _drop_present(game)
            game.factions.exclude(key__in=factions).delete()
            _save(present)
            IndexMark.objects.update_or_create(game=game, defaults={"head_id": head})


@contextmanager
def _step(game: Game, head: int) -> Iterator[None]:
    with transaction.atomic():
        # Indexers wait for each other on the first revision, and leave the game's own lock to its turns.
        game.revisions.select_for_update(no_key=True).values("pk").get(parent=None)
        if game.current_turn().start_id != head:
            raise _MovedOnError
        yield


def _drop_month(revision_id: int) -> None:
    for model in apps.get_models():
        if issubclass(model, MonthlyRecord):
            model._default_manager.filter(revision=revision_id).delete()


def _drop_present(game: Game) -> None:
    for model in apps.get_models():
        if issubclass(model, Record) and not issubclass(model, MonthlyRecord):
            model._default_manager.filter(faction__game=game).delete()


def _present_rows(world: World, rules: Ruleset, factions: Mapping[str, Faction]) -> Iterator[Record]:
    for key, nation in world.nations.items():
        for row in (
            *metacaps(nation, world.secrets, rules),
            *batches(nation),
            *leaders(nation, world.secrets, rules),
        ):
            row.faction = factions[key]
            yield row


def _monthly_rows(revision_id: int, factions: Mapping[str, Faction]) -> Iterator[MonthlyRecord]:
    for key, briefing in briefings_of(revision_id).items():
        nation, report = briefing.nation, briefing.report
        assert report is not None
        for row in (
            status(nation, briefing.outlook.score.value),
            *books(report.ledger),
            *industries(report.works),
            *technology(nation.research, report.tech_rolls),
            *battles(key, report.battles),
            *missions(report.stories),
        ):
            row.faction, row.revision_id, row.month = factions[key], revision_id, report.month
            yield row


def _save(rows: Iterable[Record]) -> None:
    """Tables are filled in the order that they first come up, so a row may refer to an earlier one."""
    tables = defaultdict(list)
    for row in rows:
        tables[type(row)].append(row)
    for model, table in tables.items():
        model._default_manager.bulk_create(table)
