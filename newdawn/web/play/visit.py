"""One seat's view of one turn. A player's page has this to work from, and never a World."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from newdawn.core.orders import Order
from newdawn.engine.briefing import Briefing
from newdawn.engine.checking import Checked, check
from newdawn.engine.reading import Draft
from newdawn.engine.ruleset import Ruleset
from newdawn.games.access import Access
from newdawn.games.models import Seat, Turn
from newdawn.hosting.briefings import briefing_for, rules_for
from newdawn.hosting.orders import saved_orders, version_of
from newdawn.hosting.overview import overview
from newdawn.web.ui.doors import View, game_view, turn_of_month
from newdawn.web.ui.forms import OrderForm
from newdawn.web.ui.manual import ENTRIES

TABS = {
    "nation": "Nation",
    "economy": "Economy",
    "research": "Research",
    "forces": "Forces",
    "map": "Map",
    "diplomacy": "Diplomacy",
    "orders": "Orders",
    "dice": "Dice",
}


@dataclass
class Visit:
    request: HttpRequest
    access: Access
    seat: Seat
    turn: Turn

    @cached_property
    def briefing(self) -> Briefing:
        return briefing_for(self.turn, self.seat)

    @cached_property
    def rules(self) -> Ruleset:
        return rules_for(self.turn)

    @cached_property
    def saved(self) -> list[Order]:
        return saved_orders(self.turn, self.seat)

    @cached_property
    def version(self) -> str:
        return version_of(self.saved)

    @cached_property
    def checked(self) -> Checked | None:
        """The saved orders, played through. A month that is over needs no forecast."""
        return None if self.is_past else check(Draft.of(self.saved), self.briefing, self.rules)

    @property
    def is_open(self) -> bool:
        return self.turn.state == Turn.State.OPEN

    @property
    def is_past(self) -> bool:
        return self.turn.state == Turn.State.PUBLISHED

    def url(self, page: str, *args: object) -> str:
        return reverse(f"play:{page}", args=[self.access.game.pk, self.seat.faction, *args])

    def form(self, verb: str, data: QueryDict | None = None, **initial: Any) -> OrderForm:
        entry = ENTRIES[verb]
        return OrderForm(entry, entry.kind.choices(self.briefing, self.rules), data, initial)

    def forms(self, verbs: Iterable[str], **initial: Any) -> list[OrderForm]:
        """Those that can be given now."""
        forms = (self.form(verb, **initial) for verb in verbs if self.is_open)
        return [form for form in forms if form.usable]

    def render(self, page: str, *, tab: str = "", status: int = 200, **context: Any) -> HttpResponse:
        game = overview(self.access)
        month = f"?month={self.turn.number}" if self.is_past else ""
        frame = {
            "visit": self,
            "game": game,
            "me": next((seat for seat in game.seats if seat.faction == self.seat.faction), None),
            "briefing": self.briefing,
            "nation": self.briefing.nation,
            "report": self.briefing.report,
            "rules": self.rules,
            "tab": tab or page,
            "tabs": [(key, title, self.url(key) + month) for key, title in TABS.items()],
        }
        return render(self.request, f"play/{page}.html", frame | context, status=status)


def seat_view(view: View) -> View:
    """The view is given a Visit. `?month=` reads an earlier turn, and only ever reads it."""

    @game_view
    @wraps(view)
    def door(request: HttpRequest, access: Access, faction: str, **path: Any) -> HttpResponse:
        seat = access.seat_of(faction)
        month = None if request.method == "POST" else request.GET.get("month")
        turn = turn_of_month(access, month) if month else access.turn()
        return view(Visit(request, access, seat, turn), **path)

    return door
