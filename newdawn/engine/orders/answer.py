"""Answering a dilemma of the GM's plot."""

from collections.abc import Iterator
from typing import Literal

from newdawn.core import lookup, terms
from newdawn.core.calendar import Step
from newdawn.core.orders import Choices, Objection, Order, error, unknown
from newdawn.core.wording import series
from newdawn.engine.plot_state import OpenDilemma
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import NationContext, NationView


class Answer(Order):
    """Choose what to do about a dilemma. With no answer by its deadline, its default is taken."""

    type: Literal["answer"] = "answer"
    dilemma: terms.Name
    """By id or by title."""
    choice: terms.Name
    """The name of one of its choices."""

    syntax = "answer {dilemma} {choice}"
    example = 'answer Q1 "Open the gates"'
    step = Step.TRADE
    topic = "diplomacy"

    @classmethod
    def choices(cls, view: NationView, rules: Ruleset) -> Choices:
        dilemmas = lookup.in_order(view.nation.dilemmas)
        names = dict.fromkeys(option.name for each in dilemmas for option in each.options)
        return {
            "dilemma": [(each.id, each.name) for each in dilemmas],
            "choice": [(name, name) for name in names],
        }

    def subject(self, view: NationView) -> str | None:
        dilemma = lookup.find(view.nation.dilemmas, self.dilemma)
        return f"the answer to {dilemma.id}" if dilemma else None

    def check(self, view: NationView, rules: Ruleset) -> Iterator[Objection]:
        dilemmas = view.nation.dilemmas
        if (dilemma := lookup.find(dilemmas, self.dilemma)) is None:
            yield unknown("open dilemma", self.dilemma, [*dilemmas, *lookup.names(dilemmas)])
        elif self._chosen(dilemma) is None:
            offered = series((f'"{each.name}"' for each in dilemma.options), "or")
            yield error(f'"{self.choice}" is not a choice of {dilemma.id}. Choose {offered}.')

    def apply(self, context: NationContext) -> None:
        dilemma = lookup.get(context.nation.dilemmas, self.dilemma)
        dilemma.answer = self._chosen(dilemma)

    def _chosen(self, dilemma: OpenDilemma) -> str | None:
        folded = self.choice.casefold()
        return next((each.name for each in dilemma.options if each.name.casefold() == folded), None)
