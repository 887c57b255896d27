"""The two ways that a letter can go."""

import re
from http import HTTPStatus
from smtplib import SMTPException

import httpx
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import send_mail

from newdawn.accounts.models import User
from newdawn.hosting.models import Letter, Subscription
from newdawn.hosting.plaintext import for_markdown

# The whole address is matched, so there is no parser to disagree with the one that sends it.
_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api/(?:v[0-9]+/)?webhooks/[0-9]+/[A-Za-z0-9_-]+"
)
_DISCORD_LENGTH = 1600
_NO_EMBEDS = 1 << 2


class UndeliveredError(Exception):
    """Its message is for the user. It never quotes the webhook, which is a password."""

    def __init__(self, message: str, *, retry: bool = False) -> None:
        super().__init__(message)
        self.retry = retry


def is_webhook(address: str) -> bool:
    return _WEBHOOK.fullmatch(address) is not None


def confirmed_address(user: User) -> str | None:
    """Anyone can type a stranger's address, so only one that was confirmed gets mail."""
    addresses = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def send(letter: Letter) -> None:
    link = f"\n{settings.NEWDAWN_URL}{letter.path}" if settings.NEWDAWN_URL else ""
    if letter.channel == Letter.Channel.MAIL:
        _mail(letter, link)
    else:
        _discord(letter, link)


def _mail(letter: Letter, link: str) -> None:
    if (address := confirmed_address(letter.user)) is None:
        raise UndeliveredError("You have no confirmed mail address.")
    try:
        send_mail(" ".join(letter.subject.split()), letter.text + link, None, [address])
    except (OSError, SMTPException) as error:
        raise UndeliveredError("The mail server did not take it.", retry=True) from error


def _discord(letter: Letter, link: str) -> None:
    webhook = Subscription.objects.get(user=letter.user_id).webhook
    if not is_webhook(webhook):
        raise UndeliveredError("You have no Discord webhook.")
    content = f"**{for_markdown(letter.subject)}**\n{for_markdown(letter.text)}"[:_DISCORD_LENGTH] + link
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_EMBEDS}
    try:
        # Streamed, so that the answer's body is never waited for.
        with _client() as client, client.stream("POST", webhook, json=body, follow_redirects=False) as answer:
            status = answer.status_code
    except httpx.HTTPError as error:
        raise UndeliveredError("Discord did not answer.", retry=True) from error
    if not httpx.codes.is_success(status):
        passing = status == HTTPStatus.TOO_MANY_REQUESTS or httpx.codes.is_server_error(status)
        raise UndeliveredError(f"Discord refused it, with status {status}.", retry=passing)


def _client() -> httpx.Client:
    return httpx.Client(timeout=settings.NEWDAWN_DELIVERY_SECONDS)
