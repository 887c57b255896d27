"""Opening, closing, holding and releasing turns."""

import secrets

from django.utils import timezone

from newdawn.accounts.models import User
from newdawn.core.dice import BATTLES, SEALED, SEED_BYTES
from newdawn.core.lookup import in_order
from newdawn.games.locking import locked
from newdawn.games.models import Game, Stream, Turn
from newdawn.hosting.errors import require_state
from newdawn.hosting.queue import Task, enqueue
from newdawn.hosting.store.revisions import outline_of
from newdawn.hosting.turns.audit_log import Kind, record
from newdawn.hosting.turns.deadlines import next_deadline
from newdawn.hosting.turns.seat_sync import follow_factions, mark_winners


def run_turn(turn: Turn, *, by: User | None = None) -> Turn:
    """Close an open turn, retry a failed one, or rerun a held one. A worker does the resolving."""
    with locked(turn) as turn:
        allowed = (Turn.State.OPEN, Turn.State.FAILED, Turn.State.REVIEW)
        require_state(turn, *allowed, otherwise="it cannot be run")
        record(
            turn.game, by, Kind.TURN, "Ran the turn." if turn.state == Turn.State.OPEN else "Ran it again."
        )
        begin_attempt(turn)
    return turn


def release_turn(turn: Turn, *, by: User | None = None) -> Turn:
    """Approve a held result. A worker does the publishing."""
    with locked(turn) as turn:
        require_state(turn, Turn.State.REVIEW, otherwise="there is no result to publish")
        record(
            turn.game, by, Kind.TURN, "Published the held result." if by else "The time for review ran out."
        )
        turn.hold = False
        turn.save()
        enqueue(Task.PUBLISH, turn.pk)
    return turn


def hold_result(turn: Turn) -> None:
    """Hold a locked turn's result for the GM to review, for no longer than its game allows."""
    game = turn.game
    turn.state, turn.hold = Turn.State.REVIEW, True
    turn.publish_at = timezone.now() + game.review_limit if game.review_limit and not game.paused else None
    turn.save()


def run_if_ready(turn: Turn) -> None:
    """Close a locked turn early, if its game says so and every player is ready."""
    game = turn.game
    if turn.state == Turn.State.OPEN and game.runs_when_ready and not game.paused:
        played = game.seats.awaited()
        ready = turn.sheets.filter(ready=True, seat__in=played).count()
        if 0 < ready == played.count():
            begin_attempt(turn)


def begin_attempt(turn: Turn) -> None:
    """Void all work on a locked turn, and have it resolved from its start with its orders and dice."""
    if turn.state == Turn.State.OPEN:
        turn.hold = turn.game.review
    elif turn.state == Turn.State.REVIEW:
        # Even if the GM approved the old result, they have yet to see the new one.
        turn.hold = True
    turn.state = Turn.State.RESOLVING
    turn.attempt += 1
    turn.tries, turn.busy_until, turn.result, turn.failure = 0, None, None, ""
    turn.publish_at = None
    turn.save()
    enqueue(Task.RESOLVE, turn.pk)


def open_turn(game: Game, number: int, start_id: int) -> Turn:
    """Open a turn. Its seeds are drawn now, so that they are committed to before any order is seen."""
    outline = outline_of(start_id)
    turn = game.turns.create(
        number=number,
        start_id=start_id,
        state=Turn.State.FINISHED if outline.verdict else Turn.State.OPEN,
        deadline=None if outline.verdict else next_deadline(game, timezone.now()),
    )
    follow_factions(game, outline.factions)
    mark_winners(game, outline.verdict.winners if outline.verdict else ())
    Stream.objects.bulk_create(
        Stream(turn=turn, name=name, seed=secrets.token_bytes(SEED_BYTES))
        for name in (*(rival.id for rival in in_order(outline.factions)), BATTLES, SEALED)
    )
    return turn
