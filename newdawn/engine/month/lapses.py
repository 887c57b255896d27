"""Report lines for what changes with time alone, found by comparing a month's end with its start."""

from collections.abc import Iterator

from newdawn.core.lookup import in_order
from newdawn.core.wording import series
from newdawn.engine.world import NationContext
from newdawn.military.rules.movement.columns import parties
from newdawn.military.rules.state import Batch
from newdawn.military.rules.theatre import Military


class Lapses:
    """Notes what a faction has as its month begins. It reads only what the faction may know."""

    def __init__(self, context: NationContext) -> None:
        nation, self._context = context.nation, context
        land = [(label, context.hexes[label]) for label in nation.territory]
        self._contaminants = {label: set(place.contamination) for label, place in land}
        self._reserves = [
            (label, good) for label, place in land for good, reserve in place.reserves.items() if reserve.left
        ]
        self._applicants = {
            each.id: each.name for each in nation.court.applicants if each.waits_until == context.month
        }
        self._prisoners = dict(nation.court.prisoners)
        self._factions = set(context.factions)

    def tell(self, military: Military) -> None:
        """Reports what has changed since the month began. Call it as the month ends."""
        context = self._context
        for kind, text in (*self._of_land(), *self._of_people(), *self._of_rivals()):
            (context.warn if kind in ("contamination_spread", "exhausted") else context.tell)(kind, text)
        moving = [
            each
            for each in military.serving()
            if each.moved and each.destination and each.hex != military.posts.get(each.id)
        ]
        for party in parties(moving):
            self._tell_of_march(party)

    def _tell_of_march(self, party: list[Batch]) -> None:
        context, first = self._context, party[0]
        places = series(map(context.hex_name, dict.fromkeys(each.hex for each in party)))
        where = f"is at {places}, on its way to {context.hex_name(first.destination or first.hex)}"
        if len(party) > 1:
            context.tell("marching", f"{first.army} {where}.", hex=first.hex)
        else:
            context.tell("marching", f"{first.id} {where}.", first.id, hex=first.hex, batches=[first.id])

    def _of_land(self) -> Iterator[tuple[str, str]]:
        context, held = self._context, set(self._context.nation.territory)
        kept = {label: was for label, was in self._contaminants.items() if label in held}
        for key, contaminant in sorted(context.rules.contaminants.items()):
            now = {label for label in kept if key in context.hexes[label].contamination}
            before = {label for label, was in kept.items() if key in was}
            if come := sorted(now - before):
                yield "contamination_spread", f"{contaminant.name} has reached {series(come)}."
            if gone := sorted(before - now):
                yield "contamination_faded", f"{contaminant.name} has faded from {series(gone)}."
        for label, good in sorted(self._reserves):
            if label in held and not (
                good in (reserves := context.hexes[label].reserves) and reserves[good].left
            ):
                yield (
                    "exhausted",
                    f"The {context.rules.goods[good].name} at {context.hex_name(label)} has run out.",
                )

    def _of_people(self) -> Iterator[tuple[str, str]]:
        court = self._context.nation.court
        if left := [name for key, name in sorted(self._applicants.items()) if key not in court.people]:
            yield "applicants_left", f"No longer waiting to be hired: {series(left)}."
        for tag, prisoner in sorted(self._prisoners.items()):
            if tag not in court.prisoners:
                yield "prisoner_gone", f"{prisoner.name} is no longer your prisoner."

    def _of_rivals(self) -> Iterator[tuple[str, str]]:
        context = self._context
        for other, relation in sorted(context.nation.relations.items()):
            if relation.truce_until == context.month + 1:
                yield "truce_ended", f"The truce with {context.factions[other].name} is over."
        for rival in in_order(context.factions):
            ours = context.nation.civil_war is not None and context.nation.civil_war.against == rival.id
            if rival.id not in self._factions and not ours:
                yield "faction_rose", f"A civil war has made a new faction: {rival.name}."
