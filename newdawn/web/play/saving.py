"""Saving a list from a page that may have been open for a long time."""

from collections.abc import Sequence

from newdawn.core.orders import Problem
from newdawn.engine.checking import Checked
from newdawn.engine.reading import Draft
from newdawn.hosting.errors import OrdersChangedError, OrdersRefusedError, TurnStateError
from newdawn.hosting.orders import submit_orders
from newdawn.web.play.visit import Visit


class NotSavedError(Exception):
    def __init__(self, message: str, status: int = 409, problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.status, self.problems = status, problems


def require_same_turn(visit: Visit) -> None:
    if visit.request.POST.get("turn") != visit.turn.pk:
        raise NotSavedError(
            "The turn that you were writing for has closed, so nothing was saved. "
            f"The game is now at {visit.briefing.date}."
        )


def require_fresh(visit: Visit) -> None:
    """It must come before any other refusal, whose page would renew the stamp with no word of this."""
    require_same_turn(visit)
    if visit.request.POST.get("version") != visit.version:
        raise NotSavedError(f"{OrdersChangedError()} Look at the saved list before you send this again.")


def save(visit: Visit, draft: Draft) -> Checked:
    try:
        return submit_orders(visit.turn, visit.seat, draft, if_match={visit.version})
    except OrdersRefusedError as refusal:
        raise NotSavedError(str(refusal), 400, refusal.checked.problems) from refusal
    except (OrdersChangedError, TurnStateError) as refusal:
        raise NotSavedError(str(refusal)) from refusal
