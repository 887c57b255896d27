"""What a seat could order, what needs it, and how it has fared."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request

from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.forecast import Forecast
from newdawn.engine.forecast.plan import Plan
from newdawn.engine.forecast.production_chain import Chain, production_chain
from newdawn.engine.forecast.tech_odds import YearEndOdds, year_end_odds
from newdawn.engine.forecast.warnings import Concern, look_ahead
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.hosting.player.advice import needs
from newdawn.hosting.player.messages import unread_count
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for, require_standing, rules_for
from newdawn.hosting.store.history import History, history_of
from newdawn.web.api.base import GameView
from newdawn.web.api.schema import FACTION
from newdawn.web.api.wire import serve
from newdawn.web.ui.order_reference import ENTRIES, Entry


class Choice(Struct):
    value: str
    label: str


class OrderOption(Struct):
    """One kind of order, and what can be chosen in it.

    `choices` are by field. It is not `available` if a field that it needs has none.
    """

    type: str
    summary: str
    usage: str
    example: str
    available: bool
    choices: dict[str, list[Choice]]


class OrderOptions(Struct):
    options: list[OrderOption]


class Situation(Struct):
    """What needs your attention, and what lies ahead.

    `forecasts` are of this month with the saved orders, and of the next two with none.
    """

    concerns: list[Concern]
    forecasts: list[Forecast]
    chain: Chain
    year_end: YearEndOdds


@extend_schema(tags=["play"], parameters=[FACTION])
class OptionsView(GameView):
    costly = {"GET": "checks"}

    @extend_schema(operation_id="get_options", responses=OrderOptions)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """List each kind of order that there is, with the choices that the site's form would offer now."""
        turn, seat = self.get_turn(), self.get_seat()
        briefing, rules = briefing_for(turn, seat), rules_for(turn, seat)
        return serve(request, OrderOptions([_option(entry, briefing, rules) for entry in ENTRIES.values()]))


@extend_schema(tags=["play"], parameters=[FACTION])
class SituationView(GameView):
    costly = {"GET": "suggestions"}

    @extend_schema(operation_id="get_situation", responses=Situation)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get the outlook with your saved orders: concerns, forecasts, the bottleneck and December's odds."""
        turn, seat = self.get_turn(), self.get_seat()
        briefing, saved, rules = briefing_for(turn, seat), saved_orders(turn, seat), rules_for(turn, seat)
        ahead = look_ahead(briefing, saved, rules)
        situation = Situation(
            needs(briefing, saved, ahead, unread_count(seat) if self.access.reads_messages else 0, rules),
            ahead,
            production_chain(ahead[0].report, rules),
            year_end_odds(Plan(briefing, saved, rules).briefing, saved, rules),
        )
        return serve(request, situation)


@extend_schema(tags=["play"], parameters=[FACTION])
class HistoryView(GameView):
    @extend_schema(operation_id="get_history", responses=History)
    def get(self, request: Request, **path: str) -> HttpResponse:
        """Get your support, citizens, land, score and stocks in every month before this turn."""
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
