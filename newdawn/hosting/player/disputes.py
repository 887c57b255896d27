"""A player's challenge to a result, and the referee's look at the rolls behind it."""

from django.db.models import Q

from newdawn.accounts.models import User
from newdawn.games.locking import locked
from newdawn.games.models import Dispute, Seat, Turn
from newdawn.hosting.errors import RefusedError, require_state
from newdawn.hosting.models import Topic
from newdawn.hosting.notify import outbox
from newdawn.hosting.notify.notices import announce, tell_gms
from newdawn.hosting.turns.audit_log import Kind, record


def raise_dispute(turn: Turn, seat: Seat, complaint: str) -> Dispute:
    with locked(turn) as turn:
        require_state(turn, Turn.State.PUBLISHED, otherwise="only a published result can be disputed")
        if turn.disputes.filter(seat=seat, finding="").exists():
            raise RefusedError("Your last dispute of this month still awaits the referee.")
        ask = "" if turn.game.referee_id else " Name a referee to look into it."
        dispute = turn.disputes.create(seat=seat, complaint=complaint)
        tell_gms(turn.game, f"{seat.name} {notice_of(dispute)}{ask}")
        if turn.game.referee_id:
            referee, news = Q(user=turn.game.referee_id), "A dispute awaits your finding."
            page = f"gm/disputes/{dispute.pk}/"
            outbox.post(referee, Topic.GM, f"dispute/{dispute.pk}", turn.game, "For the referee", news, page)
        return dispute


def notice_of(dispute: Dispute) -> str:
    """Return what the GMs are told of a dispute, after its faction's name."""
    return f"disputed {dispute.turn.date}: {dispute.complaint}"


def give_finding(dispute: Dispute, finding: str, *, by: User) -> None:
    """Record the referee's finding on a dispute.

    It changes nothing in the game: putting a fault right is for the GM.
    """
    with locked(dispute.turn) as turn:
        if turn.game.referee_id != by.pk:
            raise RefusedError("Only the referee can give a finding.")
        if not turn.disputes.filter(pk=dispute.pk, finding="").update(finding=finding, referee=by):
            raise RefusedError("This dispute already has its finding.")
        month = turn.date
        text = f"The referee's finding on {dispute.seat.name}'s dispute of {month}: {finding}"
        record(turn.game, by, Kind.DICE, text)
        tell_gms(turn.game, text)
        announce(turn.game, finding, seats=[dispute.seat], title=f"The referee's finding on {month}")
