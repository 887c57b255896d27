"""The forms for a flag and for a long text."""

from typing import Any, get_args

from django import forms
from django.http import QueryDict

from newdawn.factions.rules.profile import Device, Flag, Pattern
from newdawn.hosting.nations.editing import ColourChoice, FlagChoice
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.flags import Emblem
from newdawn.web.ui.forms import Form
from newdawn.web.ui.versioned import VersionedForm

_SAMPLE = "#6b6f80"


class FlagForm(Form):
    colour = forms.CharField(label="Your nation's colour", widget=forms.ColorInput)
    pattern_colour = forms.CharField(label="The pattern's colour", widget=forms.ColorInput)
    device_colour = forms.CharField(label="The device's colour", widget=forms.ColorInput)
    pattern = forms.CharField()
    device = forms.CharField()
    suggested = forms.CharField(required=False)
    """The value of the button that takes up a suggested colour."""

    patterns = [(each, Emblem(_SAMPLE, Flag(pattern=each))) for each in get_args(Pattern)]
    devices = [(each, Emblem(_SAMPLE, Flag(device=each))) for each in get_args(Device)]

    def __init__(self, emblem: Emblem, data: QueryDict | None) -> None:
        initial = {
            "colour": emblem.colour,
            "pattern": emblem.flag.pattern,
            "pattern_colour": emblem.pattern_colour,
            "device": emblem.flag.device,
            "device_colour": emblem.device_colour,
        }
        super().__init__(data, initial=initial)

    def choices(self) -> tuple[ColourChoice, FlagChoice] | None:
        if not self.is_valid():
            return None
        values = dict(self.cleaned_data)
        picked, suggested = values.pop("colour"), values.pop("suggested")
        colour, flag = (
            self.build(ColourChoice, {"colour": suggested or picked}),
            self.build(FlagChoice, values),
        )
        return (colour, flag) if colour and flag else None


class TextForm(VersionedForm):
    def __init__(self, saved: str, data: QueryDict | None, **field: Any) -> None:
        super().__init__(saved, data, {"text": saved})
        self.fields["text"] = MarkdownField(rows=14, required=False, **field)
