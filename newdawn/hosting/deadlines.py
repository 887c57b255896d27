from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim

from newdawn.games.models import Game


def next_deadline(game: Game, now: datetime) -> datetime | None:
    """The deadline of a turn that opens now.

    It is counted from now and not from the last deadline, so an outage never brings a burst of turns.
    A turn that opens late, with under half of its usual time left, runs on to the deadline after.
    """
    if not game.schedule:
        return None
    local = (now + timedelta(microseconds=1)).astimezone(ZoneInfo(game.zone))
    # All in UTC, because Python compares and subtracts times of one zone by the wall clock.
    last = next(CronSim(game.schedule, local, reverse=True), local).astimezone(UTC)
    slots = (slot.astimezone(UTC) for slot in CronSim(game.schedule, local))
    # In an hour that the clocks repeat, the next time on the wall may have passed once already.
    while (coming := next(slots)) <= now:
        last = coming
    return coming if coming - now >= now - last else next(slots)
