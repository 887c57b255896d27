"""A seat's routes for its briefing, orders, readiness and dice."""

from django.http import HttpResponse
from django.utils.http import parse_header_parameters
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from pydantic import StrictBool
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.request import Request

from newdawn.core.dice_record import DiceRecord
from newdawn.core.orders import Order, Problem
from newdawn.core.schema import Schema
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.checking import Checked
from newdawn.engine.forecast.forecast import Forecast
from newdawn.engine.orders.parsing import ParsedOrders, read_json, read_text, write_text
from newdawn.engine.orders.registry import OrderList, dump_orders
from newdawn.hosting.player.orders import (
    check_orders,
    saved_orders,
    set_ready,
    submit_orders,
    undo_orders,
    version_of,
)
from newdawn.hosting.seats.overview import TurnSummary, summarise
from newdawn.hosting.store.briefings import briefing_json
from newdawn.hosting.turns.seeds import dice_record
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION, IF_MATCH
from newdawn.web.api.wire import JSON, TEXT, if_match, parse, reply, serve

TEXT_FILES = (TEXT, "text/csv", "text/tab-separated-values")
ORDERS_BODY = {JSON: OrderList, TEXT: {"type": "string", "examples": ["mobilise industry 10"]}}


class Readiness(Schema):
    ready: StrictBool


class Orders(Struct):
    orders: list[Order]


class ReadyAnswer(Struct):
    ready: bool
    turn: TurnSummary


class CheckAnswer(Struct):
    """The orders as they were understood, and the month that they would bring with no dice and no rivals."""

    orders: list[Order]
    problems: list[Problem]
    forecast: Forecast


@extend_schema(tags=["play"], parameters=[FACTION])
class BriefingView(GameView):
    @extend_schema(operation_id="get_briefing", responses=Briefing)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get all that the seat knows as the turn starts, with the report of the month before."""
        return serve(request, briefing_json(self.get_turn(), self.get_seat()))


@extend_schema(tags=["play"], parameters=[FACTION])
class OrdersView(GameView):
    costly = {"PUT": "checks"}

    @extend_schema(operation_id="get_orders", responses={(200, JSON): Orders, (200, TEXT): str})
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the seat's saved orders. With `Accept: text/plain` they come as text."""
        orders = saved_orders(self.get_turn(), self.get_seat())
        if request.get_preferred_type([JSON, TEXT]) == TEXT:
            return serve(request, write_text(orders).encode(), TEXT)
        return serve(request, dump_orders(orders))

    @extend_schema(
        operation_id="put_orders", parameters=[IF_MATCH], request=ORDERS_BODY, responses=CheckAnswer
    )
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Replace the whole list of orders. If any has an error, the answer is 400 and nothing changes."""
        turn, seat = self.get_turn(), self.get_seat()
        checked = submit_orders(turn, seat, _parse_orders(request), if_match(request), by=self.user)
        response = _answer(checked)
        response["ETag"] = version_of(checked.orders)
        return response


@extend_schema(tags=["play"], parameters=[FACTION])
class UndoView(GameView):
    @extend_schema(operation_id="undo_orders", parameters=[IF_MATCH], request=None, responses=Orders)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Put the saved orders back as they were before their last change."""
        orders = undo_orders(self.get_turn(), self.get_seat(), if_match(request), by=self.user)
        response = reply(Orders(orders))
        response["ETag"] = version_of(orders)
        return response


@extend_schema(tags=["play"], parameters=[FACTION])
class CheckView(GameView):
    saves_nothing = True
    costly = {"POST": "checks"}

    @extend_schema(operation_id="check_orders", request=ORDERS_BODY, responses=CheckAnswer)
    def post(self, request: Request, **path: str) -> HttpResponse:
        """Check a list and forecast the month, saving nothing. Errors in the orders still give 200."""
        return _answer(check_orders(self.get_turn(), self.get_seat(), _parse_orders(request)))


@extend_schema(tags=["play"], parameters=[FACTION])
class ReadyView(GameView):
    @extend_schema(operation_id="put_ready", request=Readiness, responses=ReadyAnswer)
    def put(self, request: Request, **path: str) -> HttpResponse:
        """Say whether you are ready. Saved orders run at the deadline either way."""
        turn, seat, ready = self.get_turn(), self.get_seat(), parse(request, Readiness).ready
        return reply(ReadyAnswer(ready, summarise(set_ready(turn, seat, ready, by=self.user), self.access)))


@extend_schema(tags=["play"], parameters=[FACTION])
class DiceView(GameView):
    @extend_schema(operation_id="get_dice", responses=DiceRecord)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the turn's commitments and, once it is published, your seeds and rolls, for `newdawn
        verify`.
        """
        return serve(request, dice_record(self.get_turn(), self.find_seat()))


def _parse_orders(request: Request) -> ParsedOrders:
    media_type, _ = parse_header_parameters(request.content_type)
    if media_type == JSON:
        return read_json(request.body)
    if media_type in TEXT_FILES:
        return read_text(request.body)
    raise UnsupportedMediaType(media_type, f"Set Content-Type to {JSON} or {TEXT}.")


def _answer(checked: Checked) -> HttpResponse:
    return reply(CheckAnswer(checked.orders, checked.problems, checked.forecast))
