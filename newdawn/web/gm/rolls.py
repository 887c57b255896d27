"""Every roll of a month, with the events that only the GM is told."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.dice import BATTLES, SEALED, Roll
from newdawn.games.access import Access
from newdawn.hosting.truth import secret_log, world_after
from newdawn.web.gm.console import gm_view, months_played, show

PAGE = 100


@gm_view
@require_safe
def rolls(request: HttpRequest, access: Access) -> HttpResponse:
    played, turn = months_played(request, access)
    faction, stream = request.GET.get("faction", ""), request.GET.get("stream", "")
    if turn is None:
        return show(request, access, "rolls")
    log, factions = secret_log(turn), world_after(turn).factions
    matching = [roll for roll in log.rolls if _matches(roll, faction, stream)]
    page = Paginator(matching, PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        access,
        "rolls",
        turn=turn,
        played=played,
        factions=factions,
        streams={SEALED: "Sealed", BATTLES: "Battles"} | {key: each.name for key, each in factions.items()},
        events=log.events,
        page=page,
        rolls=[(roll, sum(roll.dice)) for roll in page],
    )


def _matches(roll: Roll, faction: str, stream: str) -> bool:
    return (not faction or faction in roll.factions) and stream in ("", roll.stream)
