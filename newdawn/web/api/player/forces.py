"""Routes that list a seat's idle forces, and give the odds of an attack."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.request import Request

from newdawn.autoplay.war.estimates.attack_odds import AttackOdds, attack_odds
from newdawn.core.schema import Name
from newdawn.engine.forecast.idle import Idle, idle_forces
from newdawn.engine.forecast.plan import Plan
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION, query_parameters
from newdawn.web.api.wire import Query, parse_query, serve

_BATCHES = OpenApiParameter(
    "batch",
    {"type": "array", "items": {"type": "string"}},
    required=True,
    explode=True,
    description="A batch's id or nickname, or an army's name. Repeat it for more.",
)


class IdleForces(Struct):
    idle: list[Idle]


class Target(Query):
    hex: Name
    """A hex's label, or a place's name."""


@extend_schema(tags=["play"], parameters=[FACTION])
class PlanView(GameView):
    def plan(self) -> Plan:
        turn, seat = self.get_turn(), self.get_seat()
        return Plan(briefing_for(turn, seat), saved_orders(turn, seat), rules_for(turn, seat))


class IdleView(PlanView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="list_idle_forces", responses=IdleForces)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the armies and batches that have nothing to do, given the saved orders."""
        return serve(request, IdleForces(idle_forces(self.plan())))


class OddsView(PlanView):
    costly = {"GET": "war_games"}

    @extend_schema(
        operation_id="get_attack_odds", parameters=[*query_parameters(Target), _BATCHES], responses=AttackOdds
    )
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Work out the odds of an attack on what was last sighted at a hex, given the saved orders."""
        plan, called = self.plan(), request.query_params.getlist("batch")
        return serve(
            request, attack_odds(plan.briefing, called, parse_query(request, Target).hex, plan.rules)
        )
