"""What a game's public page shows. These routes need no token, and are 404 unless the page is on."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from newdawn.engine.briefing.relations import PublicRelation
from newdawn.engine.gazette.public import PublicMap, PublicStanding
from newdawn.factions.rules.state import Rival
from newdawn.hosting.gazette.editions import BackNumber, Edition, back_numbers, edition_of, proclaimed_in
from newdawn.hosting.gazette.public_nations import public_nations
from newdawn.hosting.gazette.public_page import PublicPageSettings, public_game
from newdawn.hosting.nations.profiles import NationProfile
from newdawn.hosting.player.proclamations import Printed
from newdawn.web.api.wire import serve


class WatchedGame(Struct):
    """A game as its public page shows it. All of it is `settings.delay` months late."""

    name: str
    settings: PublicPageSettings
    month: int | None
    """The month being played. It is null, and the rest is empty, until the game is older than its delay."""
    factions: dict[str, Rival]
    relations: tuple[PublicRelation, ...]
    standings: tuple[PublicStanding, ...]
    editions: list[BackNumber]
    """The latest first."""
    proclamations: list[Printed]
    """Those made since the latest edition."""


class FactbookList(Struct):
    nations: list[NationProfile]


@extend_schema(tags=["watch"], auth=[])
class PublicApiView(APIView):
    authentication_classes = ()
    permission_classes = ()


class WatchView(PublicApiView):
    @extend_schema(operation_id="watch_game", responses=WatchedGame)
    def get(self, request: Request, game: str) -> HttpResponse:
        """Read a public game's factions, standings and list of editions."""
        public = public_game(game)
        name, settings, view = public.game.name, public.settings, public.view
        if view is None:
            return serve(request, WatchedGame(name, settings, None, {}, (), (), [], []))
        editions = back_numbers(public.game, now=view.month)
        proclamations = proclaimed_in(public.game, view.month, now=view.month)
        return serve(
            request,
            WatchedGame(
                name,
                settings,
                view.month,
                view.factions,
                view.relations,
                view.standings,
                editions,
                proclamations,
            ),
        )


class WatchEditionView(PublicApiView):
    @extend_schema(operation_id="watch_edition", responses=Edition)
    def get(self, request: Request, game: str, month: int) -> HttpResponse:
        """Read an edition of a public game's gazette."""
        public = public_game(game)
        return serve(request, edition_of(public.game, month, now=public.month or 0))


class WatchNationsView(PublicApiView):
    @extend_schema(operation_id="watch_nations", responses=FactbookList)
    def get(self, request: Request, game: str) -> HttpResponse:
        """Read the flags and factbooks of a public game's nations."""
        return serve(request, FactbookList(list(public_nations(public_game(game)).values())))


class WatchMapView(PublicApiView):
    @extend_schema(operation_id="watch_map", responses=PublicMap)
    def get(self, request: Request, game: str) -> HttpResponse:
        """Read a public game's map, if its GM shows one."""
        return serve(request, public_game(game).map_json())
