"""What a computer player holds against its rivals."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.factions.rules.state import Wrong

# What it holds against a rival for the whole of its memory. Any other wrong is forgiven in a quarter of it.
_BETRAYALS: tuple[Wrong, ...] = ("treachery", "broken_deal")


def wrongs_by(now: Situation, rival: str) -> set[Wrong]:
    """Returns the wrongs by this rival that it has not yet forgiven."""
    return {
        each.wrong
        for each in now.nation.grievances
        if each.by == rival
        and now.month - each.month <= now.skill.memory // (1 if each.wrong in _BETRAYALS else 4)
    }


def has_betrayed(now: Situation, rival: str) -> bool:
    return not wrongs_by(now, rival).isdisjoint(_BETRAYALS)
