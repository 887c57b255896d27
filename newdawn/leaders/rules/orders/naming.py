"""Giving a leader a new name."""

from collections.abc import Iterator
from typing import Literal

from newdawn.core import lookup, terms
from newdawn.core.names import name_fault
from newdawn.core.orders import Objection, error
from newdawn.factions.rules.context import notes_of
from newdawn.leaders.rules.orders.base import LeaderOrder
from newdawn.leaders.rules.schema import LeaderRules
from newdawn.leaders.rules.state import Leader, LeaderContext, LeaderView


class NameLeader(LeaderOrder):
    """Give a leader a new name, from next month. It changes nothing else about them."""

    type: Literal["call"] = "call"
    name: terms.Name
    """Their new name."""

    syntax = "call {leader} {name}"
    example = 'call L1 "Ada Stone"'
    decides = "the name of {}"

    def objections(self, leader: Leader, view: LeaderView, rules: LeaderRules) -> Iterator[Objection]:
        if self.name == leader.name:
            yield error("That is their name already.")
        elif fault := name_fault(self.name, [*_others(leader, view), *notes_of(view).get(NameLeader, [])]):
            yield error(fault)

    def affect(self, leader: Leader, context: LeaderContext) -> None:
        context.notes.setdefault(NameLeader, []).append(self.name)


def _others(leader: Leader, view: LeaderView) -> list[str]:
    return [each.name for each in view.nation.court.people.values() if each is not leader]


def rename_leaders(context: LeaderContext) -> None:
    """Gives the month's new names. It comes last, as other orders may call a leader by their old one."""
    for order in context.orders(NameLeader):
        if (leader := lookup.find(context.nation.court.people, order.leader)) is None or not leader.hired:
            continue
        # An applicant who came this month may have the name.
        if fault := name_fault(order.name, _others(leader, context)):
            context.warn("name_refused", f"{leader.name} was not renamed. {fault}")
        else:
            context.tell("leader_renamed", f"{leader.name} is now called {order.name}.", leader.id)
            leader.character.name = order.name
