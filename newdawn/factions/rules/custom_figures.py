"""Figures that a GM makes up, such as Legitimacy.

They are kept among the world's secrets, and the ruleset never names one. A figure itself says which events
move it, so a hidden one leaves no trace in anything that a player can read.
"""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from newdawn.core.modifiers import Modifier
from newdawn.core.totals import Part, Total, scaled

Shown = Literal["hidden", "owner", "all"]

MAX_FIGURES = 20
MONTHS_KEPT = 12
BY_THE_GM = "Changed by the GM"
HIDDEN = "hidden"
"""The key of a change that was made while its figure was hidden. No player is ever shown it."""


class CustomFigure(Struct, frozen=True, forbid_unknown_fields=True):
    """A number that every faction has. Only the GM and the plot give it a meaning."""

    name: str
    shown: Shown = "hidden"
    description: str = ""
    start: int = 0
    lowest: int = 0
    highest: int = 100
    monthly: int = 0
    events: dict[str, int] = {}
    """By event, what is added when it strikes."""

    def limited(self, value: int) -> int:
        return max(self.lowest, min(value, self.highest))


class FigureModifier(Struct, frozen=True):
    """A change that is made every month. A percentage is of the figure's value."""

    amount: int
    op: Literal["add", "percent"]
    until: int
    """The last month in which it counts."""


class FigureValue(Struct, kw_only=True):
    """One faction's value of one figure."""

    value: int
    opened: int
    """What it was as this month began."""
    changes: list[Part] = []
    last_month: Total = Total()
    modifiers: dict[str, FigureModifier] = {}
    """By label."""
    history: list[int] = []
    """What it was as each of the latest months began, the oldest first. It is for the GM."""

    @property
    def this_month(self) -> Total:
        """The changes since the month began. An undo or a general edit sets the value and lists nothing."""
        unlisted = self.value - self.opened - sum(each.amount for each in self.changes)
        return Total.joining([*self.changes, Part(BY_THE_GM, unlisted)])

    def move(self, figure: CustomFigure, parts: Iterable[tuple[str, int]]) -> None:
        change = Total.of(parts).within(figure.lowest - self.value, figure.highest - self.value)
        self.value += change.value
        key = HIDDEN if figure.shown == "hidden" else ""
        self.changes += [Part(each.label, each.amount, key) for each in change.parts]

    def suffer_events(self, figure: CustomFigure, events: Iterable[tuple[str, str]]) -> None:
        """Applies the events that strike. Each is given by its key and its name."""
        self.move(figure, ((name, figure.events.get(key, 0)) for key, name in events))

    def pass_month(self, figure: CustomFigure, month: int) -> None:
        timed = [
            (label, each.amount if each.op == "add" else scaled(abs(self.value), each.amount))
            for label, each in sorted(self.modifiers.items())
        ]
        self.move(figure, [("Each month", figure.monthly), *timed])
        self.modifiers = {label: each for label, each in self.modifiers.items() if each.until > month}

    def close_month(self) -> None:
        self.last_month, self.history = self.this_month, [*self.history, self.opened][-MONTHS_KEPT:]
        self.opened, self.changes = self.value, []

    def add_to_last_month(self) -> None:
        """Counts the changes since the month closed as that month's, as they are if the plot made them."""
        if (since := self.this_month).parts:
            self.last_month = Total.joining([*self.last_month.parts, *since.parts])
            self.opened, self.changes = self.value, []

    def add_modifier(self, label: str, modifier: Modifier, until: int) -> None:
        self.modifiers[label] = FigureModifier(modifier.amount, modifier.op, until)


FigureValues = dict[str, dict[str, FigureValue]]
"""By figure, then by faction."""


def fill_in(values: FigureValues, figures: Mapping[str, CustomFigure], factions: Iterable[str]) -> None:
    """Gives each faction the starting value of every figure that it does not have yet."""
    for faction in factions:
        for key, figure in figures.items():
            if faction not in values.setdefault(key, {}):
                values[key][faction] = starting(figure.start)


def starting(value: int) -> FigureValue:
    return FigureValue(value=value, opened=value)
