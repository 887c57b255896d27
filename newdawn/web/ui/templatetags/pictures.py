"""Small drawings that any page may use."""

import re
from importlib.resources import files

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from newdawn.web.ui.flags import Emblem, Flags

register = template.Library()

_ICONS = set(re.findall(r'id="(\w+)"', (files("newdawn.web.ui") / "static/ui/icons.svg").read_text()))
_LIKE = {
    "rolls": "dice",
    "flaws": "danger",
    "actions": "messages",
    "inbox": "messages",
    "audit": "log",
    "history": "undo",
    "rollback": "undo",
    "world": "map",
    "review": "eye",
    "covert": "eye",
    "edits": "edit",
    "setup": "edit",
    "replay": "map",
    "disputes": "eye",
    "plot": "star",
}


@register.simple_tag
def icon(name: str) -> SafeString:
    """Render one of the icons in icons.svg, or else a plain hex."""
    symbol = name if name in _ICONS else _LIKE.get(name, "hex")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("ui/icons.svg"), symbol
    )


@register.simple_tag(takes_context=True)
def emblem(context: template.Context, faction: str) -> SafeString:
    """Render a faction's flag, given its id."""
    return emblem_in(faction, context["flags"]).svg


@register.filter
def emblem_in(faction: str, flags: Flags) -> Emblem:
    return flags.of(faction)


@register.filter
def colour_in(faction: str, flags: Flags) -> str:
    return flags.of(faction).colour


@register.simple_tag
def pips(full: int, count: int) -> SafeString:
    """Render a row of pips. Screen readers skip them, as they repeat a figure printed beside them."""
    marks = format_html_join("", '<i class="{}"></i>', (["full" * (each < full)] for each in range(count)))
    return format_html('<span class="pips" aria-hidden="true">{}</span>', marks)
