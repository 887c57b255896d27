"""Icons of goods and events. Each stands beside its words, so screen readers skip it."""

from collections.abc import Mapping

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from newdawn.core.goods import Bill
from newdawn.core.orders import Named
from newdawn.economy.rules.schema import EconomyRules
from newdawn.web.ui.icons import good_symbol, icon_for
from newdawn.web.ui.templatetags.figures import name_in, number
from newdawn.web.ui.templatetags.pictures import icon

register = template.Library()

register.filter(good_symbol)


@register.simple_tag
def good_icon(key: str) -> SafeString:
    return format_html(
        '<svg class="good-icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("ui/goods.svg"),
        good_symbol(key),
    )


@register.simple_tag(takes_context=True)
def good(context: template.Context, key: str) -> SafeString:
    """Render a good's icon and name."""
    return format_html("{}{}", good_icon(key), name_in(key, context["rules"].goods))


@register.filter
def made_by(work: str, rules: EconomyRules) -> str:
    """Return the good that a line of production makes."""
    return rules.processes[work].makes if work in rules.processes else work


@register.filter
def costs(amounts: Bill, goods: Mapping[str, Named]) -> SafeString:
    """Render a bill with an icon for each good."""
    return format_html_join(
        ", ",
        '<span class="whole">{}{} {}</span>',
        ((good_icon(key), number(amount), name_in(key, goods)) for key, amount in amounts.items()),
    )


@register.simple_tag
def event_icon(kind: str) -> SafeString:
    return icon(icon_for(kind))
