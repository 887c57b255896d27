"""A plot item: a condition, some text and some edits. It may also offer a choice, or set an objective."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from newdawn.core import terms
from newdawn.core.schema import Markdown, Name, Schema
from newdawn.engine.gm.edits import AnyEdit, Edit
from newdawn.engine.plot.conditions import MAX_CONDITIONS, AnyCondition, Condition, Conditions, Month
from newdawn.engine.plot_state import Document, Plot
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS

MAX_ITEMS = 300
MAX_CHOICES = 6
MAX_BYTES = 2 * 2**20
"""Of all the items, as JSON. Every revision of the world holds them."""

Kind = Literal["event", "dilemma", "objective"]
ACHIEVED, FAILED = "achieved", "failed"

Text = Markdown | Literal[""]
Edits = Annotated[tuple[AnyEdit, ...], Field(max_length=terms.MAX_LISTED)]


class When(Conditions):
    """With neither a turn nor a condition, an item fires at the end of the month that is being played."""

    turn: Month | None = None
    """The number of the month at whose end it fires. With conditions, the first in which it may."""


class Choice(Schema):
    name: Name
    text: Text = ""
    """What the player is told of it before choosing."""
    outcome: Text = ""
    """What the player is told afterwards."""
    edits: Edits = ()
    """If any of them cannot be made, the default is taken instead."""


class Dilemma(Schema):
    choices: Annotated[tuple[Choice, ...], Field(min_length=2, max_length=MAX_CHOICES)]
    default: Name
    """The name of the choice that is taken if no answer comes."""
    months: Month = 1
    """How many turns the player has to answer in."""

    @model_validator(mode="after")
    def _has_its_default(self) -> Self:
        if len({each.name.casefold() for each in self.choices}) < len(self.choices):
            raise ValueError("Each choice needs a name of its own")
        if self.choice(self.default) is None:
            raise ValueError("The default must be the name of one of the choices")
        return self

    def choice(self, name: str) -> Choice | None:
        return next((each for each in self.choices if each.name.casefold() == name.casefold()), None)

    @property
    def default_choice(self) -> Choice:
        return self.choice(self.default) or self.choices[0]


class Objective(Conditions):
    """It is achieved at the end of the first month in which its conditions are met."""

    conditions: Annotated[tuple[AnyCondition, ...], Field(min_length=1, max_length=MAX_CONDITIONS)]
    months: Month | None = None
    """How many turns the player has to achieve it in. Left out, there is no limit."""
    outcome: Text = ""
    """What the player is told on achieving it."""
    edits: Edits = ()
    """The reward."""


def _all_as_nobody(given: object) -> object:
    return () if given in ("all", None) else given


class Item(Schema):
    """In an edit, the faction `*` is each one that the item fires for, and the hex `capital` is the
    capital of the edit's faction. An edit that names no `*` is made once."""

    title: Name
    text: Text = ""
    """In Markdown."""
    when: When = When()
    to: Annotated[tuple[Name, ...], Field(max_length=MAX_FACTIONS), BeforeValidator(_all_as_nobody)] = ()
    """The factions that it is for, by id or by name. With none named, it is for every major faction."""
    public: bool = False
    """It is printed in the gazette, and fires for all as soon as its conditions are met for one."""
    edits: Edits = ()
    dilemma: Dilemma | None = None
    objective: Objective | None = None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.dilemma and self.objective:
            raise ValueError("An item is a dilemma or an objective, and not both")
        if self.public and self.to:
            raise ValueError("Only an item that is for every faction can be public news")
        return self

    @property
    def kind(self) -> Kind:
        return "dilemma" if self.dilemma else "objective" if self.objective else "event"

    @property
    def answers(self) -> list[str]:
        """The answers that a sequel can wait for."""
        if self.dilemma:
            return [each.name for each in self.dilemma.choices]
        return [ACHIEVED, FAILED] if self.objective else []

    def all_conditions(self) -> Iterator[Condition]:
        yield from self.when.conditions
        yield from self.objective.conditions if self.objective else ()

    def edit_lists(self) -> Iterator[tuple[Edit, ...]]:
        yield self.edits
        yield from (each.edits for each in self.dilemma.choices) if self.dilemma else ()
        yield from [self.objective.edits] if self.objective else ()

    def document(self) -> Document:
        """Returns the item as a world and a scenario store it."""
        return self.model_dump(mode="json", exclude_none=True)


def items_of(plot: Plot) -> dict[str, Item]:
    """Returns the items in the order of their ids, without any that a general edit has made unreadable."""
    items = {}
    for key in sorted(sorted(plot.items), key=len):
        try:
            items[key] = Item.model_validate(plot.items[key])
        except ValidationError:
            continue
    return items
