"""A form that does not save over what another tab has saved since it was opened."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from newdawn.hosting.versions import TextChangedError, text_version
from newdawn.web.ui.forms import Form


class VersionedForm(Form):
    """It knows the version of the saved text that it began from."""

    version = forms.CharField(widget=forms.HiddenInput)

    overtaken_by: str | None = None
    """What was saved elsewhere while this was being written."""

    def __init__(self, saved: str, data: QueryDict | None, initial: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(data and data.copy(), initial={**initial, "version": text_version(saved)}, **kwargs)

    def overtake(self, conflict: TextChangedError) -> None:
        """Keeps what was typed, notes what is saved, and lets the next save through."""
        self.overtaken_by = conflict.saved
        self.data["version"] = text_version(conflict.saved)  # type: ignore[index]

    @property
    def status(self) -> int:
        return 400 if self.errors else 200 if self.overtaken_by is None else 409
