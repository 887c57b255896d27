"""Posting to a Discord webhook, within its rate limit."""

import re
import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from http import HTTPStatus
from typing import Annotated, Any

import httpx
import msgspec
from pydantic import AfterValidator, StringConstraints

from newdawn.hosting.models import GameChannel, Subscription
from newdawn.hosting.notify import discord_api
from newdawn.hosting.notify.channels import (
    PAUSE_AFTER_FAILURE,
    PausedError,
    UndeliveredError,
    pause,
    require_unpaused,
)

# The whole address is matched, so there is no parser to disagree with the one that sends it.
_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api/(?:v[0-9]+/)?webhooks/"
    r"(?P<hook>[0-9]+/[A-Za-z0-9_-]+)(?:\?thread_id=[0-9]+)?"
)
_EVERY_HOOK = "discord"
_MAX_A_SECOND = 50
# It comes with a 404, but the webhook is sound: somebody has deleted the message already.
_UNKNOWN_MESSAGE = 10008
# Discord blocks a server that goes on calling a webhook after one of these.
_FATAL: dict[int, str] = {
    HTTPStatus.NOT_FOUND: "Discord says that your webhook, or its thread, does not exist.",
    HTTPStatus.UNAUTHORIZED: "Discord says that your webhook's token is wrong.",
}


class UnansweredError(UndeliveredError):
    """The post was sent and no answer came, so Discord may or may not have it."""


class _Error(msgspec.Struct):
    code: int


class _RateLimit(msgspec.Struct):
    retry_after: float
    is_global: bool = msgspec.field(default=False, name="global")


def _checked(address: str) -> str:
    if address and not _WEBHOOK.fullmatch(address):
        raise ValueError("Copy the webhook's URL from Discord. It begins https://discord.com/api/webhooks/")
    return address


Webhook = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300), AfterValidator(_checked)]


def hook_of(address: str) -> str:
    """Return the id and token, which are the same in every way of writing one webhook's address."""
    if not (webhook := _WEBHOOK.fullmatch(address)):
        raise UndeliveredError("You have no Discord webhook.")
    return webhook["hook"]


def require_usable(destination: Subscription | GameChannel) -> None:
    """Raise if the webhook must not be called, now or for good."""
    hook = hook_of(destination.webhook)
    if destination.webhook_fault:
        raise UndeliveredError(destination.webhook_fault)
    require_unpaused(_EVERY_HOOK)
    # A group often shares one webhook, so it is the webhook that is paused and not the user.
    require_unpaused(hook)


def post(
    destination: Subscription | GameChannel, message: Mapping[str, Any], files: Mapping[str, bytes]
) -> httpx.Response:
    """Post a message and return Discord's answer, or raise UndeliveredError or PausedError."""
    require_usable(destination)
    # Without `wait`, Discord answers 204 even when it loses the message.
    url = httpx.URL(destination.webhook).copy_add_param("wait", "true")
    answer = _call(destination, lambda: discord_api.send_message("POST", url, message, files))
    _require_success(destination, answer)
    return answer


def delete(channel: GameChannel, message_id: str) -> None:
    """Delete a message that the webhook posted, or raise UndeliveredError or PausedError."""
    require_usable(channel)
    url = httpx.URL(channel.webhook)
    url = url.copy_with(path=f"{url.path}/messages/{message_id}")
    try:
        answer = _call(channel, lambda: discord_api.request("DELETE", url))
    except UnansweredError as error:
        # Unlike a post, a deletion is safe to repeat.
        raise UndeliveredError(str(error), retry=True) from error
    if _error_code(answer) != _UNKNOWN_MESSAGE:
        _require_success(channel, answer)


def _error_code(answer: httpx.Response) -> int | None:
    try:
        return msgspec.json.decode(answer.content, type=_Error).code
    except msgspec.DecodeError:
        return None


def _call(destination: Subscription | GameChannel, request: Callable[[], httpx.Response]) -> httpx.Response:
    hook = hook_of(destination.webhook)
    time.sleep(1 / _MAX_A_SECOND)
    try:
        answer = request()
    except httpx.HTTPError as error:
        pause(hook)
        is_unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
        failure = UndeliveredError if is_unsent else UnansweredError
        raise failure("Discord did not answer.", retry=True) from error
    _follow_rate_limit(answer, hook)
    return answer


def _require_success(destination: Subscription | GameChannel, answer: httpx.Response) -> None:
    if fault := _FATAL.get(answer.status_code):
        for model in (Subscription, GameChannel):
            model.objects.filter(webhook=destination.webhook).update(webhook_fault=fault)
        raise UndeliveredError(fault)
    if not answer.is_success:
        if passing := answer.is_server_error or answer.status_code == HTTPStatus.FORBIDDEN:
            pause(hook_of(destination.webhook))
        raise UndeliveredError(f"Discord refused it, with status {answer.status_code}.", retry=passing)


def retry_after(answer: httpx.Response) -> tuple[timedelta, bool]:
    """Return how long a 429 asks the server to wait, and whether that is for every request."""
    try:
        limit = msgspec.json.decode(answer.content, type=_RateLimit)
    except msgspec.DecodeError:
        # The proxy in front of Discord answers with a page, when it blocks the whole server.
        return _span(answer.headers.get("Retry-After", "")), True
    return _span(str(limit.retry_after)), limit.is_global


def _follow_rate_limit(answer: httpx.Response, hook: str) -> None:
    if answer.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        wait, is_global = retry_after(answer)
        raise PausedError(pause(_EVERY_HOOK if is_global else hook, max(wait, timedelta(seconds=1))))
    if answer.headers.get("X-RateLimit-Remaining") == "0":
        pause(hook, _span(answer.headers.get("X-RateLimit-Reset-After", "")))


def _span(seconds: str) -> timedelta:
    readable = re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", seconds)
    return timedelta(seconds=float(seconds)) if readable else PAUSE_AFTER_FAILURE
