from django.db.models import F

from newdawn.games.locking import locked
from newdawn.games.models import Seat, Turn
from newdawn.hosting import notices
from newdawn.hosting.briefings import require_standing
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.models import OrderSheet
from newdawn.hosting.revisions import factions_of
from newdawn.hosting.roster import follow_factions
from newdawn.hosting.turns import begin_attempt, open_turn


def roll_back(turn: Turn, reason: str, *, reopen: bool) -> Turn:
    """Go back to the start of a turn, deleting nothing, and return the turn that is now current.

    Reopened, it is a new turn with new dice, since players may have seen the old seeds. Otherwise it is
    resolved again with the same orders and dice, and held, so that the GM can edit before publishing.
    """
    with locked(turn) as turn:
        require_standing(turn)
        if reopen:
            _supersede(turn, first=turn.number)
            turn = _reopen(turn)
        elif turn.state == Turn.State.OPEN:
            raise TurnStateError(turn, "there is nothing to run again")
        else:
            _supersede(turn, first=turn.number + 1)
            follow_factions(turn.game, factions_of(turn.start_id))
            turn.hold = True
            begin_attempt(turn)
        notices.tell_rolled_back(turn, reason)
    return turn


def _supersede(turn: Turn, first: int) -> None:
    abandoned = turn.game.turns.standing().filter(number__gte=first)
    abandoned.update(state=Turn.State.SUPERSEDED, attempt=F("attempt") + 1)


def _reopen(old: Turn) -> Turn:
    turn = open_turn(old.game, old.number, old.start_id)
    OrderSheet.objects.bulk_create(
        OrderSheet(turn=turn, seat_id=sheet.seat_id, orders=sheet.orders)
        for sheet in old.sheets.exclude(orders=None).exclude(seat__kind=Seat.Kind.GONE)
    )
    return turn
