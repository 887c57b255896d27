"""What a world stores of the GM's plot: the secret whole, and the parts that have reached a faction."""

from typing import Any, Literal

from msgspec import Struct

from newdawn.core.calendar import Calendar
from newdawn.core.wording import series

Document = dict[str, Any]
ObjectiveState = Literal["open", "achieved", "failed"]


class Firing(Struct):
    """What has come of one item for one faction."""

    month: int
    """The month at whose end it fired."""
    handle: str | None = None
    """The faction's own id for the dilemma or the objective. The item's id would show that others exist."""
    answer: str | None = None
    """The name of the choice that was taken or, for an objective, `achieved` or `failed`."""
    answered: int | None = None
    by_default: bool = False
    skipped: list[str] = []
    """Why any edits were left out."""


class Plot(Struct):
    items: dict[str, Document] = {}
    """By id, each as the API takes it. They hold edits, whose classes this layer cannot import."""
    fired: dict[str, dict[str, Firing]] = {}
    """By item, then by faction."""

    def next_id(self) -> str:
        taken = (key[1:] for key in (*self.items, *self.fired) if key[0] == "P" and key[1:].isdecimal())
        return f"P{max(map(int, taken), default=0) + 1}"


class Option(Struct, frozen=True):
    name: str
    text: str
    """What the faction is told of it before choosing."""


class OpenDilemma(Struct):
    """A choice that a faction has been offered. The `answer` order makes it."""

    id: str
    name: str
    text: str
    """In Markdown."""
    options: tuple[Option, ...]
    default: str
    deadline: int
    """The last month in which it can be answered. The default is taken as that month ends."""
    answer: str | None = None
    """Null, except in a plan that has an answer."""

    def in_words(self, calendar: Calendar) -> str:
        offered = series(
            (f'"{each.name}"' + (f" ({each.text})" if each.text else "") for each in self.options), "or"
        )
        deadline = calendar.date_name(self.deadline)
        otherwise = f'With no answer by {deadline}, "{self.default}" is taken.'
        return f"{self.id}, {self.name}: choose {offered}. {otherwise}"


class Progress(Struct, frozen=True):
    """One condition of an objective, as far as its owner can tell."""

    text: str
    met: bool | None = None
    """Null if the faction has no way to know."""
    value: int | None = None
    target: int | None = None


class HeldObjective(Struct, frozen=True):
    """A secret objective, as it stood at the end of last month."""

    id: str
    name: str
    text: str
    """In Markdown."""
    match: Literal["all", "any"]
    progress: tuple[Progress, ...]
    deadline: int | None
    """The last month in which it can be achieved."""
    state: ObjectiveState = "open"

    def in_words(self, calendar: Calendar) -> str:
        if self.state != "open":
            return f"{self.name}: {self.state}."
        states = {True: "met", False: "not yet", None: "unknown"}
        steps = (f"{each.text} ({states[each.met]})" for each in self.progress)
        by = f", by {calendar.date_name(self.deadline)}" if self.deadline else ""
        return f"{self.name}: {series(steps, 'or' if self.match == 'any' else 'and')}{by}."


class Episode(Struct, frozen=True):
    """A piece of the plot in a faction's report."""

    kind: Literal["event", "dilemma", "answer", "objective", "achieved", "failed"]
    title: str
    text: str
    """In Markdown."""
    remark: str = ""
    """What the game adds, such as a deadline or the choice that was taken."""
    effects: tuple[str, ...] = ()
    """The changes that the faction can see."""
    handle: str | None = None
    """The id of the dilemma or the objective that it is about."""


class PublicNews(Struct, frozen=True):
    """An item of the plot that has been made public."""

    month: int
    title: str
    text: str
    """In Markdown."""
