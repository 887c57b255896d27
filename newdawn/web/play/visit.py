"""One seat's view of one turn. A player's page has this to work from, and never a World."""

from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.http import urlencode

from newdawn.accounts.models import User
from newdawn.core.orders import Order
from newdawn.core.syntax import write_order
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.forecast.checking import Checked
from newdawn.engine.forecast.forecast import Forecast
from newdawn.engine.forecast.plan import Plan
from newdawn.engine.orders.naming import with_names
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.games.access import Access
from newdawn.games.models import Seat, Turn
from newdawn.hosting.gm import read_log
from newdawn.hosting.player.messages import unread_count
from newdawn.hosting.player.orders import saved_orders, version_of
from newdawn.hosting.seats.overview import overview
from newdawn.hosting.store.briefings import briefing_for, held_briefing, rules_for
from newdawn.web.play.frame import headlines, tabs_for
from newdawn.web.ui.access import View, game_view, sent_by, turn_of_month, user_of
from newdawn.web.ui.flags import Flags
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.order_reference import ENTRIES


@dataclass
class Visit:
    request: HttpRequest
    access: Access
    seat: Seat
    turn: Turn
    held: bool = False
    """A GM is looking at the turn's held result, as the seat would once it was published."""

    @cached_property
    def briefing(self) -> Briefing:
        """The briefing as the month began. A page shows `planned`."""
        return (held_briefing if self.held else briefing_for)(self.turn, self.seat)

    @cached_property
    def rules(self) -> Ruleset:
        return rules_for(self.turn, self.seat, held=self.held)

    @cached_property
    def saved(self) -> list[Order]:
        return [] if self.held else saved_orders(self.turn, self.seat)

    @cached_property
    def version(self) -> str:
        return version_of(self.saved)

    @cached_property
    def plan(self) -> Plan:
        """The plan made by the saved orders. A month that is over has none left to lay over its briefing."""
        return Plan(self.briefing, self.saved if self.is_pending else [], self.rules)

    @property
    def planned(self) -> Briefing:
        """The briefing with the saved orders laid over it."""
        return self.plan.briefing if self.saved and self.is_pending else self.briefing

    def note_saved(self, orders: list[Order]) -> None:
        """Take a newly saved list and forget what the old one gave, for a view that saves and then draws."""
        self.saved = orders
        for stale in ("version", "plan", "checked", "forecast"):
            vars(self).pop(stale, None)

    @cached_property
    def checked(self) -> Checked | None:
        """The check and forecast of the saved orders, or None for a month that will not be played."""
        return self.plan.checked if self.is_pending else None

    @cached_property
    def forecast(self) -> Forecast | None:
        return self.checked.forecast if self.checked else None

    @cached_property
    def unread(self) -> int:
        return unread_count(self.seat) if self.access.reads_messages else 0

    @property
    def user(self) -> User:
        return user_of(self.request)

    @property
    def sent(self) -> QueryDict | None:
        return sent_by(self.request)

    @property
    def is_own(self) -> bool:
        """Whether the visitor plays this seat, and is not a GM who is looking in."""
        return self.access.seat == self.seat

    @property
    def is_open(self) -> bool:
        return self.turn.state == Turn.State.OPEN

    @property
    def is_past(self) -> bool:
        return self.turn.state == Turn.State.PUBLISHED

    @property
    def is_pending(self) -> bool:
        return not (self.held or self.is_past or self.turn.state == Turn.State.FINISHED)

    @property
    def wanted(self) -> str | None:
        """The id of the one part of the page that a script has asked for."""
        return self.request.headers.get("HX-Target")

    @property
    def parameters(self) -> dict[str, Any]:
        """The query parameters that a link needs in order to stay in this month."""
        return {"held": 1} if self.held else {"month": self.turn.number} if self.is_past else {}

    @cached_property
    def root(self) -> str:
        return self.url("nation")

    def quote(self, order: Order) -> str:
        """Write an order as a line of text, with names in place of ids wherever a name serves."""
        return write_order(with_names(order, self.briefing))

    def url(self, page: str, *args: object) -> str:
        return reverse(f"play:{page}", args=[self.access.game.pk, self.seat.faction, *args])

    def link(self, page: str, *args: object, **query: object) -> str:
        parameters = self.parameters | query
        return self.url(page, *args) + (f"?{urlencode(parameters)}" if parameters else "")

    def form(self, verb: str, data: QueryDict | None = None, **initial: Any) -> OrderForm:
        entry = ENTRIES[verb]
        return OrderForm(entry, self.plan.offered(entry.kind), data, initial)

    def fragment(self, template: str, *, status: int = 200, **context: Any) -> HttpResponse:
        known = {
            "visit": self,
            "briefing": self.planned,
            "nation": self.planned.nation,
            "report": self.briefing.report,
            "calendar": self.briefing.calendar,
            "places": self.briefing.places,
            "rules": self.rules,
            "flags": Flags(self.access.game.pk, viewer=self.briefing.nation),
            "rulebook": reverse("rulebook:contents", args=[self.access.game.pk]),
        }
        response = render(self.request, f"play/{template}.html", known | context, status=status)
        patch_vary_headers(response, ["HX-Target"])
        return response

    def render(self, page: str, *, tab: str = "", status: int = 200, **context: Any) -> HttpResponse:
        game = overview(self.access)
        counts = {
            "orders": len(self.saved),
            "messages": self.unread,
            "diplomacy": self.plan.unanswered if self.is_pending else 0,
        }
        frame = {
            "game": game,
            "me": next((seat for seat in game.seats if seat.faction == self.seat.faction), None),
            "page": page,
            "tab": tab or page,
            "tabs": [(key, title, self.link(key)) for key, title in tabs_for(self.briefing).items()],
            "counts": {key: count for key, count in counts.items() if count},
            "headlines": headlines(self.briefing, self.forecast, self.rules),
        }
        return self.fragment(page, status=status, **frame | context)


def seat_view(view: View) -> View:
    """Decorate a view to be given a Visit. `?month=` and a GM's `?held=1` choose what to read, read-only."""

    @game_view
    @wraps(view)
    def wrapper(request: HttpRequest, access: Access, faction: str, **path: Any) -> HttpResponse:
        seat = access.seat_of(faction)
        asked = QueryDict() if request.method == "POST" else request.GET
        if held := "held" in asked and "month" not in asked:
            access.require_gm()
        month = asked.get("month")
        turn = turn_of_month(access, month) if month else access.turn()
        read_log.note_seat(access, user_of(request), seat)
        if held:
            read_log.note_route(access, user_of(request), "held")
        return view(Visit(request, access, seat, turn, held), **path)

    return wrapper
