"""A GM's view of every faction's figures."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.gm.standings import Comparison, compare_factions
from newdawn.hosting.store.revisions import rules_of
from newdawn.web.api.gm.turns import GmView
from newdawn.web.api.wire import serve


class StandingsView(GmView):
    @extend_schema(operation_id="compare_factions", responses=Comparison)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get every faction's main figures and custom figures as the turn starts, with their trends."""
        turn = self.get_turn()
        return serve(request, compare_factions(self.access.game, world_before(turn), rules_of(turn.start_id)))
