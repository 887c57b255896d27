"""Giving one's nation a new name."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from newdawn.core import terms
from newdawn.core.calendar import Step
from newdawn.core.names import name_fault
from newdawn.core.orders import Objection, Order, error
from newdawn.factions.rules.context import FactionContext, FactionView
from newdawn.factions.rules.schema import FactionRules
from newdawn.factions.rules.state import Rival


class NameNation(Order):
    """Give your nation a new name. Everyone is told, and uses it from next month."""

    type: Literal["name"] = "name"
    name: terms.Name
    """The nation's new name."""

    syntax = "name {name}"
    example = 'name "The River League"'
    step = Step.FIELDWORK
    topic = "diplomacy"

    def subject(self, view: FactionView) -> str:
        return "your nation's name"

    def check(self, view: FactionView, rules: FactionRules) -> Iterator[Objection]:
        others = (rival.name for key, rival in view.factions.items() if key != view.nation.id)
        if self.name == view.factions[view.nation.id].name:
            yield error("That is your nation's name already.")
        elif fault := name_fault(self.name, others):
            yield error(fault)


def rename_nations(factions: dict[str, Rival], contexts: Iterable[FactionContext]) -> None:
    """Gives the month's new names. It comes last, as other orders may call a nation by its old one.

    If two nations ask for one name, neither gets it.
    """
    everyone = list(contexts)
    wanted = {each.nation.id: order.name for each in everyone for order in each.orders(NameNation)}
    claims = [*((key, rival.name) for key, rival in factions.items()), *wanted.items()]
    for context in (each for each in everyone if each.nation.id in wanted):
        key, old = context.nation.id, context.nation.name
        if name_fault(new := wanted[key], (name for other, name in claims if other != key)):
            context.warn(
                "name_refused", f"Another nation also claimed the name {new}, so you are still {old}."
            )
            continue
        context.nation.name, factions[key] = new, replace(factions[key], name=new)
        for listener in everyone:
            listener.tell("nation_renamed", f"{old} is now called {new}.", key)
