"""The site's form, and the form of any order, made from its class alone."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from pydantic import BaseModel, ValidationError

from newdawn.core.orders import Choices, Order
from newdawn.core.schema import describe
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.fields import field_for
from newdawn.web.ui.order_reference import Entry
from newdawn.web.ui.templatetags.figures import words

Model = TypeVar("Model", bound=BaseModel)


class Form(forms.Form):
    template_name = "ui/form.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def built(self, model: type[Model]) -> Model | None:
        """Build the model from all the form's fields, if it was sent and is valid."""
        return self.build(model, self.cleaned_data) if self.is_valid() else None

    def build(self, model: type[Model], values: Mapping[str, Any]) -> Model | None:
        """Have the model validate the values, and set each fault beside its field."""
        try:
            return model.model_validate(values)
        except ValidationError as faults:
            unreadable = set(self.errors)
            for fault in faults.errors():
                name = str(fault["loc"][0]) if fault["loc"] else ""
                if name not in self.fields:
                    self.add_error(None, describe(fault))
                elif name not in unreadable:
                    self.add_error(name, describe(fault, skip=1))
            return None


class OrderForm(Form):
    order: Order | None = None
    """Set once the form is found valid."""

    def __init__(
        self,
        entry: Entry,
        choices: Choices,
        data: QueryDict | None = None,
        initial: Mapping[str, Any] | None = None,
        prefix_id: str = "",
    ) -> None:
        super().__init__(data, initial=dict(initial or {}), auto_id=f"{prefix_id or entry.verb}-%s")
        self.entry = entry
        for name, description in entry.fields.items():
            options, required = choices.get(name), entry.kind.model_fields[name].is_required()
            if options is not None and not (options or required or self._holds(name)):
                continue
            term = entry.kind.term(name)
            self.fields[name] = field_for(term, options, required, label=words(name), help_text=description)
        # A post's editor is tall, and would push the short fields out of sight.
        self.order_fields([name for name, each in self.fields.items() if not isinstance(each, MarkdownField)])

    def _holds(self, name: str) -> bool:
        return bool(self.data.get(name) or self.initial.get(name))

    def clean(self) -> None:
        declared = self.entry.kind.model_fields
        given = {
            name: value
            for name, value in self.cleaned_data.items()
            if declared[name].is_required() or value not in forms.Field.empty_values
        }
        self.order = self.build(self.entry.kind, given)
