"""What the GM's pages share. Anyone else gets a 404, until the game is unsealed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from newdawn.accounts.models import User
from newdawn.core.storage import DamagedError
from newdawn.engine.gm.edits import EditRefusedError
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.world import Nation, World
from newdawn.games.access import Access
from newdawn.games.models import Game, Turn
from newdawn.hosting.errors import RefusedError, TurnStateError
from newdawn.hosting.gm import inbox, read_log
from newdawn.hosting.gm.edits import At
from newdawn.hosting.gm.secrets import world_after, world_before
from newdawn.hosting.seats.overview import overview
from newdawn.hosting.store.revisions import rules_of
from newdawn.hosting.turns.consequences import UnconfirmedError, asking
from newdawn.web.ui.access import View, onlooker_view, reads_and_writes, turn_of_month, user_of

TABS = {
    "turn": "Turn",
    "inbox": "Inbox",
    "plot": "Plot",
    "rolls": "Secret rolls",
    "flaws": "Flaws",
    "battles": "Battles",
    "leaders": "Leaders",
    "edit": "Edit",
    "rules": "House rules",
    "gazette": "Gazette",
    "seats": "Seats",
    "schedule": "Schedule",
    "replay": "Replay",
    "audit": "Audit log",
}
_IN_THE_LOBBY = {"setup": "Set-up"} | {key: TABS[key] for key in ("plot", "seats", "audit")}
_UNSEALED = ("replay", "rolls", "flaws", "battles", "audit")
_ACCEPTED = "accepted"
_NOT_SENT_AGAIN = ("csrfmiddlewaretoken", _ACCEPTED)


@dataclass
class Console:
    request: HttpRequest
    access: Access
    question: UnconfirmedError | None = None

    @property
    def game(self) -> Game:
        return self.access.game

    @property
    def user(self) -> User:
        return user_of(self.request)

    @cached_property
    def turn(self) -> Turn:
        return self.access.turn()

    @property
    def named_turn(self) -> Turn:
        """The turn that the sent form was shown with, so that a stale page does no harm."""
        return self.access.turn(self.request.POST.get("turn") or "unnamed")

    @property
    def at(self) -> At:
        """Which end of the month is being edited.

        While a result is held the GM works on that, unless they ask for the month's start.
        """
        if self.request.method == "POST":
            return At.END if self.request.POST.get("at") == At.END else At.START
        held = self.turn.state == Turn.State.REVIEW
        return At.END if held and self.request.GET.get("at") != At.START else At.START

    @cached_property
    def world(self) -> World:
        return (world_after if self.at == At.END and self.turn.result_id else world_before)(self.turn)

    @cached_property
    def rules(self) -> Ruleset:
        return rules_of(self.turn.start_id)

    @cached_property
    def awaiting(self) -> list[inbox.InboxItem]:
        return inbox.awaiting(self.game)

    @cached_property
    def nation(self) -> Nation:
        """The nation that `?faction=` names, or else the first."""
        return self.world.nations.get(self.request.GET.get("faction", "")) or self.world.nations["f1"]

    @property
    def pressed(self) -> str:
        """The value of the button that was pressed, which says which of the page's forms was sent."""
        return self.request.POST.get("do", "")

    def sent(self, *buttons: str) -> QueryDict | None:
        return self.request.POST if self.pressed in buttons else None

    @contextmanager
    def attempt(self, form: forms.BaseForm | None = None) -> Iterator[None]:
        """Catch a service's question or refusal and show it, on the form if any, so nothing typed is lost."""
        try:
            with asking(self.request.POST.getlist(_ACCEPTED)):
                yield
        except UnconfirmedError as question:
            self.question = question
        except EditRefusedError as refusal:
            self._refuse(form, refusal.field, *refusal.problems)
        except (RefusedError, TurnStateError) as refusal:
            self._refuse(form, None, str(refusal))

    def _refuse(self, form: forms.BaseForm | None, field: str | None, *problems: str) -> None:
        for problem in problems:
            if form is None:
                messages.error(self.request, problem)
            else:
                form.add_error(field if field in form.fields else None, problem)

    @property
    def answer(self) -> list[tuple[str, str]]:
        """The fields that send this request again, with the question's consequences accepted."""
        sent = [(name, value) for name, values in self.request.POST.lists() for value in values]
        kept = [(name, value) for name, value in sent if name not in _NOT_SENT_AGAIN]
        return [*kept, *((_ACCEPTED, key) for key in (self.question.keys if self.question else ()))]

    def url(self, page: str, *args: object) -> str:
        return reverse(f"gm:{page}", args=[self.game.pk, *args])

    def done(self, message: str, to: str = "") -> HttpResponse:
        if message:
            messages.success(self.request, message)
        return redirect(to or self.request.get_full_path())

    def asked_turn(self) -> Turn | None:
        """Return the turn that `?turn=` or `?month=` names. The first may name one that was abandoned."""
        asked = self.request.GET
        if asked.get("turn"):
            return self.access.turn(asked["turn"])
        return turn_of_month(self.access, asked["month"]) if asked.get("month") else None

    def months(self) -> tuple[list[Turn], Turn | None]:
        """Return the turns that have a result, latest first, and the one asked for or else the latest."""
        played = list(self.game.turns.exclude(result=None).order_by("-number", "-result"))
        turn = self.asked_turn() or next((t for t in played if t.state != Turn.State.SUPERSEDED), None)
        return played, turn if turn in played else None

    def render(self, page: str, /, *, tab: str = "", **context: Any) -> HttpResponse:
        """Render a console page. A POST that comes back counts as refused, unless the view says otherwise."""
        status = context.pop("status", 400 if self.request.method == "POST" else 200)
        frame = {
            "console": self,
            "calendar": self.game.calendar,
            "game": overview(self.access) if self.game.started else None,
            "tab": tab or page,
            "title": (TABS | _IN_THE_LOBBY)[tab or page],
            "tabs": [(key, title, self.url(key)) for key, title in self._tabs().items()],
            "counts": self._counts(),
            "rulebook": reverse("rulebook:contents", args=[self.game.pk]),
            "editable": self.access.is_gm and not self.game.unsealed,
        }
        return render(
            self.request, f"gm/{page}.html", frame | context, status=409 if self.question else status
        )

    def _tabs(self) -> dict[str, str]:
        if self.access.is_gm:
            return TABS if self.game.started else _IN_THE_LOBBY
        shown = [
            *(["inbox"] if self.access.is_referee else []),
            *(_UNSEALED if self.game.unsealed else []),
        ]
        return {key: TABS[key] for key in shown}

    def _counts(self) -> dict[str, int]:
        counts = {
            "seats": self.game.applications.filter(state="pending").count(),
            "inbox": self._count_awaiting(),
        }
        return {key: count for key, count in counts.items() if count}

    def _count_awaiting(self) -> int:
        """A GM who plays is told only of disputes, since the count would tell of rivals' actions."""
        if self.access.is_gm and self.game.started and not self.access.gm_plays:
            # The page that reports damage must still be drawn.
            with suppress(DamagedError):
                return len(self.awaiting)
        return self.game.turns.filter(disputes__finding="").count()


