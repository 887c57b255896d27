"""A few words to another faction, which travel with the month's orders."""

from collections.abc import Mapping
from typing import Literal

from newdawn.core import lookup, terms
from newdawn.diplomacy.rules.treaties import RivalOrder
from newdawn.factions.rules.context import FactionContext, FactionView
from newdawn.factions.rules.state import BaseNation, Remark

KEPT = 3
"""How many of one faction's remarks to another are kept. The older ones stay in the reports."""


class Tell(RivalOrder):
    """Give the reason for an offer or a war, in a few words. They arrive with the month's report."""

    type: Literal["tell"] = "tell"
    text: terms.Line
    """What to say, in up to 400 characters of plain text. It is an order, so the GM can read it."""

    syntax = "tell {faction} {text}"
    example = 'tell "Faction Name" "We would rather trade than fight."'

    def subject(self, view: FactionView) -> str | None:
        rival = lookup.find(view.factions, self.faction)
        return f"what you say to {rival.name}" if rival else None


def deliver_remarks(contexts: Mapping[str, FactionContext]) -> None:
    for key, speaker in contexts.items():
        for order in speaker.orders(Tell):
            remark = Remark(speaker.month, key, order.rival(speaker), order.text)
            _keep(remark, speaker.nation)
            # A forecast has no context but its own.
            if listener := contexts.get(remark.to):
                _keep(remark, listener.nation)
                listener.tell("remark", f"Word from {speaker.nation.name}: “{remark.text}”", key)


def _keep(remark: Remark, nation: BaseNation) -> None:
    remarks = sorted([*nation.remarks, remark])
    old = [each for each in remarks if (each.by, each.to) == (remark.by, remark.to)][:-KEPT]
    nation.remarks = [each for each in remarks if each not in old]
