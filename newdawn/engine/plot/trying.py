"""Trying one item out, as if it fired now."""

from msgspec import Struct
from msgspec.structs import replace

from newdawn.core.cloning import clone
from newdawn.engine.gm.edits.base import found
from newdawn.engine.month.month import Outcome
from newdawn.engine.plot.conditions import MonthReached
from newdawn.engine.plot.items import ACHIEVED, Item, When
from newdawn.engine.plot.month import SKIPPED, PlotStep, recipients
from newdawn.engine.plot_state import Episode
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World


class Tryout(Struct):
    answer: str | None
    """Null for the item's firing, or else the choice, or `achieved`."""
    told: list[Episode]
    """What the faction would read."""
    skipped: list[str]
    """Why any edits could not be made."""


def try_item(world: World, key: str, item: Item, called: str | None, rules: Ruleset) -> list[Tryout]:
    """Returns what would come of the item for one faction, whatever its conditions, and then of each answer.

    With no faction `called`, it is the first that the item is for.
    """
    world, standing = clone(world), {each: world.nations[each] for each in recipients(item, world)}
    faction = found("recipient", called or next(iter(standing), ""), standing, "faction").id
    plot, forced = (
        world.secrets.plot,
        item.model_copy(update={"when": When(), "to": (faction,), "public": False}),
    )
    plot.items, plot.fired = {key: forced.document()}, {}
    firing, world = _ended(world, None, faction, rules)
    tryouts = [firing]
    for choice in item.dilemma.choices if item.dilemma else ():
        answered = clone(world)
        for dilemma in answered.nations[faction].dilemmas.values():
            dilemma.answer = choice.name
        tryouts.append(_ended(answered, choice.name, faction, rules)[0])
    if item.objective:
        met = item.objective.model_copy(update={"conditions": (MonthReached(turn=1),)})
        world.secrets.plot.items[key] = forced.model_copy(update={"objective": met}).document()
        tryouts.append(_ended(world, ACHIEVED, faction, rules)[0])
    return tryouts


def _ended(world: World, answer: str | None, faction: str, rules: Ruleset) -> tuple[Tryout, World]:
    """Runs the plot's step at the end of a month in which nothing else happens."""
    reports = {key: Report(month=world.month) for key in world.nations}
    after = replace(world, month=world.month + 1)
    quiet = Outcome(world=after, reports=reports, problems={}, events=[], rolls=[], battles=[])
    step = PlotStep(quiet, rules, trial=False).run()
    skipped = [each.text for each in step.events if each.kind == SKIPPED]
    return Tryout(answer, step.reports[faction].plot, skipped), step.world