def _console_view(
    view: View, admits: Callable[[HttpRequest, Access], bool], *, in_lobby: bool = False
) -> View:
    """The view is given a Console. A GM is always let in."""

    @reads_and_writes
    def enter(request: HttpRequest, access: Access, **path: Any) -> HttpResponse:
        console = Console(request, access)
        if not (access.game.started or in_lobby):
            return redirect(console.url("setup"))
        match = request.resolver_match
        read_log.note_route(access, console.user, match.url_name if match else None)
        return view(console, **path)

    # This comes first, or a refused method would tell a player that the page is there.
    @onlooker_view
    @wraps(view)
    def wrapper(request: HttpRequest, access: Access, **path: Any) -> HttpResponse:
        if not (access.is_gm or admits(request, access)):
            raise Http404("There is nothing here.")
        return enter(request, access, **path)

    return wrapper


def gm_view(view: View) -> View:
    return _console_view(view, lambda request, access: False)


def lobby_view(view: View) -> View:
    """Decorate a view that a GM may use before the game starts, as well as after."""
    return _console_view(view, lambda request, access: False, in_lobby=True)


def unsealed_view(view: View, *, in_lobby: bool = False) -> View:
    """Decorate a GM's view that everyone in an unsealed game may read too."""
    return _console_view(
        view,
        lambda request, access: bool(access.game.unsealed) and request.method != "POST",
        in_lobby=in_lobby,
    )


def referee_view(view: View) -> View:
    return _console_view(view, lambda request, access: access.is_referee, in_lobby=True)
