"""The log of every roll, and the GM's pages for rolling, overriding and revealing."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, QueryDict

from newdawn.core.checks import Result
from newdawn.core.dice import BATTLES, SEALED, Roll
from newdawn.core.orders import options
from newdawn.core.totals import NOTHING
from newdawn.games.models import HandRoll, Override, Turn
from newdawn.hosting.gm import hand_rolls
from newdawn.hosting.gm.secrets import rolls_by_turn, secret_log
from newdawn.hosting.store.revisions import outline_of, rolls_of
from newdawn.web.gm.console import Console, gm_view, unsealed_view
from newdawn.web.gm.forms import SchemaForm

PAGE = 50
EVERY_MONTH = "all"
OVERRIDDEN = "overridden"


class Logged(NamedTuple):
    turn: Turn
    roll: Roll
    reason: str
    """Of its override."""

    @property
    def total(self) -> int:
        return sum(self.roll.counted)


class FacesField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        faces = re.findall(r"[^\s,;+]+", super().clean(value))
        if not all(re.fullmatch("[0-9]{1,3}", face) for face in faces):
            raise forms.ValidationError("Give each die as a number, such as 1 4 2.")
        return [int(face) for face in faces]


def roll_log(console: Console, turns: Iterable[Turn]) -> dict[str, Any]:
    """Return the context of `gm/parts/rolls.html`: those of the turns' rolls that the query asks for."""
    asked, turns = console.request.GET, list(turns)
    factions = outline_of(console.turn.start_id).factions
    if len(turns) == 1 and turns[0].result_id:
        factions = outline_of(turns[0].result_id).factions | factions
    reasons = {(o.turn_id, o.stream, o.key): o.reason for o in Override.objects.filter(turn__in=turns)}
    wanted = _sieve(asked)
    found = [
        Logged(turn, roll, reasons.get((turn.pk, roll.stream, roll.key), ""))
        for turn, made in rolls_by_turn(turns)
        for roll in made
        if wanted(roll)
    ]
    thrown = HandRoll.objects.filter(turn__in=turns, purpose__icontains=asked.get("q", "").replace("\0", ""))
    return {
        "factions": factions,
        "streams": {SEALED: "Sealed", BATTLES: "Battles"} | dict(options(factions)),
        "results": [*(each.value for each in Result if each != Result.UNROLLED), OVERRIDDEN],
        "page": Paginator(found, PAGE).get_page(asked.get("page")),
        "thrown": thrown.select_related("seat", "turn").reverse(),
    }


def _sieve(asked: QueryDict) -> Callable[[Roll], bool]:
    faction, stream, result = (asked.get(name, "") for name in ("faction", "stream", "result"))
    words = asked.get("q", "").casefold().split()

    def says(roll: Roll) -> bool:
        labels = (part.label for part in (roll.target or NOTHING).parts)
        text = " ".join([roll.purpose, roll.key, *labels]).casefold()
        return all(word in text for word in words)

    return lambda roll: (
        (not faction or faction in roll.factions)
        and stream in ("", roll.stream)
        and (not result or (roll.override is not None if result == OVERRIDDEN else result in roll.result))
        and (not words or says(roll))
    )


def _to_whom(console: Console) -> Mapping[str, list[tuple[str, str]]]:
    return {"faction": options(outline_of(console.turn.start_id).factions)}


@unsealed_view
def rolls(console: Console) -> HttpResponse:
    form = SchemaForm(
        hand_rolls.Throw, console.sent("roll"), choices=_to_whom(console), initial={"dice": "3d6"}
    )
    if throw := form.made():
        with console.attempt(form):
            return console.done(str(hand_rolls.roll_by_hand(console.named_turn, throw, by=console.user)))
    if console.request.GET.get("turn") == EVERY_MONTH:
        played, turn = list(console.game.turns.exclude(result=None).reverse()), None
        turns = list(console.game.turns.standing().reverse())
    else:
        played, turn = console.months()
        turns = [turn] if turn else []
    log = roll_log(console, turns)
    # What was rolled by hand a moment ago belongs to a turn that has no result yet.
    fresh = [] if console.turn in turns else console.turn.hand_rolls.select_related("seat", "turn").reverse()
    return console.render(
        "rolls",
        played=played,
        turn=turn,
        every_month=EVERY_MONTH,
        events=secret_log(turn).events if turn else None,
        form=form,
        **log | {"thrown": [*fresh, *log["thrown"]]},
    )


@gm_view
def roll(console: Console) -> HttpResponse:
    """Show one roll, to override while its month is held, or to reveal once it is published."""
    turn, asked = console.asked_turn() or console.turn, console.request.GET
    given = {"stream": asked.get("stream", ""), "key": asked.get("key", "")}
    made = rolls_of(turn.result_id) if turn.result_id else []
    rolled = next((each for each in made if (each.stream, each.key) == tuple(given.values())), None)
    thrown = next(
        (each for each in turn.hand_rolls.all() if (each.stream, each.key) == tuple(given.values())), None
    )
    if not (rolled or thrown):
        raise Http404("That month has no such roll.")
    override = SchemaForm(hand_rolls.Overriding, console.sent("override", "withdraw"), given=given)
    override.fields["dice"] = FacesField(required=False, help_text="Each die, such as 1 4 2.")
    if rolled and not rolled.target:
        del override.fields["result"]
    if wanted := override.made():
        with console.attempt(override):
            withdrawn = wanted.model_copy(update={"dice": (), "result": None})
            hand_rolls.override(turn, withdrawn if console.pressed == "withdraw" else wanted, by=console.user)
            return console.done("The month is being resolved again.", console.url("turn"))
    reveal = SchemaForm(hand_rolls.Revealing, console.sent("reveal"), given=given, choices=_to_whom(console))
    if revealing := reveal.made():
        with console.attempt(reveal):
            hand_rolls.reveal(turn, revealing, by=console.user)
            return console.done("The roll is revealed.")
    return console.render(
        "roll",
        tab="rolls",
        turn=turn,
        roll=rolled,
        thrown=thrown,
        override=override if rolled and (turn.state == Turn.State.REVIEW or override.is_bound) else None,
        reveal=reveal if thrown or turn.state == Turn.State.PUBLISHED else None,
        reveals=turn.reveals.filter(**given).select_related("seat"),
    )
