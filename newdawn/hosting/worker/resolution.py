"""A worker's part in a turn: claim it, compute with no lock held, then save if it is still wanted."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from newdawn.accounts.models import User
from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.core.orders import Order
from newdawn.core.storage import DamagedError
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.known_rules import known_rules
from newdawn.engine.orders.registry import dump_orders
from newdawn.engine.plot.month import play_month
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.world import World
from newdawn.games.locking import locked
from newdawn.games.models import Game, Seat, Turn, WorldEdit
from newdawn.hosting import isolation
from newdawn.hosting.gm.edits import Reports, amend_again
from newdawn.hosting.gm.rollback import differences_by_faction, tell_differences
from newdawn.hosting.notify import notices
from newdawn.hosting.player.kept_orders import abandoned_turns, check_again, copy_orders
from newdawn.hosting.player.running_on import carry_on, run_of
from newdawn.hosting.player.stops import Stop, stops
from newdawn.hosting.queue import Task, enqueue
from newdawn.hosting.seats.absences import note_absences
from newdawn.hosting.store import damage, revisions
from newdawn.hosting.store.briefings import briefing_for
from newdawn.hosting.turns.audit_log import Kind, proclaim
from newdawn.hosting.turns.gathering import gather_orders
from newdawn.hosting.turns.lifecycle import hold_result, open_turn
from newdawn.hosting.turns.seeds import dice_of
from newdawn.hosting.worker.sweep import turns_in_hand, turns_waiting

logger = logging.getLogger(__name__)

MAX_TRIES = 3


@dataclass(frozen=True)
class Result:
    packed: revisions.Packed
    computer_orders: dict[Seat, bytes]
    amendments: dict[int, bytes]
    """What each of the GM's edits of an earlier result changed in this one, by the edit's id."""
    stops: list[Stop]
    """If the game is running on, what needs its player after this month."""


def resolve_turn(turn: Turn) -> None:
    """Claim a turn and resolve it. It is safe to run at any time, and any number of times at once."""
    claimed = claim(turn)
    if claimed is None:
        return
    try:
        isolation.run(_resolve_claimed, claimed)
    except isolation.ProcessLostError:
        _give_back(claimed)
    except isolation.LimitError as error:
        logger.warning("Turn %s of game %s: %s", turn.number, turn.game_id, error, extra=_named(turn))
        fail(claimed, str(error))
    _send_for_next(claimed.game)


def _resolve_claimed(claimed: Turn) -> None:
    try:
        result = compute(claimed)
    except (InterfaceError, OperationalError, *isolation.OVERRUNS):
        # If the database is at fault and not the game, the sweep tries again.
        raise
    except Exception as error:
        logger.exception("Turn %s of game %s failed.", claimed.number, claimed.game_id, extra=_named(claimed))
        fail(claimed, str(error) if isinstance(error, DamagedError) else f"{type(error).__name__}: {error}")
    else:
        finish(claimed, result)


def time_out(turn: Turn) -> None:
    """Fails a turn whose process Celery has killed, unless another worker has claimed it since."""
    limit, stall = settings.NEWDAWN_TIME_LIMIT, settings.NEWDAWN_STALL_SECONDS
    if turn.busy_until and turn.busy_until <= timezone.now() + timedelta(seconds=stall - limit):
        fail(turn, str(isolation.OutOfTimeError(limit)))


def publish_turn(turn: Turn) -> None:
    if turn.state != Turn.State.REVIEW or turn.hold:
        return
    damaged = damage.damaged_parts(turn)
    with locked(turn) as held:
        if (held.state, held.hold, held.attempt) != (Turn.State.REVIEW, False, turn.attempt):
            return
        if damaged:
            held.result, held.hold = None, True
            _mark_failed(held, " ".join(damaged))
        else:
            _publish(held)


def claim(turn: Turn) -> Turn | None:
    """Claim a turn for this worker and return it, unless it needs no worker, has a live one, or must wait.

    One user's games are resolved one at a time, so that they cannot take every worker.
    """
    creator = User.objects.filter(games_created=turn.game_id).select_for_update(no_key=True, of=["self"])
    with transaction.atomic():
        # The lock keeps two workers from each taking one of this user's turns.
        creator_id = creator.values_list("pk", flat=True).first()
        if creator_id and turns_in_hand().filter(game__creator=creator_id).exists():
            return None
        return _claim(turn)


def _claim(turn: Turn) -> Turn | None:
    with locked(turn) as turn:
        now = timezone.now()
        if turn.state != Turn.State.RESOLVING or (turn.busy_until and turn.busy_until > now):
            return None
        if turn.tries >= MAX_TRIES:
            fail(turn, f"{MAX_TRIES} workers in a row stopped or ran out of time. See the server's log.")
            return None
        turn.tries += 1
        turn.busy_until = now + timedelta(seconds=settings.NEWDAWN_STALL_SECONDS)
        turn.save()
        return turn


def compute(turn: Turn) -> Result:
    damage.require_sound(turn)
    rules = revisions.rules_of(turn.start_id)
    orders, unplayed = gather_orders(turn, rules)
    start = revisions.world_of(turn.start_id)
    outcome = play_month(start, orders, rules, dice_of(turn), broken_moves_in(start, rules))
    world, reports, skipped, amendments = amend_again(turn, outcome.world, outcome.reports, rules)
    return Result(
        revisions.pack(world, rules, reports, [*skipped, *outcome.events], outcome.rolls, outcome.battles),
        {seat: dump_orders(orders[seat.faction]) for seat in unplayed},
        amendments,
        _stops(turn, orders, world, reports, rules),
    )


def _stops(
    turn: Turn, orders: Mapping[str, Sequence[Order]], world: World, reports: Reports, rules: Ruleset
) -> list[Stop]:
    if not ((run := run_of(turn)) and run.running):
        return []
    seat = turn.game.seats.get(faction=run.faction)
    after = brief(world, seat.faction, rules, reports.get(seat.faction))
    given = orders.get(seat.faction, [])
    return stops(briefing_for(turn, seat), given, after, known_rules(rules, after.nation))


def finish(claimed: Turn, result: Result) -> None:
    with locked(claimed) as turn:
        if not _still_wanted(turn, claimed):
            return
        # Kept like anyone's, so that a rerun changes only what the GM changed.
        for seat, orders in result.computer_orders.items():
            turn.sheets.update_or_create(seat=seat, defaults={"orders": orders, "by_computer": True})
        turn.result = revisions.save_child(turn.start_id, result.packed, reason=turn.date)
        turn.edits.filter(at=WorldEdit.At.END).update(revision=None)
        for key, changes in result.amendments.items():
            turn.edits.filter(pk=key).update(revision=turn.result, changes=changes)
        if turn.hold:
            hold_result(turn)
            notices.tell_held(turn)
        else:
            carry_on(turn, _publish(turn), result.stops)


def fail(claimed: Turn, reason: str) -> None:
    with locked(claimed) as turn:
        # A worker that has taken over may yet succeed.
        if _still_wanted(turn, claimed) and turn.tries == claimed.tries:
            _mark_failed(turn, reason)


def _mark_failed(turn: Turn, reason: str) -> None:
    # PostgreSQL refuses NUL, and an exception may quote anything.
    turn.state, turn.failure = Turn.State.FAILED, reason.replace("\0", "")
    turn.save()
    notices.tell_failed(turn)


def _give_back(claimed: Turn) -> None:
    """Its process was killed from outside, so it can be tried again at once."""
    logger.warning("The process of a turn of game %s was lost.", claimed.game_id, extra=_named(claimed))
    Turn.objects.filter(pk=claimed.pk, attempt=claimed.attempt, tries=claimed.tries).update(busy_until=None)


def _send_for_next(game: Game) -> None:
    """The same user's next turn need not wait for the sweep."""
    if game.creator_id and (waiting := turns_waiting().filter(game__creator=game.creator_id).first()):
        enqueue(Task.RESOLVE, waiting.pk)


