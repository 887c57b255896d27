"""The current turn, and the GM's power over it. Each button names its turn, so a stale page does no harm."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from newdawn.core.calendar import date_name
from newdawn.games.access import Access
from newdawn.games.models import Turn
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.notices import notices_for
from newdawn.hosting.rollback import roll_back
from newdawn.hosting.turns import release_turn, run_turn
from newdawn.web.api.gm import Rollback
from newdawn.web.gm.console import gm_view, show
from newdawn.web.ui.doors import reads_and_writes
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Menu

LATEST_NOTICES = 5


class RollbackForm(Form):
    turn = forms.ChoiceField(
        label="Go back to the start of",
        error_messages={"invalid_choice": "That turn has already been rolled back. Choose again."},
    )
    reason = forms.CharField(widget=forms.Textarea({"rows": 2}), help_text="Every player is told.")
    reopen = forms.BooleanField(
        required=False,
        initial=True,
        label="Take orders again",
        help_text="With new dice. Otherwise it is rerun with the same orders and dice, and held for you.",
    )

    def __init__(self, access: Access, data: QueryDict | None) -> None:
        super().__init__(data)
        turns = [(turn.pk, date_name(turn.number)) for turn in access.game.turns.standing().reverse()]
        field = self.fields["turn"]
        assert isinstance(field, forms.ChoiceField)
        field.choices, field.widget = turns, Menu(turns)


@gm_view
@reads_and_writes
def turn(request: HttpRequest, access: Access) -> HttpResponse:
    form = RollbackForm(access, request.POST if request.method == "POST" else None)
    if form.is_valid() and (current := _roll_back(access, form)):
        messages.success(request, f"The game is back at {date_name(current.number)}.")
        return redirect("gm:turn", access.game.pk)
    current = access.turn()
    return show(
        request,
        access,
        "turn",
        status=400 if form.errors else 200,
        form=form,
        publishing=current.state == Turn.State.REVIEW and not current.hold,
        sent=set(current.sheets.exclude(orders=None).values_list("seat__faction", flat=True)),
        notices=notices_for(access).filter(seat=None)[:LATEST_NOTICES],
    )


def _roll_back(access: Access, form: RollbackForm) -> Turn | None:
    values = form.cleaned_data
    if rollback := form.build(Rollback, {"reason": values["reason"], "reopen": values["reopen"]}):
        try:
            return roll_back(access.turn(values["turn"]), rollback.reason, reopen=rollback.reopen)
        except TurnStateError as refusal:
            form.add_error(None, str(refusal))
    return None


@gm_view
@require_POST
def run(request: HttpRequest, access: Access, turn: str) -> HttpResponse:
    return _press(request, access, run_turn, turn)


@gm_view
@require_POST
def publish(request: HttpRequest, access: Access, turn: str) -> HttpResponse:
    return _press(request, access, release_turn, turn)


def _press(request: HttpRequest, access: Access, button: Callable[[Turn], Turn], turn: str) -> HttpResponse:
    try:
        button(access.turn(turn))
    except TurnStateError as refusal:
        messages.error(request, str(refusal))
    return redirect("gm:turn", access.game.pk)
