"""Counts each request, makes it wait its turn, and has a child process answer it."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, ResolverMatch, resolve

from newdawn.hosting.isolation import LimitError
from newdawn.web.api.errors import refuse
from newdawn.web.limits import costs, queues, rates
from newdawn.web.limits.callers import user_id_of, visitor_of
from newdawn.web.limits.child import IN_CHILD, OUT_OF_MEMORY, answer_in_child

logger = logging.getLogger(__name__)

# A monitor must get its answer however busy the server is. So must Discord, whose commands are queued later.
NEVER_QUEUED = ("/healthz", "/readyz", "/discord/interactions/")


class LimitsMiddleware:
    """Applies the limits. A request passes it twice: in the server's own process, and again in the child."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.META.get(IN_CHILD):
            return self.get_response(request)
        if request.path_info in NEVER_QUEUED:
            return self._answer_here(request)
        try:
            match = resolve(request.path_info)
        except Resolver404:
            match = ResolverMatch(self.get_response, (), {}, route="")
        try:
            return self._admit(request, match)
        except rates.TooManyError as refusal:
            response = _refusal(match, 429, "rate_limited", str(refusal))
            response["Retry-After"] = str(refusal.wait)
            return response
        except LimitError as error:
            logger.warning(
                "A request to %s: %s", match.view_name, error, extra={"game": match.kwargs.get("game")}
            )
            return _refusal(match, 503, "stopped", f"That request did not finish. {error}")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, MemoryError) and request.META.get(IN_CHILD):
            request.META[OUT_OF_MEMORY] = True
            return HttpResponse()
        return None

    def _admit(self, request: HttpRequest, match: ResolverMatch) -> HttpResponse:
        method = request.method or "GET"
        if user := user_id_of(request, by_token=match.app_name == "api"):
            for kind in costs.rate_limits_of(method, match):
                rates.tally.count(user, kind)
            lane = queues.HEAVY if costs.is_heavy(method, match) else queues.ORDINARY
            place = lane.place(user, match.kwargs.get("game", user))
        else:
            if costs.is_public(match):
                rates.tally.count(visitor_of(request), costs.PUBLIC_PAGES)
            # All visitors count as one game, so a flood of them leaves room for people who are signed in.
            place = queues.ORDINARY.place(visitor_of(request), None)
        with place:
            return (
                answer_in_child(request) if settings.NEWDAWN_CHILD_PROCESSES else self.get_response(request)
            )

    def _answer_here(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if settings.NEWDAWN_CHILD_PROCESSES:
            # Or each of the server's many threads would come to keep a connection.
            connection.close()
        return response


def _refusal(match: ResolverMatch, status: int, code: str, message: str) -> HttpResponse:
    if match.app_name == "api":
        return refuse(status, code, message)
    return HttpResponse(render_to_string(f"{status}.html", {"message": message}), status=status)
