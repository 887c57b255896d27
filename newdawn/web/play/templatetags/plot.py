"""What the situation room needs to show a faction's dilemmas."""

from django import template
from django.template import Context

from newdawn.core import lookup
from newdawn.engine.forecast.plan import Planned
from newdawn.engine.orders.answer import Answer
from newdawn.engine.plot_state import OpenDilemma
from newdawn.web.play.visit import Visit

register = template.Library()


@register.simple_tag(takes_context=True)
def answers_to(context: Context, dilemma: OpenDilemma) -> list[Planned]:
    """Returns the saved orders that answer the dilemma."""
    visit: Visit = context["visit"]
    dilemmas = visit.briefing.nation.dilemmas
    return [
        each
        for each in visit.plan.listed
        if isinstance(each.order, Answer) and lookup.find(dilemmas, each.order.dilemma) == dilemma
    ]
