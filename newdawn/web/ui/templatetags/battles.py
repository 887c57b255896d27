"""The heading and the icon of each reason that a battle is won or lost."""

from django import template
from django.utils.safestring import SafeString

from newdawn.military.rules.combat.reasons import ReasonKind
from newdawn.web.ui.templatetags.pictures import icon

register = template.Library()

_REASONS: dict[ReasonKind, tuple[str, str]] = {
    "range": ("Range", "onward"),
    "armor": ("Armor", "shield"),
    "numbers": ("Numbers", "people"),
    "nerve": ("Nerve", "retreat"),
    "flaw": ("A flaw", "danger"),
    "silence": ("No answering fire", "shortage"),
    "aim": ("Aim", "target"),
    "firepower": ("Firepower", "fire"),
    "retreat": ("Withdrawal", "retreat"),
}


@register.filter
def reason_title(kind: ReasonKind) -> str:
    return _REASONS[kind][0]


@register.simple_tag
def reason_icon(kind: ReasonKind) -> SafeString:
    return icon(_REASONS[kind][1])
