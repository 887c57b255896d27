"""A computed figure that can say where it came from."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct


class Part(Struct, frozen=True, omit_defaults=True):
    """A part of a figure, or a line of a ledger. `label` is for people, and may be reworded."""

    label: str
    amount: int
    key: str = ""
    """A stable code for programs. Only some parts have one."""


def amount_of(key: str, parts: Iterable[Part]) -> int:
    return sum(part.amount for part in parts if part.key == key)


class Total(Struct, frozen=True):
    """A figure and its labelled parts, which always add up to it."""

    value: int = 0
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, parts: Iterable[tuple[str, int]]) -> Self:
        """Adds up labelled amounts. Those with the same label are joined, and zeros are dropped."""
        amounts: dict[str, int] = {}
        for label, amount in parts:
            if amount:
                amounts[label] = amounts.get(label, 0) + amount
        return cls(sum(amounts.values()), tuple([Part(*item) for item in amounts.items() if item[1]]))

    @classmethod
    def joining(cls, parts: Iterable[Part]) -> Self:
        """Adds up parts as `of` does, and keeps their keys."""
        amounts: dict[tuple[str, str], int] = {}
        for part in parts:
            amounts[part.label, part.key] = amounts.get((part.label, part.key), 0) + part.amount
        joined = tuple(Part(label, amount, key) for (label, key), amount in amounts.items() if amount)
        return cls(sum(amounts.values()), joined)

    def plus(self, label: str, amount: int, key: str = "") -> Self:
        return type(self)(self.value + amount, (*self.parts, Part(label, amount, key))) if amount else self

    def within(self, low: int, high: int | None = None) -> Self:
        if self.value < low:
            return self.plus("Limit", low - self.value)
        return self if high is None or self.value <= high else self.plus("Limit", high - self.value)


NOTHING = Total()


def ceil_div(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def scaled(amount: int, numerator: int, denominator: int = 100) -> int:
    """Multiplies by a fraction. It rounds toward zero, so a penalty is as large as the matching bonus."""
    product = amount * numerator
    return product // denominator if product >= 0 else -(-product // denominator)
