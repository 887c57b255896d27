"""Questions about Meta-Caps, designs and battles, and the drafts that come of them."""

from typing import Annotated

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from pydantic import Field
from rest_framework.request import Request

from newdawn.core.orders import Order
from newdawn.core.schema import Name, Schema
from newdawn.engine.sheets import DesignSheet, ProjectSheet, design_sheet
from newdawn.hosting.briefings import briefing_for, rules_for
from newdawn.hosting.drafts import Sketch, discard_draft, drafts_of, save_draft
from newdawn.hosting.estimates import estimate
from newdawn.military.rules.wargame import Odds, WarGameQuery, war_game
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import DrawUp
from newdawn.research.rules.evaluation import Evaluation, MetaCapQuery, evaluate
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.web.api.base import GameView
from newdawn.web.api.errors import IllegalDesignError
from newdawn.web.api.schema import FACTION, query_parameters
from newdawn.web.api.wire import Query, done, parse, parse_query, reply, serve


class MetaCapEstimate(Struct):
    """`paces` are by the number of doublings. `obstacles` say why it cannot be ordered yet."""

    size: int
    cost: int
    rating: int
    paces: list[ProjectSheet]
    unproven_base: bool
    obstacles: list[str]


class Drafts(Struct):
    drafts: list[Order]


class NewDraft(Schema):
    draft: Annotated[Sketch, Field(discriminator="type")]


class DraftName(Query):
    name: Name


@extend_schema(tags=["calculators"], parameters=[FACTION])
class CalculatorView(GameView):
    saves_nothing = True
    costly = {"POST": "checks"}


class EvaluateView(CalculatorView):
    @extend_schema(operation_id="evaluate_metacap", request=MetaCapQuery, responses=Evaluation)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """What a Meta-Cap would take, given a proven base and a full team."""
        turn, seat = self.access.turn(), self.find_seat()
        technology = briefing_for(turn, seat).nation.research.levels if seat else None
        return reply(evaluate(parse(request, MetaCapQuery), rules_for(turn), technology))


class EstimateView(CalculatorView):
    @extend_schema(operation_id="estimate_metacap", request=ResearchMetaCap, responses=MetaCapEstimate)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """What a `metacap` order would take and risk at each pace, with your own base as it really stands."""
        turn = self.access.turn()
        briefing = briefing_for(turn, self.get_seat())
        found = estimate(parse(request, ResearchMetaCap), briefing, rules_for(turn))
        return reply(
            MetaCapEstimate(
                found.size, found.cost, found.rating, found.paces, found.unproven_base, found.obstacles
            )
        )


class DesignView(CalculatorView):
    @extend_schema(operation_id="evaluate_design", request=DrawUp, responses=DesignSheet)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """The stats, price and upkeep that a `design` order would give, as you believe them to be."""
        turn = self.access.turn()
        research, rules = briefing_for(turn, self.get_seat()).nation.research, rules_for(turn)
        order = parse(request, DrawUp)
        if faults := [objection.message for objection in order.faults(research, rules)]:
            raise IllegalDesignError(faults)
        return reply(design_sheet(Catalogue(research, rules).appraise(order.drawn("", research))))


class WarGameView(CalculatorView):
    costly = {"POST": "war_games"}

    @extend_schema(operation_id="war_game", request=WarGameQuery, responses=Odds)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """The odds of a battle between your own or guessed designs, as you believe them to be."""
        turn = self.access.turn()
        research = briefing_for(turn, self.get_seat()).nation.research
        return reply(war_game(parse(request, WarGameQuery), research, rules_for(turn)))


@extend_schema(tags=["calculators"], parameters=[FACTION])
class DraftsView(GameView):
    @extend_schema(operation_id="list_drafts", responses=Drafts)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """The Meta-Caps and designs that the seat has put by, as orders."""
        return serve(request, Drafts(list(drafts_of(self.get_seat()))))

    @extend_schema(operation_id="save_draft", request=NewDraft, responses={204: None})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Put one by, in place of any of the same name. It need not be legal."""
        save_draft(self.get_seat(), parse(request, NewDraft).draft)
        return done()

    @extend_schema(
        operation_id="discard_draft", parameters=query_parameters(DraftName), responses={204: None}
    )
    def delete(self, request: Request, **path: str) -> HttpResponse:
        """Throw one away."""
        discard_draft(self.get_seat(), parse_query(request, DraftName).name)
        return done()