def _still_wanted(turn: Turn, claimed: Turn) -> bool:
    """The state alone would not do: after an edit or a rollback, the turn may be resolving again."""
    return turn.state == Turn.State.RESOLVING and turn.attempt == claimed.attempt


def _publish(turn: Turn) -> Turn:
    """Return the turn that follows."""
    assert turn.result_id is not None
    turn.state = Turn.State.PUBLISHED
    turn.save()
    game = turn.game
    abandoned = abandoned_turns(game).filter(number=turn.number + 1).last()
    following = open_turn(game, turn.number + 1, turn.result_id)
    notices.tell_published(turn, following)
    if abandoned:
        damage.drop_damaged_orders(following)
        copy_orders(abandoned, following)
        transaction.on_commit(lambda: _tell_of_reopening(abandoned, following), robust=True)
    if following.state != Turn.State.FINISHED:
        note_absences(turn)
    elif verdict := revisions.outline_of(turn.result_id).verdict:
        proclaim(game, None, Kind.TURN, f"The game is over. {verdict.why}")
    logger.info("Turn %s of game %s is published.", turn.number, turn.game_id, extra=_named(turn))
    return following


def _tell_of_reopening(abandoned: Turn, following: Turn) -> None:
    """It is slow, so it waits until the lock is released. The orders are safe without it."""
    check_again(following)
    changed = differences_by_faction(abandoned.start_id, following.start_id)
    tell_differences(following.game, changed, f"How the start of {following.date} differs from last time")


def _named(turn: Turn) -> dict[str, object]:
    """As fields of the log."""
    return {"game": turn.game_id, "turn": turn.number}
