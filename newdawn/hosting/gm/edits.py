"""A GM's changes to the world. Each is a revision with a reason, and can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from msgspec.structs import replace
from pydantic import TypeAdapter

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.core.events import Event
from newdawn.engine.gm.edits import AnyEdit, Edit, Edited, EditRefusedError, apply_edits, undo
from newdawn.engine.gm.edits.consequences import consequences_of
from newdawn.engine.gm.edits.document import Change
from newdawn.engine.gm.edits.many import chosen_factions, describe_edits, for_each
from newdawn.engine.gm.edits.news import news_of
from newdawn.engine.plot.editing import SavePlotItem
from newdawn.engine.report import Report
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.world import World
from newdawn.factions.rules.state import Rival
from newdawn.games.access import seats_in_play
from newdawn.games.models import Game, Revision, Turn, WorldEdit
from newdawn.hosting.errors import RefusedError, require_current, require_state
from newdawn.hosting.gm.battles import full_reports
from newdawn.hosting.gm.secrets import secret_log
from newdawn.hosting.notify.notices import announce_to_each
from newdawn.hosting.store import revisions
from newdawn.hosting.store.briefings import briefings_of
from newdawn.hosting.turns.audit_log import Kind, record
from newdawn.hosting.turns.consequences import of_removing_factions, of_replaying, warn
from newdawn.hosting.turns.lifecycle import begin_attempt, hold_result
from newdawn.hosting.turns.retrying import locked_unchanged, reread, retried
from newdawn.hosting.turns.seat_sync import follow_factions, mark_winners

At = WorldEdit.At
Reports = Mapping[str, Report | None]

# A ruling on a held result may add a special project's reward to the plot.
_EDITS: TypeAdapter[list[AnyEdit | SavePlotItem]] = TypeAdapter(list[AnyEdit | SavePlotItem])


@dataclass(frozen=True)
class PreparedEdit:
    """An edit that has been worked out and not yet saved. Working it out is slow, so it holds no lock."""

    entry: WorldEdit
    packed: revisions.Packed
    rules: Ruleset
    factions: Mapping[str, Rival]
    winners: tuple[str, ...]
    events: list[Event]


@retried
def edit_world(
    turn: Turn,
    edit: Edit | Sequence[Edit],
    reason: str,
    author: User,
    at: At = At.START,
    *,
    silent: bool = False,
    factions: Sequence[str] = (),
) -> Turn:
    """Change the world that the current turn starts from or, `at` its end, the result that is held.

    After the first, a result that is held or in the making is made again. Several edits make one revision.
    An edit that has `EACH` in a faction's place is made for each of `factions`.
    Raises the engine's EditRefusedError if they do not fit the world.
    """
    seen = reread(turn)
    entry = WorldEdit(reason=reason, author=author, at=at)
    prepared = prepare_edit(
        seen, [edit] if isinstance(edit, Edit) else edit, entry, silent=silent, factions=factions
    )
    with locked_unchanged(seen) as turn:
        save_edit(turn, prepared)
    return turn


@retried
def undo_edit(turn: Turn, entry: WorldEdit, reason: str, author: User) -> Turn:
    """Take back what the edit changed, and nothing that has happened since."""
    seen = reread(turn)
    require_current(seen, otherwise="only the current turn can be edited")
    standing = standing_edits(seen.game)
    if not standing.filter(pk=entry.pk).exists() or standing.filter(undoes=entry).exists():
        raise RefusedError("That edit has already been undone, or was left behind by a rollback.")
    if entry.at == At.END and entry.turn_id == seen.pk:
        warn(of_replaying(seen))
        with locked_unchanged(seen) as turn:
            turn.edits.filter(pk=entry.pk).update(withdrawn=True, revision=None)
            record(turn.game, author, Kind.EDIT, f"Withdrew: {entry.summary}. Reason: {reason}")
            _run_again(turn)
        return turn
    rules, world = revisions.rules_of(seen.start_id), revisions.world_of(seen.start_id)
    edited = undo(world, changes_of(entry), rules)
    warn_of_edit(seen, At.START, consequences_of(world, rules, edited.world, rules), edited.world)
    undoing = WorldEdit(summary=f"Undo: {entry.summary}", reason=reason, author=author, undoes=entry)
    undoing.at, undoing.news = At.START, None if entry.news is None else news_of(world, edited, rules)
    prepared = pack_edit(seen, undoing, edited, rules)
    with locked_unchanged(seen) as turn:
        save_edit(turn, prepared)
    return turn


def standing_edits(game: Game) -> QuerySet[WorldEdit]:
    """Return the edits in force: those that led to the game's head, and those on the current result."""
    turn = game.current_turn()
    waiting = Q(turn=turn, at=At.END, withdrawn=False)
    return WorldEdit.objects.filter(Q(revision__in=revisions.ancestry(game, turn.start_id)) | waiting)


def changes_of(entry: WorldEdit) -> list[Change]:
    return storage.unpack(entry.changes, list[Change])


