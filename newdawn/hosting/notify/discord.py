"""Sending a letter to a Discord webhook."""

from newdawn.hosting.models import Letter, Subscription
from newdawn.hosting.notify import webhooks
from newdawn.hosting.notify.channels import link_line
from newdawn.hosting.notify.discord_api import length
from newdawn.hosting.notify.escaping import for_markdown
from newdawn.hosting.notify.moments import rewrite_moments

_MAX_LENGTH = 2000
_NO_EMBEDS = 1 << 2


def send(letter: Letter) -> None:
    message = {"content": _content(letter), "flags": _NO_EMBEDS}
    webhooks.post(Subscription.objects.get(user=letter.user_id), message, files={})


def _content(letter: Letter) -> str:
    text = rewrite_moments(for_markdown(letter.text), lambda moment: f"<t:{moment.timestamp():.0f}:F>")
    words, link = f"**{for_markdown(letter.subject)}**\n{text}", link_line(letter)
    if length(words) > (room := _MAX_LENGTH - len(link)):
        words = words.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", errors="ignore") + "…"
    return words + link
