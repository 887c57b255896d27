"""Links and buttons of a seat's pages. Those that give orders ask the plan whether they can be given."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template
from django.middleware.csrf import get_token
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from newdawn.atlas.places import plain_name
from newdawn.core.orders import Order
from newdawn.diplomacy.rules.treaties import Propose
from newdawn.engine.forecast.mentions import Thing
from newdawn.engine.forecast.plan import Planned
from newdawn.engine.orders.fields import Sort, fields_naming
from newdawn.engine.orders.naming import names_of_ids
from newdawn.military.rules.batch_names import title_of
from newdawn.web.play.visit import Visit
from newdawn.web.ui.order_reference import ENTRIES, Entry

register = template.Library()

register.filter("batch_title", title_of)


@register.simple_tag(takes_context=True)
def link(context: Context, page: str, *args: object, **query: object) -> str:
    """Return the address of another of the seat's pages, in the same month."""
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
        '<a href="{}map/?{}">{}</a>',
        visit.root,
        urlencode(visit.parameters | {"hex": label}),
        visit.briefing.hex_name(label),
    )


@register.simple_tag(takes_context=True)
def stamp(context: Context) -> SafeString:
    """Render the hidden fields that tell the server which list, of which turn, a form's page was showing."""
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
    """Return the address of the order's form, with these fields filled in."""
    visit: Visit = context["visit"]
    return f"{visit.root}orders/give/{verb}/?{urlencode(fields | {'back': visit.request.get_full_path()})}"


@register.simple_tag(takes_context=True)
def order_link(context: Context, verb: str, label: str, style: str = "quiet", **fields: object) -> str:
    if (instead := _unless_possible(context["visit"], verb, label, style, fields)) is not None:
        return instead
    return format_html(
        '<a class="button {}" data-dialog href="{}">{}</a>', style, order_url(context, verb, **fields), label
    )


@register.simple_tag(takes_context=True)
def order_button(context: Context, verb: str, label: str, style: str = "quiet", **fields: object) -> str:
    """Render a button for an order whose every field is known. If it is refused, its form opens to say
    why.
    """
    visit: Visit = context["visit"]
    if (instead := _unless_possible(visit, verb, label, style, fields)) is not None:
        return instead
    if ENTRIES[verb].kind.model_validate(fields) in visit.saved:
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


def _unless_possible(
    visit: Visit, verb: str, label: str, style: str, fields: Mapping[str, object]
) -> str | None:
    """What stands in for a button: nothing if the order does not apply, or else why it would be refused."""
    kind = ENTRIES[verb].kind
    if not visit.is_open or not visit.plan.applies(kind, fields):
        return ""
    if reason := visit.plan.obstacle(kind, fields):
        return format_html(
            '<button type="button" class="{0}" disabled title="{1}">'
            '{2}<span class="unseen">: {1}</span></button>',
            style,
            reason,
            label,
        )
    return None


@register.filter
def possible_in(entries: Iterable[Entry], visit: Visit) -> list[Entry]:
    return [entry for entry in entries if visit.plan.obstacle(entry.kind, {}) is None]


@register.simple_tag(takes_context=True)
def change_link(context: Context, line: int) -> SafeString:
    saved = context["visit"].plan.listed[line - 1]
    return format_html(
        '<a class="button quiet small" data-dialog href="{}" aria-label="Change order {}">Change</a>',
        order_url(context, saved.order.verb(), replaces=saved.key),
        line,
    )


@register.simple_tag(takes_context=True)
def planned(context: Context, sort: Sort, key: str, *verbs: str) -> str:
    """Render the saved orders that name or create this thing, or only those with one of the verbs."""
    visit: Visit = context["visit"]
    about = visit.plan.about.get(Thing(sort, key), []) if visit.is_pending else []
    return marked(context, [each for each in about if not verbs or each.order.verb() in verbs])


@register.simple_tag(takes_context=True)
def planned_orders(context: Context, *verbs: str) -> str:
    """Render the saved orders with these verbs, for those that leave nothing on the page to stand beside."""
    visit: Visit = context["visit"]
    listed = visit.plan.listed if visit.is_pending else []
    return marked(context, [each for each in listed if each.order.verb() in verbs])


@register.simple_tag(takes_context=True)
def marked(context: Context, orders: Sequence[Planned]) -> str:
    """Render each order as planned, with its problems and the buttons that change and remove it."""
    if not orders:
        return ""
    return render_to_string("play/parts/planned.html", {"visit": context["visit"], "planned": orders})


@register.filter
def quoted_for(order: Order, visit: Visit) -> str:
    return visit.quote(order)


@register.simple_tag(takes_context=True)
def names_in(context: Context, order: Order) -> str:
    """Render the names of the things that an order can give only by an id or a label."""
    briefing = context["visit"].briefing
    names = list(names_of_ids(order, briefing).items())
    names += [
        (label, plain_name(label, briefing.places[label]))
        for _, sort, label in fields_naming(order)
        if sort == "hex" and label in briefing.places
    ]
    return format_html_join(" ", '<span class="hint">{} is {}.</span>', names)


@register.simple_tag(takes_context=True)
def acceptance(context: Context, order: Order) -> str:
    """Render a note beside a proposal that accepts an offer, since its text does not show that it does."""
    visit: Visit = context["visit"]
    note = order.acceptance(visit.briefing) if isinstance(order, Propose) else ""
    return format_html('<span class="hint">{}</span>', note) if note else ""


def _hidden(fields: Mapping[str, Any]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
