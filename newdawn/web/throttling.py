"""A costly page counts against the same limit as the API's route for the same thing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import Throttled

from newdawn.web.api import limits

COSTLY = {
    ("POST", "play:wargame"): "war_games",
    ("GET", "play:suggest"): "suggestions",
    ("POST", "play:suggest"): "suggestions",
    ("GET", "play:nation"): "checks",
    ("POST", "play:give"): "checks",
    ("POST", "play:founding"): "checks",
    ("POST", "play:designer"): "checks",
    ("POST", "play:drawing_board"): "checks",
    ("POST", "play:text"): "checks",
    ("POST", "play:plan"): "checks",
    ("POST", "gm:turn"): "checks",
    ("POST", "new_game"): "new_games",
    ("POST", "bots:practice"): "new_games",
    ("POST", "gm:sheets"): "new_games",
    ("GET", "gm:archive"): "new_games",
}


class PageLimits(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match is not None
        method = "POST" if request.method == "POST" else "GET"
        kind = COSTLY.get((method, request.resolver_match.view_name))
        if kind is None or not request.user.is_authenticated:
            return None
        try:
            limits.tally.count(request.user.pk, kind)
        except Throttled as refusal:
            response = render(request, "429.html", status=429)
            response["Retry-After"] = str(refusal.wait)  # type: ignore[attr-defined]
            return response
        return None
