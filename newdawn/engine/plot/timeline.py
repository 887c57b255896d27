"""The plot as its GM reads it: what has fired, what is to come, and what waits on a condition."""

from typing import Literal

from msgspec import Struct

from newdawn.engine.plot.checking import plot_faults
from newdawn.engine.plot.conditions import Facts, ItemFired, MonthReached
from newdawn.engine.plot.items import Item, items_of
from newdawn.engine.plot.month import fires_once, recipients
from newdawn.engine.plot_state import Firing
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World


class PlotEntry(Struct):
    id: str
    item: Item
    state: Literal["scheduled", "waiting", "open", "done"]
    """`waiting` is on a condition. `open` has fired, and has an answer or a faction still to come."""
    month: int
    """The month in which it first fired, or else the earliest in which it could."""
    condition: str
    """Its conditions in words."""
    due: list[str]
    """The factions for which it would fire at the end of this month, if nothing changed."""
    fired: dict[str, Firing]
    """By faction."""
    faults: list[str]
    """What it names that the game no longer has."""

    @property
    def has_skipped(self) -> bool:
        return any(each.skipped for each in self.fired.values())


def timeline(world: World, rules: Ruleset) -> list[PlotEntry]:
    """Returns the plot's items in the order of their months."""
    plot, facts = world.secrets.plot, Facts(world, rules, world.month)
    items, faults = items_of(plot), list(plot_faults(facts))
    months, entries = _earliest_months(items, world), []
    for key, item in items.items():
        fired = plot.fired.get(key, {})
        unsent = (
            []
            if fired and fires_once(item)
            else [each for each in recipients(item, world) if each not in fired]
        )
        is_time = world.month >= (item.when.turn or 0)
        due = [each for each in unsent if is_time and item.when.are_met(facts, world.nations[each])]
        unsettled = any(
            each.handle and not each.answer and not world.factions[faction].fallen
            for faction, each in fired.items()
            if faction in world.factions
        )
        entries.append(
            PlotEntry(
                key,
                item,
                ("open" if unsettled or unsent else "done")
                if fired
                else "waiting"
                if item.when.conditions
                else "scheduled",
                months[key],
                item.when.words(facts),
                unsent if due and item.public else due,
                fired,
                [fault for at, fault in faults if at == key and not fired],
            )
        )
    return sorted(entries, key=lambda entry: (entry.month, not entry.item.public))


def _earliest_months(items: dict[str, Item], world: World) -> dict[str, int]:
    """A sequel is placed after the item that it follows."""
    fired, months = world.secrets.plot.fired, dict[str, int]()

    def earliest(key: str) -> int:
        if key in months:
            return months[key]
        if firings := fired.get(key):
            return months.setdefault(key, min(each.month for each in firings.values()))
        # This is set first, so that items which wait for each other come to an end.
        when = items[key].when
        months[key] = max(world.month, when.turn or 0)
        bounds = []
        for each in when.conditions:
            if isinstance(each, ItemFired) and not each.negate and each.item in items:
                bounds.append(earliest(each.item) + (1 + each.after if each.answer else max(1, each.after)))
            else:
                bounds.append(each.turn if isinstance(each, MonthReached) and not each.negate else 0)
        months[key] = max(months[key], (min if when.match == "any" else max)(bounds, default=0))
        return months[key]

    return {key: earliest(key) for key in items}
