"""Requests, and sending them again when no answer comes."""

import logging
import time
import uuid
from collections.abc import Iterator
from typing import Any

import httpx

from newdawn_client.errors import ApiError, NewDawnError, UnreachableError

logger = logging.getLogger("newdawn_client")

FIRST_PAUSE = 0.05
LONGEST_PAUSE = 30.0
TIMEOUT = 60.0


def pauses() -> Iterator[float]:
    """Yield the seconds to wait between tries: short at first, for a practice game, and then longer."""
    pause = FIRST_PAUSE
    while True:
        yield pause
        pause = min(pause * 1.3, LONGEST_PAUSE)


class Connection:
    def __init__(self, url: str, token: str, patience: float, transport: httpx.BaseTransport | None) -> None:
        if not url.startswith(("http://", "https://")):
            raise NewDawnError(f"The server's address must look like https://example.org, not {url!r}.")
        if not (token.isascii() and token.isprintable() and token):
            raise NewDawnError("That is not a token. Make one on the server's /bots/ page.")
        self.patience = patience
        self._http = httpx.Client(
            base_url=f"{url.rstrip('/').removesuffix('/api/v1')}/api/v1/",
            headers={"Authorization": f"Bearer {token}"},
            timeout=TIMEOUT,
            transport=transport,
        )

    def address_of(self, link: str) -> str:
        """Return the whole address of a link that the server has given."""
        return str(self._http.base_url.join(link))

    def close(self) -> None:
        self._http.close()

    def send(self, method: str, route: str, media_type: str | None = None, **options: Any) -> httpx.Response:
        """Send a request, and try again if no answer comes. The answer must be JSON, or of `media_type`.

        Every try of a POST has the same Idempotency-Key, so the server acts on only one of them.
        """
        headers = httpx.Headers(options.pop("headers", None))
        if method.upper() == "POST":
            headers.setdefault("Idempotency-Key", str(uuid.uuid4()))
        waited, waits = 0.0, pauses()
        while True:
            began = time.monotonic()
            try:
                response = self._http.request(method, route, headers=headers, **options)
            except httpx.TransportError as error:
                trouble, spent = str(error) or type(error).__name__, 0.0
            else:
                if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                    _wait_out(response)
                    continue
                if not (response.is_server_error or _is_in_progress(response)):
                    return _accepted(response, media_type)
                # Or a call that the server stops at its time limit would be repeated for many minutes.
                trouble, spent = f"status {response.status_code}", time.monotonic() - began
            if waited >= self.patience:
                raise UnreachableError(f"{self._http.base_url} gave no answer: {trouble}.")
            if not waited:
                logger.warning("%s gave no answer (%s). Trying again.", self._http.base_url, trouble)
            time.sleep(pause := next(waits))
            waited += pause + spent


def _is_in_progress(response: httpx.Response) -> bool:
    """An earlier try has not finished."""
    return response.status_code == httpx.codes.CONFLICT and "Retry-After" in response.headers


def _wait_out(response: httpx.Response) -> None:
    asked = response.headers.get("Retry-After", "")
    seconds = int(asked) if asked.isdecimal() else LONGEST_PAUSE
    logger.info("Over the rate limit. Waiting %d seconds.", seconds)
    time.sleep(seconds)


def _accepted(response: httpx.Response, media_type: str | None) -> httpx.Response:
    status = response.status_code
    if status in (httpx.codes.NO_CONTENT, httpx.codes.NOT_MODIFIED):
        return response
    if media_type and response.is_success and response.headers.get("Content-Type", "").startswith(media_type):
        return response
    try:
        body = response.json()
        if response.is_success:
            return response
        raise ApiError(status, body["code"], body["message"], body["problems"])
    except (ValueError, KeyError, TypeError):
        moved = f", and points to {response.headers['Location']}" if response.has_redirect_location else ""
        raise NewDawnError(f"{response.url} is not a New Dawn API: it answers {status}{moved}.") from None
