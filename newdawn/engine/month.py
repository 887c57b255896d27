"""A month, as a pure function."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from newdawn.core.calendar import Step, is_december
from newdawn.core.dice import Dice, Roll
from newdawn.core.events import Event
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order, Problem
from newdawn.core.storage import clone
from newdawn.economy.rules.gifts import deliver_gifts
from newdawn.engine.government import Government
from newdawn.engine.report import Report
from newdawn.engine.schema import Ruleset
from newdawn.engine.survey import survey
from newdawn.engine.world import World


class Outcome(Struct, kw_only=True):
    world: World
    reports: dict[str, Report]
    problems: dict[str, list[Problem]]
    """What was wrong with each faction's orders, by their position."""
    events: list[Event]
    """Those that are the GM's alone."""
    rolls: list[Roll]
    battles: list[Event] = []


def resolve(world: World, orders: Mapping[str, Sequence[Order]], rules: Ruleset, dice: Dice) -> Outcome:
    """The world that is passed in is left as it was."""
    world = clone(world)
    governments = {
        nation.id: Government(world, nation, orders.get(nation.id, ()), rules, dice)
        for nation in in_order(world.nations)
    }
    desks = {key: government.desk for key, government in governments.items()}

    def everywhere(step: Callable[[Government], None]) -> None:
        for government in governments.values():
            step(government)

    everywhere(lambda government: government.docket.carry_out(Step.TRADE))
    deliver_gifts(desks)
    everywhere(Government.draft_and_mobilise)
    everywhere(Government.produce)
    everywhere(Government.consume)
    everywhere(Government.build)
    everywhere(Government.research)
    everywhere(Government.repair_and_test)
    everywhere(Government.take_the_mood)
    if is_december(world.month):
        everywhere(Government.end_the_year)
    world.month += 1
    survey(world, rules)

    return Outcome(
        world=world,
        reports={key: government.close() for key, government in governments.items()},
        problems={key: government.docket.problems for key, government in governments.items()},
        events=[event for desk in desks.values() for event in desk.events if event.to is None],
        rolls=dice.rolls,
    )
