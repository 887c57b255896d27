"""A form made from any pydantic class. Its fields only parse, and the class validates."""

from collections.abc import Collection, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, Literal, TypeVar, Union, get_args, get_origin

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from pydantic import BaseModel, StringConstraints, TypeAdapter
from pydantic import ValidationError as SchemaError
from pydantic.fields import FieldInfo

from newdawn.accounts.models import User
from newdawn.core.orders import Choices
from newdawn.core.schema import MAX_MARKDOWN, MAX_TEXT, Name, Prose, describe
from newdawn.core.terms import Term
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.fields import LevelsField, ListField, MountsField
from newdawn.web.ui.forms import Form
from newdawn.web.ui.templatetags.figures import words
from newdawn.web.ui.widgets import Menu, Options

Model = TypeVar("Model", bound=BaseModel)

BLANK = "\N{EM DASH}"

_LABELS = {"op": "Counted as", "when": "Only for", "how": "Add or set", "kind": "Type", "other": "With"}


class NameField(forms.CharField):
    judge: TypeAdapter[str] = TypeAdapter(Name)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return self.judge.validate_python(text) if text else ""
        except SchemaError as faults:
            raise ValidationError(describe(faults.errors()[0])) from None


class ProseField(NameField):
    judge = TypeAdapter(Prose)

    def __init__(self, rows: int = 2, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}) if rows > 1 else None, **kwargs)


class UserField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"autocomplete": "off"}), **{"label": "Username"} | kwargs)

    def clean(self, value: Any) -> User | None:
        name = super().clean(value)
        found = User.objects.filter(username__iexact=name, is_active=True).first()
        if name and found is None:
            raise ValidationError(f"Nobody here is called {name}. An invitation link lets them sign up.")
        return found


class AmountsField(LevelsField):
    def __init__(self, options: Options | None, columns: tuple[str, str], **kwargs: Any) -> None:
        super().__init__(options, columns, **kwargs)
        self.widget.columns[1].widget.attrs.pop("min")


class SilenceField(forms.BooleanField):
    def __init__(self) -> None:
        told = "Otherwise a faction's next report lists the figures of its own that this changes."
        super().__init__(required=False, label="Keep the changed figures out of reports", help_text=told)


class ReasonForm(Form):
    reason = ProseField(rows=1)


class SchemaForm(Form, Generic[Model]):
    """A form that has the fields of a pydantic model.

    `given` holds the values that the page has settled. `only` names the fields to show, if not all.
    """

    def __init__(
        self,
        model: type[Model],
        data: QueryDict | None,
        *,
        given: Mapping[str, Any] | None = None,
        only: Collection[str] | None = None,
        choices: Choices | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.model, self.given, self.choices = model, dict(given or {}), choices or {}
        for name in only or (model.model_fields.keys() - {"type", *self.given}):
            self.fields[name] = _field(name, model.model_fields[name], self.choices.get(name))
        self.order_fields(list(only or model.model_fields))

    @property
    def is_usable(self) -> bool:
        """Whether the form can be filled in. It cannot if a required field has no choices."""
        return all(self.choices.get(name, True) for name, field in self.fields.items() if field.required)

    @property
    def is_filled(self) -> bool:
        return any(
            each.data not in (*forms.Field.empty_values, False) and str(each.data) != str(each.initial)
            for each in self
        )

    def made(self) -> Model | None:
        """Return the model's instance, if the form was sent and is valid.

        A field that was emptied is left out, unless it began with a value.
        """
        if not self.is_valid():
            return None
        declared = self.model.model_fields
        values = {
            name: value
            for name, value in self.cleaned_data.items()
            if name in declared and (value not in forms.Field.empty_values or self._was_cleared(name, value))
        }
        settled = {name: value for name, value in self.given.items() if name not in self.fields}
        return self.build(self.model, settled | values)

    def _was_cleared(self, name: str, value: object) -> bool:
        return isinstance(value, list | dict) and name in self.initial


def _unwrapped(annotation: Any, notes: list[Any]) -> tuple[Any, list[Any]]:
    if get_origin(annotation) is Annotated:
        inner, *more = get_args(annotation)
        return _unwrapped(inner, [*notes, *more])
    if get_origin(annotation) in (Union, UnionType):
        return _unwrapped(next(each for each in get_args(annotation) if each is not NoneType), notes)
    return annotation, notes


def _field(name: str, info: FieldInfo, options: Options | None) -> forms.Field:
    kind, notes = _unwrapped(info.annotation, info.metadata)
    required, origin = info.is_required(), get_origin(kind)
    common: dict[str, Any] = {
        "label": _LABELS.get(name, words(name)),
        "help_text": (info.description or "").replace("`", ""),
        "required": required,
        "initial": info.default if isinstance(info.default, int | str) else None,
    }
    if kind is bool:
        return forms.BooleanField(**common | {"required": False})
    if kind is int:
        return forms.IntegerField(**common)
    if origin is dict:
        return AmountsField(options, ("name", "level" if name in ("levels", "caps") else "amount"), **common)
    if origin is tuple:
        mounts = any(isinstance(note, Term) and note.shape == "mounts" for note in notes)
        return (MountsField if mounts else ListField)(options, **common)
    if origin is Literal:
        options = [(word, words(word)) for word in get_args(kind)]
    if options is not None:
        menu = Menu(options) if required else Menu(options, blank=None if common["initial"] else BLANK)
        return forms.CharField(widget=menu, **common)
    longest = max((note.max_length or 0 for note in notes if isinstance(note, StringConstraints)), default=0)
    if longest >= MAX_MARKDOWN:
        return MarkdownField(**common)
    widget = forms.Textarea({"rows": 2}) if longest >= MAX_TEXT else forms.TextInput({"autocomplete": "off"})
    return forms.CharField(widget=widget, **common)
