"""Going back to an earlier turn. Nothing is deleted, and each player is told what it does to them."""

from django.db.models import F

from newdawn.accounts.models import User
from newdawn.core.calendar import date_name
from newdawn.engine.differences import differences
from newdawn.games.locking import locked
from newdawn.games.models import Game, Narrative, Seat, Turn
from newdawn.hosting import notices, revisions
from newdawn.hosting.audit import Kind, record
from newdawn.hosting.briefings import briefings_of, require_standing
from newdawn.hosting.errors import TurnStateError, require_sealed
from newdawn.hosting.house_rules import tell_rule_changes
from newdawn.hosting.models import OrderSheet
from newdawn.hosting.roster import follow_factions
from newdawn.hosting.turns import begin_attempt, open_turn


def roll_back(turn: Turn, reason: str, *, reopen: bool, by: User | None = None) -> Turn:
    """Go back to the start of a turn, and return the turn that is now current.

    Reopened, it is a new turn with new dice, since players may have seen the old seeds. Otherwise it is
    resolved again with the same orders and dice, and held, so that the GM can edit before publishing.
    """
    with locked(turn) as turn:
        require_standing(turn)
        require_sealed(turn.game)
        left = turn.game.current_turn().start_id
        if reopen:
            turn = open_again(turn)
        elif turn.state in (Turn.State.OPEN, Turn.State.FINISHED):
            raise TurnStateError(turn, "there is nothing to run again")
        else:
            _supersede(turn, first=turn.number + 1)
            turn.hold = True
            begin_attempt(turn)
            follow_factions(turn.game, revisions.outline_of(turn.start_id).factions)
        how = "reopened, with new dice" if reopen else "locked, with the same dice"
        text = f"Went back to {date_name(turn.number)}, orders {how}. Reason: {reason}"
        record(turn.game, by, Kind.TURN, text)
        tell_rule_changes(turn.game, revisions.rules_of(left), revisions.rules_of(turn.start_id), reason)
        tell_differences(turn.game, left, turn.start_id, "What the rollback changes for you")
        notices.tell_rolled_back(turn, reason)
    return turn


def open_again(old: Turn) -> Turn:
    """A locked turn gives way to one with a new id and new dice, and the same orders."""
    _supersede(old, first=old.number)
    turn = open_turn(old.game, old.number, old.start_id)
    OrderSheet.objects.bulk_create(
        OrderSheet(turn=turn, seat_id=sheet.seat_id, orders=sheet.orders)
        for sheet in old.sheets.exclude(orders=None).exclude(seat__kind=Seat.Kind.GONE)
    )
    Narrative.objects.bulk_create(
        Narrative(turn=turn, seat_id=each.seat_id, text=each.text) for each in old.narratives.all()
    )
    return turn


def tell_differences(game: Game, seen_id: int, head_id: int, title: str) -> None:
    """Between a revision that players have seen and the one that they see now."""
    if seen_id == head_id:
        return
    seen, head, rules = briefings_of(seen_id), briefings_of(head_id), revisions.rules_of(head_id)
    for seat in game.seats.filter(faction__in=seen.keys() & head.keys()):
        # The id of a faction that was rolled back may since have gone to another.
        if seen[seat.faction].nation.name != head[seat.faction].nation.name:
            continue
        lines = differences(seen[seat.faction], head[seat.faction], rules)
        notices.announce(
            game, "\n".join(lines) or "Nothing that you hold differs.", seats=[seat], title=title
        )


def _supersede(turn: Turn, first: int) -> None:
    abandoned = turn.game.turns.standing().filter(number__gte=first)
    abandoned.update(state=Turn.State.SUPERSEDED, attempt=F("attempt") + 1)
