"""The one place where a seed is revealed."""

from collections import defaultdict

from newdawn.core.dice import BATTLES, SEALED
from newdawn.core.dice_record import DiceRecord, ShownRoll, ShownStream
from newdawn.games.models import Seat, Turn
from newdawn.hosting.briefings import require_standing
from newdawn.hosting.revisions import rolls_of


def dice_record(turn: Turn, seat: Seat | None) -> DiceRecord:
    """A seat's record or, for a GM with no seat, every seat's in one."""
    require_standing(turn)
    streams = turn.streams.filter(name__in=[seat.faction, BATTLES, SEALED]) if seat else turn.streams.all()
    revealed = []
    shown = defaultdict(list)
    if turn.state == Turn.State.PUBLISHED and turn.result_id:
        revealed = [stream.name for stream in streams if stream.name != SEALED]
        for roll in rolls_of(turn.result_id, revealed):
            if seat is None or roll.stream == seat.faction or seat.faction in roll.factions:
                shown[roll.stream].append(ShownRoll(roll.key, roll.sides, roll.dice))
    return DiceRecord(
        [
            ShownStream(
                name=stream.name,
                commitment=stream.commitment,
                seed=stream.seed.hex() if stream.name in revealed else None,
                rolls=shown[stream.name],
            )
            for stream in streams
        ]
    )
