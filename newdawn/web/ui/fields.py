"""A form field for each kind of term in an order. They only parse: the order's class and check validate."""

from typing import Any, assert_never

from django import forms
from django.core.exceptions import ValidationError

from newdawn.core.schema import MAX_TEXT
from newdawn.core.terms import Term
from newdawn.web.ui.editor import Editor, MarkdownField
from newdawn.web.ui.templatetags.figures import words
from newdawn.web.ui.widgets import Column, Menu, Options, Rows, Ticks

IN_TURRET = "turret"


def whole_number(text: str, what: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValidationError(f"Enter a whole number for {what}.") from None


def _picker(options: Options | None, required: bool = True) -> forms.Widget:
    if options is None:
        return forms.TextInput({"autocomplete": "off"})
    return Menu(options) if required else Menu(options, blank="\N{EM DASH}")


class LevelsField(forms.Field):
    def __init__(self, options: Options | None, columns: tuple[str, ...], **kwargs: Any) -> None:
        thing, self.measure = columns
        level = Column("level", words(self.measure), forms.NumberInput({"min": 1}), "1")
        super().__init__(widget=Rows(Column("key", words(thing), _picker(options)), level, least=2), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return list(value.items()) if isinstance(value, dict) else value

    def to_python(self, value: Any) -> dict[str, int]:
        levels: dict[str, int] = {}
        for key, level in value:
            if key in levels:
                raise ValidationError(f"{words(key)} is named twice.")
            levels[key] = whole_number(level, f"the {self.measure} of {words(key)}")
        return levels


class MountsField(forms.Field):
    """A design's parts as a flat list, in which a part may sit in the turret above it."""

    def __init__(self, options: Options | None, **kwargs: Any) -> None:
        place = Column("place", "Fitted to", Menu([(IN_TURRET, "Turret above")], blank="Hull"))
        super().__init__(widget=Rows(Column("part", "Meta-Cap", _picker(options)), place), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        rows = []
        for mount in value or ():
            if isinstance(mount, dict):
                rows += [(mount["metacap"], ""), *((held, IN_TURRET) for held in mount["holds"])]
            else:
                rows.append(mount)
        return rows

    def to_python(self, value: Any) -> list[dict[str, Any]]:
        mounts: list[dict[str, Any]] = []
        for name, place in value:
            if place != IN_TURRET:
                mounts.append({"metacap": name, "holds": []})
            elif mounts:
                mounts[-1]["holds"].append(name)
            else:
                raise ValidationError(f"There is no turret above {name} to hold it.")
        return mounts


class ListField(forms.Field):
    def __init__(self, options: Options | None, **kwargs: Any) -> None:
        self.ticked = options is not None
        widget = Rows(Column("item", "Name", _picker(None))) if options is None else Ticks(options)
        super().__init__(widget=widget, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return [(item,) if isinstance(item, str) and not self.ticked else item for item in value or ()]

    def to_python(self, value: Any) -> list[str]:
        return [item if self.ticked else item[0] for item in value]


def field_for(term: Term, options: Options | None, required: bool, **kwargs: Any) -> forms.Field:
    match shape := term.shape:
        case "flag":
            return forms.BooleanField(required=False, **kwargs)
        case "number":
            return forms.IntegerField(widget=forms.NumberInput({"min": 0}), required=required, **kwargs)
        case "limit":
            widget = forms.NumberInput({"min": 0, "placeholder": "max"})
            return forms.IntegerField(widget=widget, required=False, **kwargs)
        case "name" | "key":
            return forms.CharField(widget=_picker(options, required), required=required, **kwargs)
        case "text":
            return forms.CharField(
                widget=Editor(4, pictures=False, limit=MAX_TEXT), required=required, **kwargs
            )
        case "markdown":
            return MarkdownField(required=required, **kwargs)
        case "keys" | "names":
            return ListField(options, required=required, **kwargs)
        case "levels":
            return LevelsField(options, term.columns, required=required, **kwargs)
        case "mounts":
            return MountsField(options, required=required, **kwargs)
        case _:
            assert_never(shape)
