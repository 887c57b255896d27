"""What a GM does with a month before players see it."""

import secrets
from contextlib import suppress

from newdawn.accounts.models import User
from newdawn.autoplay.broken_moves import broken_moves_in
from newdawn.core.dice import Dice
from newdawn.core.schema import MAX_MARKDOWN
from newdawn.core.storage import DamagedError
from newdawn.engine.gm.digest import Digest, digest_month
from newdawn.engine.plot.month import play_month
from newdawn.games.locking import locked, locked_game
from newdawn.games.models import Game, Seat, Turn
from newdawn.hosting.errors import RefusedError, require_current, require_state
from newdawn.hosting.gm.battles import full_reports
from newdawn.hosting.gm.secrets import secret_log, world_after, world_before
from newdawn.hosting.models import EarlierOrders
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.player.interventions import changes_between, note_changes
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store import revisions
from newdawn.hosting.store.briefings import briefings_of
from newdawn.hosting.turns.audit_log import Kind, record
from newdawn.hosting.turns.consequences import of_replaying, warn
from newdawn.hosting.turns.gathering import gather_orders
from newdawn.hosting.turns.lifecycle import begin_attempt
from newdawn.writing.markdown import from_plain


def dry_run(turn: Turn, *, by: User) -> Digest:
    """Play the open month with the orders sent so far, and return a digest of it.

    Its dice are thrown away, so it foretells no roll.
    """
    require_state(turn, Turn.State.OPEN, otherwise="only an open turn has a dry run")
    record(turn.game, by, Kind.TURN, "Made a dry run.")
    rules, world = revisions.rules_of(turn.start_id), world_before(turn)
    dice = Dice.throwaway(secrets.token_hex())
    outcome = play_month(world, gather_orders(turn, rules)[0], rules, dice, broken_moves_in(world, rules))
    return digest_month(world, outcome.world, outcome.reports, outcome.events, outcome.battles, rules)


def digest_of(turn: Turn) -> Digest:
    after = world_after(turn)
    assert turn.result_id is not None
    reports = {key: each.report for key, each in briefings_of(turn.result_id).items() if each.report}
    events, rules = secret_log(turn).events, revisions.rules_of(turn.result_id)
    return digest_month(world_before(turn), after, reports, events, full_reports(turn), rules)


def narrate(turn: Turn, seat: Seat | None, text: str, *, by: User) -> None:
    """Set the month's narrative for a seat or, with no seat, for everyone. Empty text removes it."""
    with locked(turn) as turn:
        require_current(turn, otherwise="narrative is written before it is published")
        turn.narratives.filter(seat=seat).delete()
        if text:
            turn.narratives.create(seat=seat, text=text, markdown=True)
        record(turn.game, by, Kind.NARRATIVE, f"Narrative for {seat or 'everyone'}: {text or '(removed)'}")


def add_narrative(turn: Turn, seat: Seat | None, text: str, *, by: User) -> None:
    """Adds a paragraph after what the month already has for that seat, or for everyone."""
    with locked(turn) as turn:
        earlier = turn.narratives.filter(seat=seat)
        whole = "\n\n".join(
            [*(each.text if each.markdown else from_plain(each.text) for each in earlier), text]
        )
        if len(whole) > MAX_MARKDOWN:
            raise RefusedError(
                f"A month's narrative for {seat or 'everyone'} can have {MAX_MARKDOWN:,} characters, "
                f"and this would make {len(whole):,}."
            )
        narrate(turn, seat, whole, by=by)


def say(game: Game, seat: Seat | None, text: str, *, by: User) -> None:
    """Announce something to a seat, or to everyone. Unlike narrative, it is read at once."""
    with locked_game(game.pk) as game:
        record(game, by, Kind.NARRATIVE, f"Told {seat or 'everyone'}: {text}")
        announce(game, text, seats=[seat] if seat else None, markdown=True)


def clear_orders(turn: Turn, seat: Seat, *, by: User) -> Turn:
    """Clear a seat's saved orders.

    A player's standing settings then hold, and the computer plays a seat that has nobody.
    """
    with locked(turn) as turn:
        require_current(turn, otherwise="its orders are history")
        changes = []
        # Damage may be the very reason for clearing them.
        with suppress(DamagedError):
            changes = changes_between(saved_orders(turn, seat), [])
        warn(of_replaying(turn))
        EarlierOrders.objects.filter(sheet__turn=turn, sheet__seat=seat).delete()
        turn.sheets.filter(seat=seat).update(orders=None, ready=False)
        note_changes(turn.game, seat, by, changes or ["cleared this month's orders."])
        if turn.state in (Turn.State.RESOLVING, Turn.State.REVIEW):
            begin_attempt(turn)
    return turn
