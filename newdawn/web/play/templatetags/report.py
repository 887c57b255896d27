"""Links from a report's lines, and the words of the standings."""

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template import Context

from newdawn.engine.debrief.kinds import Page
from newdawn.engine.debrief.lines import PageLink, with_names
from newdawn.engine.standings.standings import Certainty, Position
from newdawn.web.play.visit import Visit

register = template.Library()

register.filter("ordinal", ordinal)
register.filter("with_names", with_names)

_PAGES: dict[Page, str] = {
    "battle": "The battle",
    "service_record": "Service record",
    "covert": "Agents",
    "ending": "The end",
}
_CERTAINTIES: dict[Certainty, str] = {
    "exact": "Exact",
    "close": "Fairly sure",
    "rough": "Rough",
    "guess": "A guess",
}
_POSITIONS: dict[Position, str] = {
    "you": "You",
    "ahead": "Ahead of you",
    "probably_ahead": "May be ahead",
    "level": "Cannot tell",
    "probably_behind": "May be behind",
    "behind": "Behind you",
}


@register.simple_tag(takes_context=True)
def address(context: Context, link: PageLink) -> str:
    """Return the address of a line's page. A battle's names its month, so that it can be kept."""
    visit: Visit = context["visit"]
    if link.subject is None:
        return visit.link(link.page)
    if link.page == "map":
        return visit.link("map", hex=link.subject)
    month = {"month": visit.briefing.month} if link.page == "battle" and not visit.held else {}
    return visit.link(link.page, link.subject, **month)


@register.filter
def page_name(link: PageLink) -> str:
    return _PAGES.get(link.page, link.page.capitalize())


@register.filter
def certainty_name(certainty: Certainty) -> str:
    return _CERTAINTIES[certainty]


@register.filter
def position_name(position: Position) -> str:
    return _POSITIONS[position]
