"""The list of nations, and one nation's factbook."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.games.access import Access
from newdawn.hosting.nations.profiles import factbook_openings, nations_of, presentation_of, profile_of
from newdawn.web.nations.frame import render_page
from newdawn.web.ui.access import onlooker_view


@require_safe
@onlooker_view
def nations(request: HttpRequest, access: Access) -> HttpResponse:
    openings = factbook_openings(access.game.pk)
    listed = [(each, openings.get(key, "")) for key, each in nations_of(access.game.pk).items()]
    return render_page(request, access, "list", "Nations", nations=listed)


@require_safe
@onlooker_view
def factbook(request: HttpRequest, access: Access, faction: str) -> HttpResponse:
    profile = profile_of(access.game.pk, faction)
    return render_page(
        request,
        access,
        "factbook",
        profile.name,
        profile=profile,
        is_own=bool(access.seat and access.seat.faction == faction),
        chosen=presentation_of(access.game.pk, faction) if access.is_gm else None,
    )
