"""A GM's changes to the world. Each is a revision with a reason, and can be undone."""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import Q, QuerySet
from msgspec.structs import replace
from pydantic import TypeAdapter

from newdawn.accounts.models import User
from newdawn.core import storage
from newdawn.core.events import Event
from newdawn.engine.edits import AnyEdit, Edit, Edited, EditRefusedError, apply_edits, undo
from newdawn.engine.edits.document import Change
from newdawn.engine.report import Report
from newdawn.engine.ruleset import Ruleset
from newdawn.engine.world import World
from newdawn.games.access import seats_in_play
from newdawn.games.locking import locked
from newdawn.games.models import Game, Turn, WorldEdit
from newdawn.hosting import revisions
from newdawn.hosting.audit import Kind, record
from newdawn.hosting.briefings import briefings_of
from newdawn.hosting.errors import RefusedError, require_current, require_state
from newdawn.hosting.notices import announce
from newdawn.hosting.roster import follow_factions
from newdawn.hosting.truth import secret_log
from newdawn.hosting.turns import begin_attempt, hold_result

At = WorldEdit.At
Reports = Mapping[str, Report | None]

_EDITS: TypeAdapter[list[AnyEdit]] = TypeAdapter(list[AnyEdit])


def edit_world(turn: Turn, edit: Edit | Sequence[Edit], reason: str, author: User, at: At = At.START) -> Turn:
    """Change the world that the current turn starts from or, `at` its end, the result that is held.

    After the first, a result that is held or in the making is made again. Several edits make one revision.
    Raises the engine's EditRefusedError if they do not fit the world.
    """
    edits = [edit] if isinstance(edit, Edit) else list(edit)
    # Edits are rare, and holding the lock throughout means that two GMs cannot undo each other's.
    with locked(turn) as turn:
        require_current(turn, otherwise="only the current turn can be edited")
        if at == At.END:
            require_state(turn, Turn.State.REVIEW, otherwise="it has no held result to edit")
        base = turn.result_id if at == At.END and turn.result_id else turn.start_id
        rules = revisions.rules_of(base)
        world = revisions.world_of(base)
        edited = apply_edits(world, edits, rules)
        if not edited.changes:
            raise EditRefusedError("That would change nothing.")
        entry = WorldEdit(
            summary="; ".join(each.describe(world.factions) for each in edits),
            edits=f"[{','.join(each.model_dump_json() for each in edits)}]",
            reason=reason,
            author=author,
        )
        (_amend_result if at == At.END else revise_start)(turn, entry, edited, rules)
    return turn


def undo_edit(turn: Turn, entry: WorldEdit, reason: str, author: User) -> Turn:
    """Takes back what the edit changed, and nothing that has happened since."""
    with locked(turn) as turn:
        require_current(turn, otherwise="only the current turn can be edited")
        standing = standing_edits(turn.game)
        if not standing.filter(pk=entry.pk).exists() or standing.filter(undoes=entry).exists():
            raise RefusedError("That edit has already been undone, or was left behind by a rollback.")
        if entry.at == At.END and entry.turn_id == turn.pk:
            turn.edits.filter(pk=entry.pk).update(withdrawn=True, revision=None)
            record(turn.game, author, Kind.EDIT, f"Withdrew: {entry.summary}. Reason: {reason}")
            _run_again(turn)
            return turn
        rules = revisions.rules_of(turn.start_id)
        edited = undo(revisions.world_of(turn.start_id), changes_of(entry), rules)
        undoing = WorldEdit(summary=f"Undo: {entry.summary}", reason=reason, author=author, undoes=entry)
        revise_start(turn, undoing, edited, rules)
    return turn


def standing_edits(game: Game) -> QuerySet[WorldEdit]:
    """Those on the way to the game's head, and those that wait on the current turn's result."""
    turn = game.current_turn()
    waiting = Q(turn=turn, at=At.END, withdrawn=False)
    return WorldEdit.objects.filter(Q(revision__in=revisions.ancestry(game, turn.start_id)) | waiting)


def changes_of(entry: WorldEdit) -> list[Change]:
    return storage.unpack(entry.changes, list[Change])


def revise_start(turn: Turn, entry: WorldEdit, edited: Edited, rules: Ruleset) -> None:
    """For a locked turn."""
    packed = revisions.pack(edited.world, rules, _reports_of(turn.start_id))
    turn.start = revisions.save_child(turn.start_id, packed, entry.reason, entry.author, rules)
    _keep(turn, entry, At.START, turn.start.pk, edited)
    follow_factions(turn.game, edited.world.factions)
    for seat in seats_in_play(turn.game).filter(faction__in={event.to for event in edited.events}):
        news = " ".join(event.text for event in edited.events if event.to == seat.faction)
        announce(turn.game, news, seats=[seat])
    _run_again(turn)


def amend_again(
    turn: Turn, world: World, reports: Reports, rules: Ruleset
) -> tuple[World, Reports, list[Event], dict[int, bytes]]:
    """Makes a rerun's result take the GM's edits of the last. Also gives each edit's changes, by its id."""
    events, made = [], {}
    for entry in turn.edits.filter(at=At.END, withdrawn=False):
        try:
            edited = apply_edits(world, _EDITS.validate_json(entry.edits), rules)
        except EditRefusedError as refusal:
            text = f"An edit no longer fits this result, and was left out: {entry.summary}. {refusal}"
            events.append(Event("edit_skipped", text, warning=True))
        else:
            world, reports = edited.world, _told(reports, edited.events)
            made[entry.pk] = storage.pack(edited.changes)
    return world, reports, events, made


def _amend_result(turn: Turn, entry: WorldEdit, edited: Edited, rules: Ruleset) -> None:
    assert turn.result_id is not None
    log, reports = secret_log(turn), _told(_reports_of(turn.result_id), edited.events)
    packed = revisions.pack(edited.world, rules, reports, log.events, log.rolls)
    amended = revisions.save_child(turn.start_id, packed, entry.reason, entry.author)
    # A replay must be told which engine played the month, and an edit plays nothing.
    amended.engine = turn.game.revisions.values_list("engine", flat=True).get(pk=turn.result_id)
    amended.save(update_fields=["engine"])
    turn.edits.filter(revision=turn.result_id).update(revision=amended)
    _keep(turn, entry, At.END, amended.pk, edited)
    turn.result, turn.attempt = amended, turn.attempt + 1
    hold_result(turn)


def _keep(turn: Turn, entry: WorldEdit, at: At, revision_id: int, edited: Edited) -> None:
    entry.turn, entry.at, entry.revision_id = turn, at, revision_id
    entry.changes = storage.pack(edited.changes)
    entry.save()
    record(turn.game, entry.author, Kind.EDIT, f"{entry.summary}. Reason: {entry.reason}")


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
