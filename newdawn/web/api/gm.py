"""A GM's routes. To anyone else they are not found."""

from typing import Annotated

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import Field, StrictBool
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from newdawn.core.schema import Prose, Schema
from newdawn.engine.edits import Edit
from newdawn.engine.world import World
from newdawn.hosting.edits import edit_world
from newdawn.hosting.overview import TurnSummary, summarise
from newdawn.hosting.rollback import roll_back
from newdawn.hosting.truth import SecretLog, secret_log, world_after, world_before
from newdawn.hosting.turns import release_turn, run_turn
from newdawn.web.api.base import GameView, token_of
from newdawn.web.api.wire import parse, reply, serve

WORLDS = {"start": world_before, "end": world_after}


class Rollback(Schema):
    reason: Prose
    """Every player is told."""
    reopen: StrictBool = True
    """Take orders again, with new dice. Otherwise the turn is rerun as it was, and held for review."""


class WorldEdit(Schema):
    reason: Prose
    """Kept with the revision. No player is told."""
    edit: Annotated[Edit, Field(discriminator="type")]


@extend_schema(tags=["gm"])
class GmView(GameView):
    gm_only = True


class ResolveView(GmView):
    @extend_schema(operation_id="resolve_turn", request=None, responses={202: TurnSummary})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Close an open turn now, retry a failed one, or rerun a held one."""
        return reply(summarise(run_turn(self.get_turn()), self.access), 202)


class PublishView(GmView):
    @extend_schema(operation_id="publish_turn", request=None, responses={202: TurnSummary})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Publish a result that is held for review."""
        return reply(summarise(release_turn(self.get_turn()), self.access), 202)


class RollbackView(GmView):
    @extend_schema(operation_id="roll_back", request=Rollback, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Go back to the start of this turn. The answer is the turn that is now current."""
        turn, body = self.get_turn(), parse(request, Rollback)
        return reply(summarise(roll_back(turn, body.reason, reopen=body.reopen), self.access))


class EditsView(GmView):
    @extend_schema(operation_id="edit_world", request=WorldEdit, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Change the world that the current turn starts from. A held result is resolved again."""
        turn, body = self.get_turn(), parse(request, WorldEdit)
        return reply(summarise(edit_world(turn, body.edit, body.reason, token_of(request).user), self.access))


class WorldView(GmView):
    @extend_schema(
        operation_id="get_world",
        parameters=[OpenApiParameter("at", enum=list(WORLDS), default="start")],
        responses=World,
    )
    def get(self, request: Request, **path: str) -> HttpResponse:
        """The whole world, secrets and all, at the start of the turn or at its end."""
        world = WORLDS.get(request.query_params.get("at", "start"))
        if world is None:
            raise ParseError("?at= takes start or end.", "bad_request")
        return serve(request, world(self.get_turn()))


class RollsView(GmView):
    @extend_schema(operation_id="get_rolls", responses=SecretLog)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Every roll of the turn and its secret events, once it has a result."""
        return serve(request, secret_log(self.get_turn()))
