"""Set-up positions in which the computer commands Red. The arena is described in `tests.builders`."""

from dataclasses import replace

from newdawn.autoplay.advisers.difficulty import SKILLS
from newdawn.autoplay.advisers.situation import Situation
from newdawn.autoplay.players import TEMPERAMENTS
from newdawn.autoplay.war import command
from newdawn.core.cloning import clone
from newdawn.core.syntax import write_order
from tests.cases.referee import laid_out


def position(text):
    return laid_out(f"Red tech 2; Blue tech 2; {text}")


def sea(*rows):
    """Returns the lines of a position that flood whole rows of the arena."""
    table = laid_out("")
    return "; ".join(f"hex {label} deep_water" for label in table.world.hexes if int(label[1:]) in rows)


def situation(table, strategy="conqueror", level="hard", faction="f1", **habits):
    temperament = replace(TEMPERAMENTS[strategy], **habits)
    return Situation(clone(table.briefing(faction)), table.rules, temperament, SKILLS[level])


def commanded(table, *args, industry=0, teams=0, **more):
    """Returns the Situation after the military advisers alone have had it, with this budget."""
    now = situation(table, *args, **more)
    command.deploy(now)
    if industry or teams:
        now.budget.industry = now.budget.arms_industry = industry
        now.budget.teams = now.budget.arms_teams = teams
        command.equip(now)
    return now


def orders(table, *args, **more):
    return [write_order(order) for order in commanded(table, *args, **more).orders]


def given(table, kind, *args, **more):
    return [order for order in commanded(table, *args, **more).orders if order.type == kind]


def built(table, *args, **more):
    """Returns the figures of each design that it orders built."""
    now = commanded(table, *args, **more)
    return [now.catalogue[order.design] for order in now.orders if order.type == "build"]


def campaign(table, months, *args, **more):
    """Plays months with Red's forces under the computer. Returns the types of the orders that it gave."""
    types = set()
    for _ in range(months):
        now = commanded(table, *args, **more)
        assert all(each.reason.endswith(".") for each in now.advice)
        types.update(order.type for order in now.orders)
        table.play("\n".join(map(write_order, now.orders)))
    return types
