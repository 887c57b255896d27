"""A GM's routes for turns and dice. Anyone else gets a 404."""

from contextlib import nullcontext
from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from pydantic import StrictBool
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from newdawn.accounts.models import User
from newdawn.core.schema import Markdown, Name, Prose, Schema
from newdawn.engine.gm.digest import Digest
from newdawn.engine.world import World
from newdawn.games.models import Turn
from newdawn.hosting.gm import hand_rolls, review
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.gm.secrets import SecretLog, Thrown, secret_log, world_after, world_before
from newdawn.hosting.seats.overview import TurnSummary, summarise
from newdawn.hosting.turns.consequences import asking
from newdawn.hosting.turns.lifecycle import release_turn, run_turn
from newdawn.web.api.base import GameView, token_of
from newdawn.web.api.paging import PAGING, Page, page_of
from newdawn.web.api.wire import parse, reply, serve

WORLDS = {"start": world_before, "end": world_after}
ASK = OpenApiParameter(
    "ask",
    bool,
    description="If the act has drastic consequences, change nothing and list them in a 409 `unconfirmed`.",
)


class Rollback(Schema):
    reason: Prose
    """Every player is told."""
    reopen: StrictBool = True
    """Take orders again, with new dice. Otherwise the turn is rerun as it was, and held for review."""


class Narration(Schema):
    text: Markdown | Literal[""]
    """It replaces what was there."""
    faction: Name | None = None
    """Who reads it. By default, everyone."""


class RollByHand(hand_rolls.Throw):
    pass


class Act(Struct):
    """An entry in the audit log. `actor` is null for what the server did by itself."""

    kind: str
    actor: str | None
    text: str
    created: datetime


class AuditLog(Page):
    acts: list[Act]


@extend_schema(tags=["gm"])
class GmView(GameView):
    gm_only = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with asking() if request.GET.get(ASK.name, "false").lower() != "false" else nullcontext():
            return super().dispatch(request, *args, **kwargs)

    @property
    def gm(self) -> User:
        return token_of(self.request).user

    def tell(self, turn: Turn, status: int = 200) -> HttpResponse:
        return reply(summarise(turn, self.access), status)


class ResolveView(GmView):
    @extend_schema(operation_id="resolve_turn", request=None, responses={202: TurnSummary})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Close an open turn now, retry a failed one, or rerun a held one."""
        return self.tell(run_turn(self.get_turn(), by=self.gm), 202)


class PublishView(GmView):
    @extend_schema(operation_id="publish_turn", request=None, responses={202: TurnSummary})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Publish a result that is held for review."""
        return self.tell(release_turn(self.get_turn(), by=self.gm), 202)


class RollbackView(GmView):
    @extend_schema(operation_id="roll_back", parameters=[ASK], request=Rollback, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Go back to the start of this turn. The answer is the turn that is now current."""
        turn, body = self.get_turn(), parse(request, Rollback)
        return self.tell(roll_back(turn, body.reason, reopen=body.reopen, by=self.gm))


class DryRunView(GmView):
    costly = {"POST": "checks"}

    @extend_schema(operation_id="dry_run", request=None, responses=Digest)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Play the open turn with the orders so far and throwaway dice. Only the audit log keeps a trace."""
        return reply(review.dry_run(self.get_turn(), by=self.gm))


class DigestView(GmView):
    @extend_schema(operation_id="get_digest", responses=Digest)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get a summary of the turn's result, whether it is held or published."""
        return serve(request, review.digest_of(self.get_turn()))


class NarrativeView(GmView):
    @extend_schema(operation_id="narrate", request=Narration, responses=TurnSummary)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Set the narrative that is published with the turn, for one faction or for everyone."""
        turn, body = self.get_turn(), parse(request, Narration)
        review.narrate(turn, hand_rolls.seat_called(turn.game, body.faction), body.text, by=self.gm)
        return self.tell(turn)


class WorldView(GmView):
    @extend_schema(
        operation_id="get_world",
        parameters=[OpenApiParameter("at", enum=list(WORLDS), default="start")],
        responses=World,
    )
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the whole world, secrets included, at the start of the turn or at its end."""
        world = WORLDS.get(request.query_params.get("at", "start"))
        if world is None:
            raise ParseError("?at= takes start or end.", "bad_request")
        return serve(request, world(self.get_turn()))


class RollsView(GmView):
    @extend_schema(operation_id="get_rolls", responses=SecretLog)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get every roll of the turn, its overrides and its secret events."""
        return serve(request, secret_log(self.get_turn()))

    @extend_schema(operation_id="roll_by_hand", request=RollByHand, responses={201: Thrown})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Roll any dice: in secret, whispered to one faction, or in public."""
        thrown = hand_rolls.roll_by_hand(self.get_turn(), parse(request, RollByHand), by=self.gm)
        return reply(Thrown.of(thrown), 201)


class OverridesView(GmView):
    @extend_schema(operation_id="override_roll", request=hand_rolls.Overriding, responses={202: TurnSummary})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Change a roll of a held turn, which is resolved again with all its other dice as they were."""
        return self.tell(
            hand_rolls.override(self.get_turn(), parse(request, hand_rolls.Overriding), by=self.gm), 202
        )


class RevealsView(GmView):
    @extend_schema(operation_id="reveal_roll", request=hand_rolls.Revealing, responses=TurnSummary)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Show a secret roll to one faction, or to everyone."""
        turn = self.get_turn()
        hand_rolls.reveal(turn, parse(request, hand_rolls.Revealing), by=self.gm)
        return self.tell(turn)


class AuditView(GmView):
    @extend_schema(operation_id="get_audit_log", parameters=PAGING, responses=AuditLog)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List what the GMs did while this month was the current one, oldest first."""
        entries = (
            self.access.game.audit.filter(month=self.get_turn().number).select_related("actor").reverse()
        )
        entries, following = page_of(request, entries)
        acts = [
            Act(each.kind, each.actor.username if each.actor else None, each.text, each.created)
            for each in entries
        ]
        return serve(request, AuditLog(acts, next=following))
