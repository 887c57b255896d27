"""The form field for a post. `web/posts` has the editor's template, script and routes."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from pydantic import TypeAdapter
from pydantic import ValidationError as SchemaError

from newdawn.core.schema import MAX_MARKDOWN, Markdown, describe
from newdawn.writing.images import MAX_UPLOAD_BYTES

_MARKDOWN: TypeAdapter[str] = TypeAdapter(Markdown)


class Editor(forms.Textarea):
    template_name = "posts/editor.html"

    def __init__(self, rows: int = 6, *, pictures: bool = True, limit: int = MAX_MARKDOWN) -> None:
        super().__init__({"rows": rows})
        self.pictures, self.limit = pictures, limit

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        limits = {"limit": self.limit, "max_upload": MAX_UPLOAD_BYTES if self.pictures else None}
        return super().get_context(name, value, attrs) | limits


class MarkdownField(forms.CharField):
    def __init__(self, rows: int = 6, *, pictures: bool = True, **kwargs: Any) -> None:
        super().__init__(widget=Editor(rows, pictures=pictures), **kwargs)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return _MARKDOWN.validate_python(text) if text else ""
        except SchemaError as faults:
            raise ValidationError(describe(faults.errors()[0])) from None
