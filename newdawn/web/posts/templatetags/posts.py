"""Posts on a page. Each tag takes the game from the page's address."""

from functools import lru_cache
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from newdawn.hosting.gm.take_downs.base import is_note
from newdawn.writing import markdown as renderer

register = template.Library()
register.filter(renderer.excerpt)


# A long post is slow to draw, and a conversation's page draws the same ones on every visit.
@lru_cache(maxsize=256)
def post_html(text: str, game_id: str) -> SafeString:
    """Return a post's Markdown as HTML, with the pictures of this game."""
    return mark_safe(renderer.to_html(text, lambda key: reverse("posts:picture", args=[game_id, key])))


@register.simple_tag(takes_context=True)
def markdown(context: Context, text: str, is_markdown: bool = True) -> SafeString:
    """Draw a post. One that was stored as plain text is drawn as it was written."""
    if not is_markdown:
        return format_html('<p class="prose">{}</p>', text)
    return format_html('<div class="written">{}</div>', post_html(text, _path(context)["game"]))


@register.simple_tag(takes_context=True)
def picture_url(context: Context, key: str) -> str:
    return reverse("posts:picture", args=[_path(context)["game"], key])


@register.simple_tag(takes_context=True)
def take_down_link(context: Context, kind: str, key: object, label: str = "Take down") -> SafeString:
    """Draw the link with which a GM takes something down. The template shows it only to a GM."""
    page = reverse("posts:take_down", args=[_path(context)["game"], kind, key])
    back = urlencode({"next": context.request.get_full_path()})  # type: ignore[attr-defined]
    return format_html('<a class="hint" href="{}?{}">{}</a>', page, back, label)


@register.simple_tag(takes_context=True)
def take_down_words(context: Context, text: str, label: str, kind: str, *ids: object) -> SafeString:
    """Draw for a GM the link that takes a text down, unless it is down already. The ids make its key."""
    viewer = context.get("visit") or context.get("console")
    if not (viewer and viewer.access.is_gm) or is_note(text):
        return SafeString()
    link = take_down_link(context, kind, "-".join(map(str, ids)), f"Take down {label}")
    return format_html("<p>{}</p>{}", link, picture_take_downs(context, text))


@register.simple_tag(takes_context=True)
def picture_take_downs(context: Context, text: str) -> SafeString:
    """Draw a link for each of a post's pictures, with which a GM takes down just that."""
    links = [
        (take_down_link(context, "picture", key, f"Take down picture {number}"),)
        for number, key in enumerate(renderer.picture_keys(text), 1)
    ]
    return (
        format_html('<p class="hint">{}</p>', format_html_join(" · ", "{}", links)) if links else SafeString()
    )


@register.inclusion_tag("posts/routes.html", takes_context=True)
def editor_routes(context: Context) -> dict[str, Any]:
    """Tell the editor's script where its game is, and whose pictures it uploads."""
    path = _path(context)
    owner = context.get("picture_owner") or (context["visit"].seat if "visit" in context else None)
    return {
        "game_id": path.get("game"),
        "owner": f"?faction={owner.faction}" if owner else "",
    }


def _path(context: Context) -> dict[str, str]:
    match = getattr(getattr(context, "request", None), "resolver_match", None)
    return match.kwargs if match else {}
