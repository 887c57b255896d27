"""The GM's page for the schedule and deadlines."""

import re
from datetime import date, time, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import HttpResponse, QueryDict

from newdawn.games.models import Game
from newdawn.games.validators import validate_schedule, validate_zone
from newdawn.hosting.gm import schedule as clock
from newdawn.hosting.turns.cron import describe_cron, likely_slip
from newdawn.hosting.turns.deadlines import describe_pace
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Menu, Ticks

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_ON_DAYS = re.compile(rf"(\d+) (\d+) \* \* ((?:{'|'.join(DAYS)}|,)+)")


class HoursField(forms.FloatField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"required": False, "min_value": 0.02, "max_value": 24 * 366} | kwargs)
        self.widget.attrs["min"] = 0

    def prepare_value(self, value: Any) -> Any:
        return f"{value / timedelta(hours=1):g}" if isinstance(value, timedelta) else value

    def clean(self, value: Any) -> timedelta | None:
        hours = super().clean(value)
        return None if hours is None else timedelta(minutes=round(hours * 60))


class PaceForm(Form):
    timetable = forms.ChoiceField(
        label="Turns close",
        widget=forms.RadioSelect({"class": "ticks"}),
        choices=[
            ("days", "On set days"),
            ("interval", "After an interval"),
            ("manual", "When I say"),
            ("cron", "By a cron expression"),
        ],
    )
    days = forms.MultipleChoiceField(
        required=False,
        choices=[(day, day.title()) for day in DAYS],
        widget=Ticks([(day, day.title()) for day in DAYS]),
    )
    time = forms.TimeField(
        required=False, label="Local time", widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    interval = HoursField(label="Hours for each turn")
    cron = forms.CharField(
        required=False, max_length=100, label="Cron expression", validators=[validate_schedule]
    )
    zone = forms.CharField(label="Time zone", validators=[validate_zone])
    grace = HoursField(
        label="Hours of grace", help_text="How long a turn waits for players who have sent nothing."
    )
    runs_when_ready = forms.BooleanField(required=False, label="Run early once every player is ready")
    review = forms.BooleanField(required=False, label="Hold each result for my review")
    review_limit = HoursField(
        label="Hours until a held result publishes itself", help_text="Empty, it waits for you."
    )
    absence_limit = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=100,
        label="Missed turns in a row after which a player is marked as away",
        help_text="They keep the seat, and can come back. Empty, nobody is marked.",
    )
    absence = forms.ChoiceField(label="And then", choices=Game.Absence.choices)
    move_deadline = forms.BooleanField(
        required=False,
        label="Move the open turn's deadline to this timetable",
        help_text="That may bring it forward. Otherwise a new timetable counts from the next turn.",
    )

    def __init__(self, data: QueryDict | None, game: Game) -> None:
        initial = {name: getattr(game, name) for name in clock.PACE} | _timetable_of(game)
        super().__init__(data, initial=initial)
        self.fields["zone"].widget = Menu(_zones(), blank=None)
        self.in_force = game.schedule
        self.questioned = ""
        """A cron expression that the GM must confirm."""
        if not game.started:
            del self.fields["move_deadline"]

    @property
    def the_rest(self) -> list[forms.BoundField]:
        """The fields that every timetable has."""
        return list(self)[list(self.fields).index("zone") :]

    def clean(self) -> None:
        values = self.cleaned_data
        timetable = values.get("timetable")
        for name in {"days": ("days", "time"), "interval": ("interval",), "cron": ("cron",)}.get(
            timetable or "", ()
        ):
            if name in values and values[name] in self.fields[name].empty_values:
                self.add_error(name, "This timetable needs it.")
        if timetable == "cron" and values.get("cron"):
            self._question(values["cron"])
        if self.errors:
            return
        values["interval"] = values["interval"] if timetable == "interval" else None
        values["schedule"] = values["cron"] if timetable == "cron" else ""
        if timetable == "days":
            values["schedule"] = (
                f"{values['time'].minute} {values['time'].hour} * * {','.join(values['days'])}"
            )

    def _question(self, cron: str) -> None:
        """The tick carries the expression, so it does not count for one that is typed after it."""
        if cron != self.in_force and (reason := likely_slip(cron)):
            self.questioned = cron
            if self.data.get("meant") != cron:
                self.add_error("cron", f"Should turns close {describe_cron(cron)}? {reason}")


@cache
def _zones() -> list[tuple[str, str]]:
    """Listing them reads every zone's file."""
    return [(zone, zone) for zone in sorted(available_timezones())]


def _timetable_of(game: Game) -> dict[str, Any]:
    if match := _ON_DAYS.fullmatch(game.schedule):
        return {"timetable": "days", "days": match[3].split(","), "time": time(int(match[2]), int(match[1]))}
    kind = "cron" if game.schedule else "interval" if game.interval else "manual"
    return {"timetable": kind, "cron": game.schedule, "time": time(18)}


class ExtendForm(Form):
    hours = HoursField(required=True, initial=24)


class SkipForm(Form):
    day = forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}))


@gm_view
def schedule(console: Console) -> HttpResponse:
    game, by = console.game, console.user
    pace = PaceForm(console.sent("pace"), game)
    extend, skip = ExtendForm(console.sent("extend")), SkipForm(console.sent("skip"))
    form = next((each for each in (pace, extend, skip) if each.is_valid()), None)
    kept = {f"keep {day}": date.fromisoformat(day) for day in game.skipped}
    if form or console.pressed in ("pause", "resume", *kept):
        with console.attempt(form):
            if form is pace:
                clock.set_pace(game, pace.cleaned_data, by=by)
            elif form is extend:
                clock.extend(console.named_turn, extend.cleaned_data["hours"], by=by)
            elif form is skip:
                clock.skip_date(game, skip.cleaned_data["day"], by=by)
            elif console.pressed in kept:
                clock.keep_date(game, kept[console.pressed], by=by)
            else:
                (clock.pause if console.pressed == "pause" else clock.resume)(game, by=by)
            return console.done("Done. Every player is told of each change.")
    return console.render(
        "schedule", pace=pace, extend=extend, skip=skip, skipped=kept, in_words=describe_pace(game)
    )
