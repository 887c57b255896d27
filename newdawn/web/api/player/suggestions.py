"""What the computer would order in a seat's place, and taking some of it."""

from typing import Annotated

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from pydantic import Field
from rest_framework.request import Request

from newdawn.autoplay.players import ADVISER, Strategy
from newdawn.autoplay.suggestions import WARLIKE, Suggestion, orders_of
from newdawn.core.schema import Name, Schema
from newdawn.hosting.player.orders import version_of
from newdawn.hosting.player.suggestions import Taken, suggestions_for, take_suggestions
from newdawn.web.api.base import GameView
from newdawn.web.api.player.orders import Orders
from newdawn.web.api.schema import FACTION, query_parameters
from newdawn.web.api.wire import Query, parse, parse_query, reply, serve


class Adviser(Query):
    adviser: Strategy = ADVISER
    """Only a conqueror looks for wars to start."""


class Suggestions(Struct):
    suggestions: list[Suggestion]


class Taking(Schema):
    ids: Annotated[list[Name], Field(max_length=1000)]
    adviser: Strategy = ADVISER
    """The one whose suggestions these are."""


@extend_schema(tags=["play"], parameters=[FACTION])
class SuggestionView(GameView):
    costly = {"GET": "suggestions"}

    @extend_schema(operation_id="suggest_orders", parameters=query_parameters(Adviser), responses=Orders)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the orders that an adviser would add to yours, as one list. Nothing is saved.

        Those with a caution are left out, unless the adviser is the conqueror.
        """
        adviser = parse_query(request, Adviser).adviser
        offered = suggestions_for(self.get_turn(), self.get_seat(), adviser)
        return serve(
            request, Orders(orders_of(each for each in offered if adviser == WARLIKE or not each.caution))
        )


@extend_schema(tags=["play"], parameters=[FACTION])
class SuggestionsView(GameView):
    costly = {"GET": "suggestions", "POST": "suggestions"}

    @extend_schema(
        operation_id="list_suggestions", parameters=query_parameters(Adviser), responses=Suggestions
    )
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List an adviser's suggestions, each with its reason, from your briefing alone."""
        adviser = parse_query(request, Adviser).adviser
        return serve(request, Suggestions(suggestions_for(self.get_turn(), self.get_seat(), adviser)))

    @extend_schema(operation_id="take_suggestions", request=Taking, responses=Taken)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Add these suggestions, and those that they need, to your saved orders. A repeat adds nothing."""
        turn, seat, taking = self.get_turn(), self.get_seat(), parse(request, Taking)
        taken = take_suggestions(turn, seat, taking.adviser, taking.ids, by=self.user)
        response = reply(taken)
        response["ETag"] = version_of(taken.orders)
        return response
