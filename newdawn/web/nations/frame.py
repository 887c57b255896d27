"""Drawing a page that anyone in a game may open, even in the lobby."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from newdawn.games.access import Access
from newdawn.web.play.visit import Visit


def render_page(
    request: HttpRequest, access: Access, page: str, title: str, *, status: int = 200, **context: Any
) -> HttpResponse:
    """Draws a page among the seat's own tabs for a player, and by itself for anyone else."""
    context |= {"access": access, "body": f"nations/{page}.html", "title": title}
    if access.seat and access.game.started:
        visit = Visit(request, access, access.seat, access.turn())
        return visit.render(
            "nations", tab="notes" if page == "notes" else "diplomacy", status=status, **context
        )
    context["rulebook"] = reverse("rulebook:contents", args=[access.game.pk])
    return render(request, "nations/page.html", context, status=status)
