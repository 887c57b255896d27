"""Moving a game in from spreadsheets."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from newdawn.core.calendar import MONTHS, Calendar
from newdawn.core.lookup import in_order
from newdawn.engine.scenario.playable.steps import make_playable
from newdawn.engine.worldgen.setup import MAX_MONTHS
from newdawn.games.models import OpeningSheets
from newdawn.hosting.setup import sheet_import, worlds
from newdawn.hosting.setup.choices import choices_of, opening_rules
from newdawn.hosting.setup.openings import fresh_world, opening_scenario
from newdawn.hosting.setup.spreadsheets.files import MAX_BYTES
from newdawn.hosting.setup.spreadsheets.template import template
from newdawn.web.gm.console import Console, lobby_view
from newdawn.web.gm.edits.map_page import true_chart
from newdawn.web.gm.setup.steps import show_step
from newdawn.web.ui.forms import Form

MAX_FILES = 12
MAX_REMARKS = 200
MAX_NOTES = 10
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    widget = FilesInput({"accept": ".csv,.tsv,.txt,.xlsx"})

    def to_python(self, value: Any) -> dict[str, bytes]:
        files = {each.name: each.read(MAX_BYTES + 1) for each in value or ()}
        if len(files) > MAX_FILES or len(files) < len(value or ()):
            raise forms.ValidationError(f"Choose at most {MAX_FILES} files, each with a name of its own.")
        return files


class SheetsForm(Form):
    sheets = FilesField(help_text="One .xlsx workbook, or a CSV file for each sheet.")
    month = forms.TypedChoiceField(
        coerce=int, choices=list(enumerate(MONTHS, 1)), label="First month to play"
    )
    year = forms.IntegerField(min_value=1, label="Of year")

    def __init__(self, calendar: Calendar, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.calendar = calendar

    def clean(self) -> None:
        values, calendar = self.cleaned_data, self.calendar
        if {"month", "year"} <= values.keys():
            values["first"] = (
                (values["year"] - calendar.year) * len(MONTHS) + values["month"] - calendar.month + 1
            )
            if not 1 <= values["first"] <= MAX_MONTHS:
                span = f"{calendar.date_name(1)} to {calendar.date_name(MAX_MONTHS)}"
                self.add_error("year", f"This game's calendar runs from {span}. The Setting step changes it.")


@lobby_view
def sheets(console: Console) -> HttpResponse:
    game = console.game
    if game.started:
        return redirect(console.url("turn"))
    sent, preview = console.sent("upload"), None
    first = OpeningSheets.objects.filter(game=game).values_list("month", flat=True).first() or 1
    choices = choices_of(game)
    calendar = Calendar(choices.first_month, choices.first_year)
    initial = {"month": MONTHS.index(calendar.month_name(first)) + 1, "year": calendar.year_of(first)}
    form = SheetsForm(calendar, sent, console.request.FILES if sent else None, initial=initial)
    if console.pressed == "drop":
        with console.attempt():
            sheet_import.drop_sheets(game, by=console.user)
        return console.done("")
    if form.is_valid():
        values = form.cleaned_data
        with console.attempt(form):
            preview = sheet_import.take_sheets(game, values["sheets"], values["first"], by=console.user)
            if preview.world:
                return _taken(console, preview)
    kept = None if preview else sheet_import.kept_sheets(game)
    shown = preview or kept
    context: dict[str, Any] = {"form": form, "kept": kept, "preview": shown}
    if shown:
        context["remarks"] = sorted(shown.remarks, key=lambda each: each.severity)[:MAX_REMARKS]
    if shown and shown.world:
        context["chart"] = true_chart(shown.world, opening_rules(game), source=console.url("map_editor"))
        context["nations"] = in_order(shown.world.nations)
    return show_step(console, "sheets", **context)


def _taken(console: Console, preview: sheet_import.Preview) -> HttpResponse:
    """Sheets that hold only a map and its factions are made playable. A game under way is left as it is."""
    if opening_scenario(console.game).state:
        return console.done("The sheets are sound, and the game will start from them.")
    worlds.take_step(console.game, make_playable, by=console.user, note="Made the sheets' map playable.")
    for remark in preview.remarks[:MAX_NOTES]:
        messages.warning(console.request, f"{remark.sheet} {remark.cell}: {remark.message}")
    return console.done(
        "The sheets are sound, and their map is made playable.", console.url("step", "starts")
    )


@lobby_view
def download(console: Console) -> HttpResponse:
    game = console.game
    if game.started:
        return redirect(console.url("turn"))
    response = HttpResponse(template(fresh_world(game), opening_rules(game)), XLSX)
    response["Content-Disposition"] = content_disposition_header(True, "newdawn-sheets.xlsx") or ""
    return response
