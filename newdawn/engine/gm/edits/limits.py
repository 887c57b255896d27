"""The limits that orders keep to, for a GM's edits and spreadsheets."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from newdawn.core.schema import MAX_AMOUNT
from newdawn.core.wording import counted
from newdawn.engine.gm.edits.base import EditRefusedError
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.factions.rules.actions import MAX_WAITING

MAX_MODIFIERS = 100
MAX_LEADERS = 50
MAX_PERCENT = 100_000
"""Of all the timed modifiers on one stat. With more, figures could outgrow what can be stored."""


class Holding(NamedTuple):
    held: int
    most: int


def holdings(nation: Nation, rules: Ruleset) -> dict[str, Holding]:
    research, actions = nation.research, nation.actions.values()
    return {
        "batches": Holding(len(nation.forces.batches), rules.logistics.max_batches),
        "designs": Holding(len(research.designs), rules.designs.max_designs),
        "Meta-Caps": Holding(len(research.metacaps), rules.projects.max_metacaps),
        "jobs in its build queue": Holding(len(nation.economy.queue), rules.structures.max_jobs),
        "offers and deals": Holding(sum(each.ours for each in nation.deals.values()), rules.deals.most),
        "actions that await a ruling": Holding(sum(each.ruled is None for each in actions), MAX_WAITING),
        "timed modifiers": Holding(len(nation.conditions), MAX_MODIFIERS),
        "leaders": Holding(len(nation.court.leaders), MAX_LEADERS),
    }


def with_room_for(world: World, rules: Ruleset) -> Ruleset:
    """Returns the rules with each limit raised that the world has outgrown, as by captures or defections."""
    nations = world.nations.values()
    needs = {
        ("logistics", "max_batches"): [len(each.forces.batches) for each in nations],
        ("designs", "max_designs"): [len(each.research.designs) for each in nations],
        ("projects", "max_metacaps"): [len(each.research.metacaps) for each in nations],
        ("structures", "max_jobs"): [len(each.economy.queue) for each in nations],
        ("structures", "plots"): list(_structures_by_hex(world, list(world.nations)).values()),
        ("deals", "most"): [sum(deal.ours for deal in each.deals.values()) for each in nations],
    }
    for (table, limit), held in needs.items():
        if (most := max(held, default=0)) > getattr(limits := getattr(rules, table), limit):
            rules = rules.model_copy(update={table: limits.model_copy(update={limit: most})})
    return rules


def too_many(name: str, what: str, most: int) -> str:
    return f"{name} can have at most {most} {what}."


def no_room(label: str, rules: Ruleset) -> str:
    return f"{label} has room for at most {counted(rules.structures.plots, 'structure')}."


def require_room(before: World, after: World, rules: Ruleset) -> None:
    """Refuses a change that goes over a limit.

    What is over one already may stay there or shrink, so that its world can still be edited.
    """
    if excesses := list(_excesses(before, after, rules)):
        raise EditRefusedError(*excesses[:10])


def _excesses(before: World, after: World, rules: Ruleset) -> Iterator[str]:
    """A new faction is left out, since it has only what the ruleset opens with."""
    keys = [key for key in after.nations if key in before.nations]
    for key in keys:
        had = holdings(before.nations[key], rules)
        for what, (held, most) in holdings(after.nations[key], rules).items():
            if held > max(most, had[what].held):
                yield too_many(after.nations[key].name, what, most)
        yield from _excess_modifiers(before.nations[key], after.nations[key])
    stood = _structures_by_hex(before, keys)
    for label, standing in _structures_by_hex(after, keys).items():
        if standing > max(rules.structures.plots, stood[label]):
            yield no_room(label, rules)


def _excess_modifiers(before: Nation, after: Nation) -> Iterator[str]:
    had = _modifier_sums(before)
    for (stat, op), amount in _modifier_sums(after).items():
        most, unit = (MAX_PERCENT, "%") if op == "percent" else (MAX_AMOUNT, "")
        if amount > max(most, had[stat, op]):
            yield f"The modifiers of {stat.replace('_', ' ')} can come to at most {most:,}{unit}."


def _modifier_sums(nation: Nation) -> Counter[tuple[str, str]]:
    sums: Counter[tuple[str, str]] = Counter()
    for modifier in (each for condition in nation.conditions.values() for each in condition.modifiers):
        sums[modifier.stat, modifier.op] += abs(modifier.amount)
    return sums


def _structures_by_hex(world: World, factions: list[str]) -> Counter[str]:
    return Counter(each.hex for key in factions for each in world.nations[key].economy.structures.values())
