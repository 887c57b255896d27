"""The buttons that run a solo game on and stop it, and what the situation room says of a run."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from newdawn.hosting.errors import RefusedError, TurnStateError
from newdawn.hosting.player.running_on import MAX_MONTHS, Run, RunOn, hindrance, run_of, run_on, stop_running
from newdawn.hosting.setup.practice import require_sandbox
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.forms import Form

LENGTHS = (3, 6, MAX_MONTHS)


class RunForm(Form):
    months = forms.IntegerField(min_value=1, max_value=MAX_MONTHS)


class Running(NamedTuple):
    run: Run | None
    earlier: range
    """The months of the run whose reports come before this page's."""
    lengths: tuple[int, ...]
    """Empty if the game cannot run on now."""


def running(visit: Visit) -> Running | None:
    game = visit.access.game
    if not game.sandbox or not visit.is_own or visit.is_past or visit.held:
        return None
    run = run_of(visit.turn)
    run = run if run and run.faction == visit.seat.faction else None
    lengths = LENGTHS if visit.is_open and not hindrance(game, visit.seat) else ()
    return Running(run, range(run.first if run else visit.turn.number, visit.turn.number - 1), lengths)


@require_POST
@seat_view
def start(visit: Visit) -> HttpResponse:
    """The form names the turn that it was shown on, so pressing twice starts one run."""
    if visit.request.POST.get("turn") != visit.turn.pk:
        messages.info(visit.request, f"That month has been played. It is now {visit.briefing.date}.")
    elif (asked := RunForm(visit.sent).built(RunOn)) is None:
        messages.error(visit.request, f"A game can run on for 1 to {MAX_MONTHS} months.")
    else:
        try:
            run_on(visit.turn, visit.seat, asked)
        except (RefusedError, TurnStateError) as refusal:
            messages.error(visit.request, str(refusal))
    return redirect(visit.root)


@require_POST
@seat_view
def stop(visit: Visit) -> HttpResponse:
    require_sandbox(visit.access)
    stop_running(visit.access.game)
    return redirect(visit.root)
