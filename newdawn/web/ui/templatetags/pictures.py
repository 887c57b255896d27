"""Small drawings that any page may use."""

import re
from importlib.resources import files

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from newdawn.web.ui.flags import SHIELD, flag_of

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
}


@register.simple_tag
def icon(name: str) -> SafeString:
    """One of those in icons.svg, or else a plain hex."""
    symbol = name if name in _ICONS else _LIKE.get(name, "hex")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("ui/icons.svg"), symbol
    )


@register.simple_tag
def emblem(faction: str) -> SafeString:
    """By the faction's id."""
    flag = flag_of(faction)
    return format_html(
        '<svg class="emblem flag-{}" viewBox="-11 -12 22 24" aria-hidden="true">'
        '<path class="shield" d="{}"/><path class="device" d="{}"/></svg>',
        flag.colour,
        SHIELD,
        flag.device,
    )


@register.simple_tag
def pips(full: int, count: int) -> SafeString:
    """They only repeat a figure that is printed beside them."""
    marks = format_html_join("", '<i class="{}"></i>', (["full" * (each < full)] for each in range(count)))
    return format_html('<span class="pips" aria-hidden="true">{}</span>', marks)
