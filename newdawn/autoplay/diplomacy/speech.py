"""What a computer player says to its rivals in one month. It goes by the same order that a person has."""

from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.diplomacy.personalities import PLAIN
from newdawn.core.orders import Order
from newdawn.diplomacy.rules.remarks import Tell

# So many sentences always fit into one remark.
_MOST_SENTENCES = 4


class Speech:
    def __init__(self, now: Situation) -> None:
        self._now = now
        self.words = (now.temperament.personality or PLAIN).words
        self._said: dict[str, list[str]] = {}

    def order(self, order: Order, rival: str, words: str, reason: str) -> bool:
        """Gives an order if it is legal, and then tells the rival why. `reason` is for its own side."""
        if given := self._now.order(order, reason):
            self._said.setdefault(rival, []).append(words)
        return given

    def has_spoken(self, rival: str, within: int) -> bool:
        """Returns whether it sent this rival a remark in the last so many months. It does not nag."""
        now = self._now
        return any(
            (each.by, each.to) == (now.nation.id, rival) and now.month - each.month <= within
            for each in now.nation.remarks
        )

    def deliver(self) -> None:
        for rival, said in sorted(self._said.items()) if self._now.temperament.personality else ():
            text = " ".join(list(dict.fromkeys(said))[:_MOST_SENTENCES])
            self._now.order(Tell(faction=rival, text=text))
