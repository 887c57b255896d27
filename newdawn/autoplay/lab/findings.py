"""What a trial measured, beside its target."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from newdawn.autoplay.lab.intervals import share


class Finding(Struct, frozen=True):
    measure: str
    value: float
    least: float | None = None
    most: float | None = None
    unit: str = "%"
    interval: tuple[float, float] | None = None
    """Of 95%. It is given where each game or battle counts once, so that the samples are independent."""
    notes: tuple[str, ...] = ()
    orders: tuple[str, ...] = ()
    """What a search found, as text orders. Each list can be sent once the one before it is done."""

    @classmethod
    def of_share(
        cls, measure: str, outcomes: Sequence[bool], least: float | None = None, most: float | None = None
    ) -> Self:
        found = share(outcomes)
        return cls(measure, found.value, least, most, interval=(found.low, found.high))

    @property
    def met(self) -> bool:
        return (self.least is None or self.value >= self.least) and (
            self.most is None or self.value <= self.most
        )

    @property
    def target(self) -> str:
        if self.least is None or self.most is None:
            bound = f"at least {self.least:.3g}" if self.most is None else f"at most {self.most:.3g}"
            return bound + self.unit
        return f"{self.least:.3g} to {self.most:.3g}{self.unit}"
