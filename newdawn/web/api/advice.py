"""What a seat could order, what it might, and how it has fared."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request

from newdawn.engine.briefing import Briefing
from newdawn.engine.ruleset import Ruleset
from newdawn.hosting.briefings import briefing_for, require_standing, rules_for
from newdawn.hosting.computers import suggest_orders
from newdawn.hosting.history import History, history_of
from newdawn.web.api.base import GameView
from newdawn.web.api.play import Orders
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import serve
from newdawn.web.ui.manual import ENTRIES, Entry


class Choice(Struct):
    value: str
    label: str


class OrderOption(Struct):
    """`choices` are by field. It is not `available` if a field that it needs has none."""

    type: str
    summary: str
    usage: str
    example: str
    available: bool
    choices: dict[str, list[Choice]]


class OrderOptions(Struct):
    options: list[OrderOption]


@extend_schema(tags=["play"], parameters=[FACTION])
class OptionsView(GameView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="get_options", responses=OrderOptions)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """What can be ordered now: each kind of order, with what the site's form for it would offer."""
        turn = self.get_turn()
        briefing, rules = briefing_for(turn, self.get_seat()), rules_for(turn)
        return serve(request, OrderOptions([_option(entry, briefing, rules) for entry in ENTRIES.values()]))


@extend_schema(tags=["play"], parameters=[FACTION])
class SuggestionView(GameView):
    costly = {"GET": "suggestions"}

    @extend_schema(operation_id="suggest_orders", responses=Orders)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """A legal list from a peaceable adviser, who knows only your briefing. Nothing is saved."""
        turn = self.get_turn()
        return serve(request, Orders(suggest_orders(briefing_for(turn, self.get_seat()), rules_for(turn))))


@extend_schema(tags=["play"], parameters=[FACTION])
class HistoryView(GameView):
    @extend_schema(operation_id="get_history", responses=History)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Your support, citizens, land, score and stocks in every month before this turn."""
        require_standing(turn := self.get_turn())
        return serve(request, history_of(self.get_seat(), turn.number))


def _option(entry: Entry, briefing: Briefing, rules: Ruleset) -> OrderOption:
    choices = {
        field: [Choice(*pair) for pair in pairs]
        for field, pairs in entry.kind.choices(briefing, rules).items()
    }
    needed = [name for name, field in entry.kind.model_fields.items() if field.is_required()]
    available = all(choices.get(name) != [] for name in needed)
    return OrderOption(entry.verb, entry.summary, entry.usage, entry.example, available, choices)