def prepare_edit(
    turn: Turn, edits: Sequence[Edit], entry: WorldEdit, *, silent: bool, factions: Sequence[str] = ()
) -> PreparedEdit:
    """Work out the edits without saving them.

    `entry` gives the author, the reason and the end of the turn at which the edits are made.
    """
    require_current(turn, otherwise="only the current turn can be edited")
    if entry.at == At.END:
        require_state(turn, Turn.State.REVIEW, otherwise="it has no held result to edit")
    base = turn.result_id if entry.at == At.END and turn.result_id else turn.start_id
    rules, world = revisions.rules_of(base), revisions.world_of(base)
    chosen = chosen_factions(world, edits, factions)
    edited = apply_edits(world, edits, rules, held=entry.at == At.END, each=chosen)
    if not edited.changes:
        raise EditRefusedError("That would change nothing.")
    warn_of_edit(turn, At(entry.at), consequences_of(world, rules, edited.world, rules), edited.world)
    entry.summary = describe_edits(edits, chosen, world.factions)
    entry.edits = f"[{','.join(each.model_dump_json() for each in for_each(edits, chosen))}]"
    entry.news = None if silent else news_of(world, edited, rules)
    return pack_edit(turn, entry, edited, rules)


def warn_of_edit(turn: Turn, at: At, consequences: Iterable[str], after: World) -> None:
    if at == At.END:
        warn(consequences)
    else:
        warn(of_removing_factions(turn.game, after.factions), consequences, of_replaying(turn))


def pack_edit(turn: Turn, entry: WorldEdit, edited: Edited, rules: Ruleset) -> PreparedEdit:
    entry.changes = storage.pack(edited.changes)
    if entry.at == At.END:
        assert turn.result_id is not None
        log, told = secret_log(turn), [*edited.events, *_as_events(entry.news)]
        reports = _told(_reports_of(turn.result_id), told)
        packed = revisions.pack(edited.world, rules, reports, log.events, log.rolls, full_reports(turn))
    else:
        packed = revisions.pack(edited.world, rules, _reports_of(turn.start_id))
    winners = edited.world.verdict.winners if edited.world.verdict else ()
    return PreparedEdit(entry, packed, rules, edited.world.factions, winners, edited.events)


def save_edit(turn: Turn, prepared: PreparedEdit) -> None:
    """Save a prepared edit. The turn must be locked, and unchanged since the edit was prepared."""
    entry = prepared.entry
    entry.turn = turn
    entry.revision = revisions.save_child(
        turn.start_id, prepared.packed, entry.reason, entry.author, prepared.rules
    )
    entry.save()
    record(turn.game, entry.author, Kind.EDIT, f"{entry.summary}. Reason: {entry.reason}")
    if entry.at == At.END:
        _replace_result(turn, entry.revision)
    else:
        _replace_start(turn, entry.revision, prepared)


def amend_again(
    turn: Turn, world: World, reports: Reports, rules: Ruleset
) -> tuple[World, Reports, list[Event], dict[int, bytes]]:
    """Apply the GM's edits to a new result: add the news of those made at the month's start, and repeat those
    made to an earlier result.

    Also gives the changes that each of the latter made this time, by its id.
    """
    at_start = standing_edits(turn.game).filter(at=At.START, turn__number=turn.number)
    reports = _told(
        reports, (each for news in at_start.values_list("news", flat=True) for each in _as_events(news))
    )
    events, made = [], {}
    for entry in turn.edits.filter(at=At.END, withdrawn=False):
        try:
            edited = apply_edits(world, _EDITS.validate_json(entry.edits), rules, held=True)
        except EditRefusedError as refusal:
            text = f"An edit no longer fits this result, and was left out: {entry.summary}. {refusal}"
            events.append(Event("edit_skipped", text, warning=True))
        else:
            news = None if entry.news is None else news_of(world, edited, rules)
            world, reports = edited.world, _told(reports, [*edited.events, *_as_events(news)])
            made[entry.pk] = storage.pack(edited.changes)
    return world, reports, events, made


def _replace_start(turn: Turn, revision: Revision, prepared: PreparedEdit) -> None:
    turn.start = revision
    follow_factions(turn.game, prepared.factions)
    mark_winners(turn.game, prepared.winners)
    news = defaultdict(list)
    for event in prepared.events:
        news[event.to].append(event.text)
    seats = seats_in_play(turn.game).filter(faction__in=news)
    announce_to_each(turn.game, {seat: " ".join(news[seat.faction]) for seat in seats})
    _run_again(turn)


def _replace_result(turn: Turn, revision: Revision) -> None:
    assert turn.result_id is not None
    # A replay must be told which engine played the month, and an edit plays nothing.
    revision.engine = turn.game.revisions.values_list("engine", flat=True).get(pk=turn.result_id)
    revision.save(update_fields=["engine"])
    turn.edits.filter(revision=turn.result_id).update(revision=revision)
    turn.result, turn.attempt = revision, turn.attempt + 1
    hold_result(turn)


def _as_events(news: Mapping[str, str] | None) -> list[Event]:
    return [Event("gm_edit", text, to=faction) for faction, text in sorted((news or {}).items())]


def _run_again(turn: Turn) -> None:
    if turn.state in (Turn.State.RESOLVING, Turn.State.REVIEW):
        begin_attempt(turn)
    else:
        turn.attempt += 1
        turn.save()


def _reports_of(revision_id: int) -> Reports:
    return {faction: briefing.report for faction, briefing in briefings_of(revision_id).items()}


def _told(reports: Reports, events: Iterable[Event]) -> Reports:
    told = dict(reports)
    for event in events:
        if event.to and (report := told.get(event.to)):
            told[event.to] = replace(report, events=[*report.events, event])
    return told
