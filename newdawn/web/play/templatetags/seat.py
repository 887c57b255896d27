"""Links and buttons of a seat's pages. Those that give orders vanish once the turn takes none."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.middleware.csrf import get_token
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from newdawn.core.orders import Order
from newdawn.web.play.visit import Visit

register = template.Library()


@register.simple_tag(takes_context=True)
def link(context: Context, page: str, *args: object, **query: object) -> str:
    """To another of the seat's pages, in the same month."""
    visit: Visit = context["visit"]
    return visit.link(page, *args, **query)


@register.simple_tag(takes_context=True)
def subtab(context: Context, page: str, title: str) -> SafeString:
    visit: Visit = context["visit"]
    current = SafeString(' aria-current="page"' * (visit.url(page) == visit.request.path))
    return format_html('<a href="{}"{}>{}</a>', visit.link(page), current, title)


@register.simple_tag(takes_context=True)
def hex_link(context: Context, label: str) -> SafeString:
    visit: Visit = context["visit"]
    return format_html(
        '<a href="{}map/?{}">{}</a>', visit.root, urlencode(visit.parameters | {"hex": label}), label
    )


@register.simple_tag(takes_context=True)
def stamp(context: Context) -> SafeString:
    """What a form must send for the server to know which list, of which turn, its page was showing."""
    visit: Visit = context["visit"]
    back = context.get("back") or visit.request.get_full_path()
    fields = {
        "csrfmiddlewaretoken": get_token(visit.request),
        "turn": visit.turn.pk,
        "version": visit.version,
    }
    return _hidden(fields | {"back": back})


@register.simple_tag(takes_context=True)
def order_url(context: Context, verb: str, **fields: Any) -> str:
    """Of the order's form, with these fields filled in."""
    visit: Visit = context["visit"]
    return f"{visit.root}orders/give/{verb}/?{urlencode(fields | {'back': visit.request.get_full_path()})}"


@register.simple_tag(takes_context=True)
def order_link(context: Context, verb: str, label: str, style: str = "quiet", **fields: object) -> str:
    if not context["visit"].is_open:
        return ""
    return format_html(
        '<a class="button {}" data-dialog href="{}">{}</a>', style, order_url(context, verb, **fields), label
    )


@register.simple_tag(takes_context=True)
def order_button(context: Context, verb: str, label: str, style: str = "quiet", **fields: object) -> str:
    """For an order whose every field is known. If it is refused, its form opens and says why."""
    visit: Visit = context["visit"]
    if not visit.is_open:
        return ""
    return format_html(
        '<form method="post" action="{0}" hx-post="{0}" hx-target="#dialog">'
        '{1}{2}<button class="{3}">{4}</button></form>',
        f"{visit.root}orders/give/{verb}/",
        stamp(context),
        _hidden(fields),
        style,
        label,
    )


@register.simple_tag(takes_context=True)
def names_in(context: Context, order: Order) -> str:
    """What the ids in an order stand for, since nobody remembers which rival is f3."""
    briefing = context["visit"].briefing
    nation, designs = briefing.nation, briefing.nation.research.designs
    tables = {
        **dict.fromkeys(["faction", "to"], briefing.factions),
        **dict.fromkeys(["metacap", "base", "project"], nation.research.metacaps),
        **dict.fromkeys(["leader", "tutor"], nation.court.people),
        **dict.fromkeys(["batch", "into", "carrier", "target"], nation.forces.batches),
        "structure": nation.economy.structures,
        "design": designs,
    }
    names = [
        (key, getattr(found, "name", None) or designs[found.design].name)
        for field, key in order
        if field in tables and (found := tables[field].get(key))
    ]
    return format_html_join(" ", '<span class="hint">{} is {}.</span>', names)


def _hidden(fields: Mapping[str, Any]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
