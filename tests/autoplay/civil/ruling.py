"""Having the computer rule Red, while its rivals give no orders."""

from dataclasses import replace

from newdawn.autoplay.advisers.difficulty import SKILLS
from newdawn.autoplay.advisers.planner import plan
from newdawn.autoplay.players import TEMPERAMENTS, player_with
from newdawn.engine.month.month import resolve
from tests.builders import LoadedDice

HARD = SKILLS["hard"]
# With no army to pay for and no land to claim, a test sees only the economy.
HERMIT = replace(TEMPERAMENTS["builder"], army=0, pioneers=0, aggression=0, intrigue="none", arms_share=0)


def advice(table, temperament=HERMIT, skill=HARD):
    return plan(temperament, table.briefing(), table.rules, skill)


def ordered(table, kind, temperament=HERMIT, skill=HARD):
    return [
        order for each in advice(table, temperament, skill) for order in each.orders if order.type == kind
    ]


def rule(table, months, temperament=HERMIT, skill=HARD, dice=None):
    """Returns the orders that it gave."""
    given, player = [], player_with(temperament, skill)
    for _ in range(months):
        orders = player(table.briefing(), table.rules)
        table.outcome = resolve(table.world, {"f1": orders}, table.rules, LoadedDice(dice))
        table.world = table.outcome.world
        given += orders
    return given


def caps_standing(table):
    research = table.nation.research
    designs = (research.designs[each.design] for each in table.nation.economy.structures.values())
    return {cap for design in designs for part in design.metacaps for cap in research.metacaps[part].caps}


def went_short(table):
    return any(part.key in ("hunger", "thirst") for part in table.report.figures["citizens"].parts)
