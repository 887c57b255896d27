"""Routes that evaluate Meta-Caps, designs and battles, and that keep a seat's drafts."""

from typing import Annotated

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from pydantic import Field
from rest_framework.request import Request

from newdawn.core.orders import Order
from newdawn.core.schema import Name, Schema
from newdawn.engine.effects import national_effects
from newdawn.engine.forecast.estimates import DesignEstimate, Estimate, appraise, estimate, imagined
from newdawn.engine.worldgen.point_buy import Found, Quote, quote
from newdawn.hosting.player.drafts import Sketch, discard_draft, drafts_of, save_draft, sketches_of
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for, rules_for, rules_for_reader
from newdawn.military.rules.combat.wargame import Odds, WarGameQuery, war_game
from newdawn.research.rules.designs import DrawUp
from newdawn.research.rules.evaluation import Evaluation, MetaCapQuery, evaluate
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION, query_parameters
from newdawn.web.api.wire import Query, done, parse, parse_query, reply, serve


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
        """Work out what a Meta-Cap would take to research, given a proven base and a full team."""
        turn, seat = self.access.turn(), self.find_seat()
        query = parse(request, MetaCapQuery)
        if seat is None:
            return reply(evaluate(query, rules_for_reader(turn, self.access), None))
        nation, rules = briefing_for(turn, seat).nation, rules_for(turn, seat)
        return reply(evaluate(query, rules, nation.research.levels, national_effects(nation, rules)))


class EstimateView(CalculatorView):
    @extend_schema(operation_id="estimate_metacap", request=ResearchMetaCap, responses=Estimate)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Work out what a `metacap` order would take and risk at each pace, from your own base as it
        stands.
        """
        turn, seat = self.access.turn(), self.get_seat()
        briefing = briefing_for(turn, seat)
        return reply(estimate(parse(request, ResearchMetaCap), briefing, rules_for(turn, seat)))


class DesignView(CalculatorView):
    @extend_schema(operation_id="evaluate_design", request=DrawUp, responses=DesignEstimate)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Work out what a `design` order would give, as far as you know. Its parts may be projects or
        drafts.
        """
        turn, seat = self.access.turn(), self.get_seat()
        order, briefing = parse(request, DrawUp), briefing_for(turn, seat)
        return reply(
            appraise(order, briefing, sketches_of(seat, saved_orders(turn, seat)), rules_for(turn, seat))
        )


class FoundingView(CalculatorView):
    @extend_schema(operation_id="evaluate_founding", request=Found, responses=Quote)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Work out what a `found` order would cost, and the points that it would leave."""
        turn, seat = self.access.turn(), self.get_seat()
        nation = briefing_for(turn, seat).nation
        purchase, points = parse(request, Found), nation.creation_points or 0
        return reply(quote(purchase, rules_for(turn, seat), nation.research.levels, points))


class WarGameView(CalculatorView):
    costly = {"POST": "war_games"}

    @extend_schema(operation_id="war_game", request=WarGameQuery, responses=Odds)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Work out the odds of a battle between your designs, drafts or guesses, as far as you know them."""
        turn, seat = self.access.turn(), self.get_seat()
        rules = rules_for(turn, seat)
        research = imagined(briefing_for(turn, seat), sketches_of(seat, saved_orders(turn, seat)), rules)
        return reply(war_game(parse(request, WarGameQuery), research, rules))


@extend_schema(tags=["calculators"], parameters=[FACTION])
class DraftsView(GameView):
    @extend_schema(operation_id="list_drafts", responses=Drafts)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List the seat's drafts of Meta-Caps and designs, as orders."""
        return serve(request, Drafts(list(drafts_of(self.get_seat()))))

    @extend_schema(operation_id="save_draft", request=NewDraft, responses={204: None})
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Save a draft, in place of any of the same name. It need not be legal."""
        save_draft(self.get_seat(), parse(request, NewDraft).draft, by=self.user)
        return done()

    @extend_schema(
        operation_id="discard_draft", parameters=query_parameters(DraftName), responses={204: None}
    )
    def delete(self, request: Request, **path: str) -> HttpResponse:
        """Delete a draft."""
        discard_draft(self.get_seat(), parse_query(request, DraftName).name, by=self.user)
        return done()
