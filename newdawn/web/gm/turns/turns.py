"""The GM's page for the current turn: running, reviewing, publishing and rolling back."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse

from newdawn.core.storage import DamagedError
from newdawn.games.access import seats_in_play
from newdawn.games.models import Seat, Turn
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm import endings, read_log, review
from newdawn.hosting.gm.hand_rolls import seat_called
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.notify.notices import notices_for
from newdawn.hosting.store import damage
from newdawn.hosting.turns.lifecycle import release_turn, run_turn
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.forms import ProseField
from newdawn.web.gm.overview import duties_of, overview_of
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Menu

LATEST_NOTICES = 5

_BUTTONS: dict[str, Callable[..., object]] = {
    "run": run_turn,
    "publish": release_turn,
    "play_on": endings.play_on,
}


class RollbackForm(Form):
    to = forms.CharField(label="Go back to the start of")
    reason = ProseField(help_text="Every player is told, with what it changes for them.")
    reopen = forms.BooleanField(
        required=False,
        initial=True,
        label="Take orders again",
        help_text="With new dice. Otherwise it is rerun with the same orders and dice, and held for you.",
    )

    def __init__(self, console: Console, latest: Turn) -> None:
        super().__init__(console.sent("roll_back"), prefix="back")
        turns = console.game.turns.standing().filter(number__lte=latest.number).reverse()
        self.fields["to"].widget = Menu([(turn.pk, turn.date) for turn in turns])


class WordsForm(Form):
    faction = forms.CharField(required=False, label="For")
    text = MarkdownField(rows=4)

    def __init__(self, console: Console, seats: list[Seat]) -> None:
        super().__init__(console.sent("narrate", "say"), prefix="words")
        self.fields["faction"].widget = Menu([(each.faction, each.name) for each in seats], blank="Everyone")


class EndForm(Form):
    reason = ProseField(label="Closing words", help_text="Every player is told. You can still play on.")


class UnsealForm(Form):
    sure = forms.BooleanField(label="Open every secret to everyone in the game, for good")


@gm_view
def turn(console: Console) -> HttpResponse:
    # While a turn resolves the page is loaded every second, and the worker makes the same check.
    if console.turn.state != Turn.State.RESOLVING and (damaged := damage.damaged_parts(console.turn)):
        return _damaged_turn(console, damaged, damage.last_sound_turn(console.game, console.turn.number))
    try:
        return _sound_turn(console)
    except DamagedError as error:
        return _damaged_turn(
            console, [str(error)], damage.last_sound_turn(console.game, console.turn.number - 1)
        )


def _damaged_turn(console: Console, damaged: list[str], sound: Turn | None) -> HttpResponse:
    if sound is None:
        return console.render("damaged", tab="turn", damaged=damaged)
    form = RollbackForm(console, sound)
    # A month that is run again as it was loses nothing, so that is offered wherever it can be done.
    was_run = sound.state not in (Turn.State.OPEN, Turn.State.FINISHED)
    repeatable = was_run and not any(damage.damaged_inputs(sound))
    form.initial = {"to": sound.pk, "reason": "Stored data was damaged.", "reopen": not repeatable}
    if form.is_valid():
        with console.attempt(form):
            return _roll_back(console, form)
    return console.render("damaged", tab="turn", damaged=damaged, sound=sound, rollback=form)


def _roll_back(console: Console, form: RollbackForm) -> HttpResponse:
    values = form.cleaned_data
    to = console.access.turn(values["to"])
    try:
        back = roll_back(to, values["reason"], reopen=values["reopen"], by=console.user)
    except DamagedError as error:
        raise RefusedError(f"{error} Choose another month.") from error
    return console.done(f"The game is back at {back.date}.")


def _sound_turn(console: Console) -> HttpResponse:
    seats = list(seats_in_play(console.game).select_related("user", "deputy").prefetch_related("co_players"))
    context: dict[str, Any] = {
        "rollback": RollbackForm(console, console.turn),
        "words": WordsForm(console, [seat for seat in seats if seat.kind == Seat.Kind.PLAYABLE]),
        "end": EndForm(console.sent("end"), prefix="end"),
        "unseal": UnsealForm(console.sent("unseal")),
    }
    if response := _press(console) or _send(console, **context):
        return response
    current = console.turn
    if console.pressed == "dry_run":
        with console.attempt():
            context |= {"digest": review.dry_run(console.named_turn, by=console.user), "status": 200}
            read_log.note_route(console.access, console.user, "dry_run")
    elif current.state == Turn.State.REVIEW:
        context["digest"] = review.digest_of(current)
        read_log.note_route(console.access, console.user, "digest")
    sheets = current.sheets.exclude(orders=None)
    ready = set(current.sheets.filter(ready=True).values_list("seat", flat=True))
    waiting = current.state == Turn.State.RESOLVING or (
        current.state == Turn.State.REVIEW and not current.hold
    )
    # While the GM waits the page is loaded every second, and the world is about to change.
    if not waiting:
        context |= overview_of(console)
    return console.render(
        "turn",
        turn=current,
        waiting=waiting,
        seats=seats,
        sent=set(sheets.values_list("seat", flat=True)),
        ready=ready,
        narratives=current.narratives.select_related("seat"),
        duties=list(duties_of(console, seats, ready)),
        notices=notices_for(console.access).filter(seat=None, public=False)[:LATEST_NOTICES],
        **context,
    )


def _press(console: Console) -> HttpResponse | None:
    verb, _, faction = console.pressed.partition(" ")
    if verb not in (*_BUTTONS, "unwrite"):
        return None
    with console.attempt():
        if verb == "unwrite":
            review.narrate(
                console.named_turn, seat_called(console.game, faction or None), "", by=console.user
            )
        else:
            _BUTTONS[verb](console.named_turn, by=console.user)
    return console.done("")


def _send(
    console: Console, rollback: RollbackForm, words: WordsForm, end: EndForm, unseal: UnsealForm
) -> HttpResponse | None:
    form = next((each for each in (rollback, words, end, unseal) if each.is_valid()), None)
    if form is None:
        return None
    values, by = form.cleaned_data, console.user
    with console.attempt(form):
        if form is rollback:
            return _roll_back(console, rollback)
        if form is end:
            endings.end_game(console.named_turn, values["reason"], by=by)
            return console.done("")
        if form is unseal:
            endings.unseal(console.named_turn, by=by)
            return console.done("The game is unsealed.")
        seat = seat_called(console.game, values["faction"] or None)
        if console.pressed == "say":
            review.say(console.game, seat, values["text"], by=by)
            return console.done("It is announced.")
        review.add_narrative(console.named_turn, seat, values["text"], by=by)
        return console.done("The narrative will be published with the month.")
    return None
