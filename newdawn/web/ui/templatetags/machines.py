"""Pictures and plain names of units and structures."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from newdawn.military.rules import appearance
from newdawn.military.rules.schema import MilitaryRules
from newdawn.military.rules.state import Contact
from newdawn.web.ui.machines import BOX, Thing, elements, machine_of, symbols

register = template.Library()

register.filter(appearance.grouped)
register.simple_tag(symbols, name="machine_symbols")


@register.simple_tag(takes_context=True)
def machine(context: template.Context, thing: Thing, style: str = "", faction: str = "") -> SafeString:
    """Render a picture in its owner's colour. The owner is the page's nation unless it is a rival's."""
    nation = context.get("nation") or None
    owner = faction or getattr(thing, "faction", None) or context["nation"].id
    return format_html(
        '<svg class="machine {}" viewBox="{}" color="{}" aria-hidden="true">{}</svg>',
        style,
        BOX,
        context["flags"].of(owner).colour,
        elements(machine_of(thing, context["rules"], nation)),
    )


@register.filter
def plain_name(seen: Contact | appearance.Group, rules: MilitaryRules) -> str:
    """Name a contact or a group of them, with its number: "12 tracked medium vehicles"."""
    return appearance.counted_name(seen if isinstance(seen, Contact) else seen.first, seen.units, rules)


@register.filter
def kind_name(contact: Contact, rules: MilitaryRules) -> str:
    return appearance.plain_name(contact, rules)
