"""A month's orders from a Briefing. It remembers nothing, so it can take over any seat at any time."""

from newdawn.autoplay.advisers import covert
from newdawn.autoplay.advisers.difficulty import DEFAULT_DIFFICULTY, SKILLS, Skill
from newdawn.autoplay.advisers.situation import Advice, Situation
from newdawn.autoplay.advisers.temperament import Temperament
from newdawn.autoplay.civil import founding, government, leaders
from newdawn.autoplay.civil.survey import Survey
from newdawn.autoplay.diplomacy import deals, treaties
from newdawn.autoplay.diplomacy.speech import Speech
from newdawn.autoplay.war import command
from newdawn.core.cloning import clone
from newdawn.core.orders import Order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset


def advise(
    temperament: Temperament, briefing: Briefing, rules: Ruleset, skill: Skill = SKILLS[DEFAULT_DIFFICULTY]
) -> list[Order]:
    return [order for each in plan(temperament, briefing, rules, skill) for order in each.orders]


def plan(temperament: Temperament, briefing: Briefing, rules: Ruleset, skill: Skill) -> list[Advice]:
    """Returns the month's orders in groups, each with its reason."""
    if briefing.factions[briefing.nation.id].fallen:
        return []
    # The copy has its dictionaries in key order, so a briefing gives one plan whether or not it was stored.
    now = Situation(clone(briefing), rules, temperament, skill)
    survey = Survey(now) if temperament.governs else None
    speech = Speech(now)
    if survey:
        founding.found(survey)
        treaties.negotiate(now, speech)
    command.deploy(now)
    if survey:
        if temperament.haggling:
            deals.make_deals(survey, speech)
        speech.deliver()
        covert.plan_operations(now)
        leaders.manage_leaders(survey)
        government.draw_up_budget(survey)
        command.equip(now)
        government.govern(survey)
    # The notes refer back to the Situation. Left to the garbage collector, they slow a whole game down.
    now.notes.clear()
    return now.advice
