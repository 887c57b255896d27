"""Brings a game's records into line with its published history. A held result is never indexed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from django.apps import apps
from django.db import transaction

from newdawn.economy.records import books, industries
from newdawn.factions.models import Faction, MonthlyRecord, NationStatus, Record
from newdawn.factions.records import record_faction, status
from newdawn.games.models import Game
from newdawn.hosting.briefings import briefings_of
from newdawn.hosting.models import IndexMark
from newdawn.hosting.revisions import rules_of, world_of
from newdawn.leaders.records import leaders, missions
from newdawn.military.records import batches, battles
from newdawn.research.records import metacaps, technology


@transaction.atomic
def index_game(game: Game, *, afresh: bool = False) -> None:
    # Indexers wait for each other on the mark, and leave the game's own lock to its turns.
    mark, first = IndexMark.objects.select_for_update().get_or_create(
        game=game, defaults={"head_id": game.current_turn().start_id}
    )
    *past, current = game.turns.standing()
    if mark.head_id == current.start_id and not (first or afresh):
        return
    if afresh:
        game.factions.all().delete()
    results = {turn.result_id for turn in past if turn.result_id}
    _drop_outdated(game, results)
    factions = _index_present(game, current.start_id)
    indexed = NationStatus.objects.filter(faction__game=game).values_list("revision", flat=True).distinct()
    for revision_id in sorted(results - set(indexed)):
        _save(_monthly_rows(revision_id, factions))
    mark.head_id = current.start_id
    mark.save()


def _drop_outdated(game: Game, results: set[int]) -> None:
    for model in apps.get_models():
        if issubclass(model, MonthlyRecord):
            model._default_manager.filter(faction__game=game).exclude(revision__in=results).delete()
        elif issubclass(model, Record):
            model._default_manager.filter(faction__game=game).delete()


def _index_present(game: Game, head_id: int) -> dict[str, Faction]:
    world, rules = world_of(head_id), rules_of(head_id)
    factions = {key: record_faction(game, nation) for key, nation in world.nations.items()}
    rows: list[Record] = []
    for key, nation in world.nations.items():
        for row in (
            *metacaps(nation, world.secrets, rules),
            *batches(nation),
            *leaders(nation, world.secrets, rules),
        ):
            row.faction = factions[key]
            rows.append(row)
    _save(rows)
    return factions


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
