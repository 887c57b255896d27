"""The wizard's World step: a scenario, a part of the Earth, or a world from Azgaar's generator."""

from base64 import b64encode
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpResponse

from newdawn.engine.scenario.document import OnEarth
from newdawn.engine.scenario.geography.azgaar_file import MAX_BYTES
from newdawn.engine.scenario.geography.earth_data import world_picture
from newdawn.engine.scenario.geography.grid import MAX_HEXES, MIN_HEXES
from newdawn.engine.scenario.geography.window import MAX_KM, MIN_KM, NAMED_WINDOWS, Window
from newdawn.engine.worldgen.new_nations import MAX_FACTIONS
from newdawn.hosting.setup import worlds
from newdawn.hosting.setup.saved_scenarios import find_scenario
from newdawn.web.gm.console import Console
from newdawn.web.gm.setup.scenarios import UploadForm, on_offer
from newdawn.web.gm.setup.steps import opening_map, show_step
from newdawn.web.ui.forms import Form

_AREA = ("latitude", "longitude", "width_km", "height_km")


class SizeField(forms.IntegerField):
    def __init__(self, blank: str) -> None:
        told = f"Land and sea together, from {MIN_HEXES} to {MAX_HEXES:,}. {blank}"
        super().__init__(
            min_value=MIN_HEXES, max_value=MAX_HEXES, required=False, label="Size, in hexes", help_text=told
        )


class SeatsForm(Form):
    seats = forms.IntegerField(
        min_value=1, max_value=MAX_FACTIONS, required=False, help_text="Blank for the scenario's own number."
    )


class EarthForm(Form):
    region = forms.ChoiceField(
        required=False, choices=[*((name, name) for name in NAMED_WINDOWS), ("", "An area of your own")]
    )
    latitude = forms.FloatField(min_value=-90, max_value=90, required=False, label="Centre, degrees north")
    longitude = forms.FloatField(min_value=-180, max_value=180, required=False, label="Centre, degrees east")
    width_km = forms.FloatField(min_value=MIN_KM, max_value=MAX_KM, required=False, label="Width in km")
    height_km = forms.FloatField(min_value=MIN_KM, max_value=MAX_KM, required=False, label="Height in km")
    hexes = SizeField("Blank for a size that suits the number of factions.")

    @property
    def area(self) -> list[forms.BoundField]:
        return [self[name] for name in _AREA]

    def clean(self) -> None:
        if self.errors:
            return
        region, numbers = self.cleaned_data["region"], [self.cleaned_data[name] for name in _AREA]
        if region and any(number is not None for number in numbers):
            raise forms.ValidationError('To use these numbers, choose "An area of your own". Or clear them.')
        if not region and None in numbers:
            raise forms.ValidationError("Give the area's centre, width and height, or choose a region.")
        self.cleaned_data["window"] = NAMED_WINDOWS.get(region) or Window(*numbers)


class AzgaarForm(Form):
    export = forms.FileField(label="The full JSON export", widget=forms.FileInput({"accept": ".json"}))
    hexes = SizeField("Blank for the usual size.")


def scenarios(console: Console) -> HttpResponse:
    pressed, _, key = console.pressed.partition(" ")
    seats, upload = SeatsForm(console.request.POST if pressed == "use" else None), UploadForm(console.request)
    if seats.is_valid():
        with console.attempt(seats):
            scenario = find_scenario(console.user, key, seats.cleaned_data["seats"])
            worlds.use_scenario(console.game, scenario, by=console.user)
            return _chosen(console)
    if upload.is_valid():
        with console.attempt(upload):
            worlds.use_scenario(console.game, upload.scenario(), by=console.user)
            return _chosen(console)
    context = on_offer(console.user) | opening_map(console)
    return show_step(console, "world", form=seats, upload=upload, **context)


def earth(console: Console) -> HttpResponse:
    form = EarthForm(console.sent("draw"))
    if form.is_valid():
        with console.attempt(form):
            window, hexes = form.cleaned_data["window"], form.cleaned_data["hexes"]
            worlds.use_earth(console.game, window, hexes, by=console.user)
            return _chosen(console)
    context = opening_map(console)
    form.initial = _as_drawn(context["scenario"].on_earth if context else None)
    regions = {name: asdict(window) for name, window in NAMED_WINDOWS.items()}
    picture = b64encode(world_picture()).decode()
    return show_step(console, "earth", form=form, regions=regions, picture=picture, **context)


def _as_drawn(area: OnEarth | None) -> dict[str, Any]:
    if area is None:
        return {"region": next(iter(NAMED_WINDOWS))}
    numbers = {name: getattr(area, name) for name in _AREA}
    region = next((name for name, window in NAMED_WINDOWS.items() if asdict(window) == numbers), "")
    return {"region": region, **({} if region else numbers)}


def azgaar(console: Console) -> HttpResponse:
    sent = console.sent("draw")
    form = AzgaarForm(sent, console.request.FILES if sent else None)
    if form.is_valid():
        with console.attempt(form):
            content, hexes = form.cleaned_data["export"].read(MAX_BYTES + 1), form.cleaned_data["hexes"]
            worlds.use_azgaar(console.game, content, hexes, by=console.user)
            return _chosen(console)
    return show_step(console, "azgaar", form=form, **opening_map(console))


def _chosen(console: Console) -> HttpResponse:
    return console.done("The world is ready. Here are its starts.", console.url("step", "starts"))
