"""The GM's answer to a free-text action: a ruling, its rolls and its edits, all or none."""

from collections.abc import Sequence

from newdawn.accounts.models import User
from newdawn.engine.edits import Edit, Ruling
from newdawn.games.locking import locked
from newdawn.games.models import Turn
from newdawn.hosting.edits import At, edit_world
from newdawn.hosting.rolling import Throw, roll_by_hand


def rule(
    turn: Turn, ruling: Ruling, rolls: Sequence[Throw], edits: Sequence[Edit], *, by: User, at: At = At.START
) -> Turn:
    with locked(turn) as turn:
        for throw in rolls:
            roll_by_hand(turn, throw, by=by)
        return edit_world(turn, [ruling, *edits], f"Ruling on {ruling.action}", by, at)
