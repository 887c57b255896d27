"""Rate limits. Each process counts in its own memory, so they cost no round trip and need no Redis."""

import math
from collections import Counter
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView

WINDOW_SECONDS = 60


class Tally:
    """DRF's own throttles keep a list of every call's time, which is slow at thousands a minute."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._calls: Counter[tuple[object, str]] = Counter()
        self._ends = 0.0

    def count(self, user: object, kind: str) -> None:
        limit, now = settings.NEWDAWN_API_LIMITS[kind], monotonic()
        with self._lock:
            if now >= self._ends:
                self._calls.clear()
                self._ends = now + WINDOW_SECONDS
            self._calls[user, kind] += 1
            if self._calls[user, kind] > limit:
                wait = math.ceil(self._ends - now)
                raise Throttled(wait, f"The limit is {limit:,} {kind.replace('_', ' ')} a minute.")


tally = Tally()


class RateLimit(BaseThrottle):
    """By user, or more tokens would buy more calls. A view's `costly` names its further limits."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        tally.count(request.user.pk, "requests")
        if kind := getattr(view, "costly", {}).get(request.method):
            tally.count(request.user.pk, kind)
        return True
