"""Making a request of Discord. Every request that this server makes of it, but a sign-in's, starts here."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings

API = "https://discord.com/api/v10"
NO_MENTIONS: Mapping[str, Any] = {"allowed_mentions": {"parse": []}}


def user_agent() -> str:
    """Return the User-Agent header, without which Discord may block a server."""
    return f"DiscordBot ({settings.NEWDAWN_URL or 'http://localhost'}, {version('newdawn')})"


def request(method: str, url: str | httpx.URL, **options: Any) -> httpx.Response:
    headers = {"User-Agent": user_agent(), **options.pop("headers", {})}
    with _client() as client:
        return client.request(
            method, url, headers=headers, timeout=settings.NEWDAWN_DELIVERY_SECONDS, **options
        )


def send_message(
    method: str, url: str | httpx.URL, message: Mapping[str, Any], files: Mapping[str, bytes]
) -> httpx.Response:
    """Send a message that pings nobody. `files` are by name."""
    body = {**message, **NO_MENTIONS}
    if not files:
        return request(method, url, json=body)
    body["attachments"] = [{"id": number, "filename": name} for number, name in enumerate(files)]
    parts = {f"files[{number}]": file for number, file in enumerate(files.items())}
    return request(method, url, data={"payload_json": json.dumps(body)}, files=parts)


def length(text: str) -> int:
    """Count a text in UTF-16, where an emoji is two characters, so that it fits however Discord counts."""
    return len(text.encode("utf-16-le", errors="surrogatepass")) // 2


def _client() -> httpx.Client:
    return httpx.Client()
