"""The lists in a plot item's form. Buttons that save nothing add and remove their rows."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from django import forms
from django.http import QueryDict

from newdawn.core.lookup import in_order
from newdawn.core.orders import Choices, options
from newdawn.core.terms import MAX_LISTED
from newdawn.engine.gm.edits import EDITS, Edit
from newdawn.engine.gm.edits.base import FACTION_FIELDS
from newdawn.engine.plot.conditions import CONDITIONS, MAX_CONDITIONS, RECIPIENT, Condition, Facts
from newdawn.engine.plot.items import MAX_CHOICES, items_of
from newdawn.engine.plot_state import Document
from newdawn.web.gm.forms import BLANK, NameField, SchemaForm
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.forms import Form

Part = TypeVar("Part", Condition, Edit)

# Each of these needs a page of its own. An item that has one, from the API or a file, keeps it.
_WITHOUT_FORMS = {"ruling", "paint"}
# What a faction has when the item fires is not known yet, so these are typed and not picked.
_OWN_THINGS = {
    "design",
    "batch",
    "structure",
    "leader",
    "metacap",
    "parts",
    "hex",
    "capital",
    "team",
    "project",
}
_HINTS = {
    "faction": "",
    "figure": "",
    "other": "",
    "item": "",
    "hex": "A place's name, a hex's label, or the word capital.",
}
_LABELS = {"negate": "Only when this is not so", "turn": "Month", "compare": "Is", "after": "Months since"}


class _KeptForm(Form):
    """Carries an edit that has no form here."""

    kept = forms.JSONField(widget=forms.HiddenInput)


class Row(NamedTuple):
    number: str
    type: str
    title: str
    form: Form


class Rows(ABC, Generic[Part]):
    """A list of conditions or of edits. A hidden field gives each row's number and type."""

    noun: str
    most: int
    kinds: Mapping[str, type[Part]]

    def __init__(
        self, prefix: str, facts: Facts, data: QueryDict | None, given: Sequence[Document] = ()
    ) -> None:
        self.prefix, self.facts = prefix, facts
        began = {(str(number), each["type"]): each for number, each in enumerate(given)}
        if data is None:
            self.rows = [self._row(*named, None, each) for named, each in began.items()]
            return
        # A list that is sent empty counts as cleared only in a form that began with it.
        self.rows = [
            self._row(number, key, data, began.get((number, key), {}))
            for number, key in _sent_rows(data, prefix, self.most)
            if key in self.kinds
        ]
        added = str(data.get(f"{prefix}-new"))
        if data.get("do") == f"add {prefix}" and self.has_room and added in dict(self.menu):
            self.rows.append(self._row(_next_number(each.number for each in self.rows), added, None, {}))
            _focus(self.rows[-1].form)

    @abstractmethod
    def choices(self, kind: type[Part]) -> Choices: ...

    @property
    def has_room(self) -> bool:
        return len(self.rows) < self.most

    @property
    def menu(self) -> list[tuple[str, str]]:
        return [(key, kind.title) for key, kind in self.kinds.items() if key not in _WITHOUT_FORMS]

    @property
    def forms(self) -> list[Form]:
        return [row.form for row in self.rows]

    def documents(self) -> list[object]:
        """Returns the rows' values. For one that has a fault, its form is given the error instead."""
        return [
            form.made() if isinstance(form, SchemaForm) else form.is_valid() and form.cleaned_data["kept"]
            for form in self.forms
        ]

    def _row(self, number: str, key: str, data: QueryDict | None, initial: Document) -> Row:
        kind = self.kinds[key]
        common: dict[str, Any] = {"prefix": f"{self.prefix}-{number}", "use_required_attribute": False}
        if key in _WITHOUT_FORMS:
            return Row(number, key, kind.title, _KeptForm(data, initial={"kept": initial}, **common))
        initial = ({"faction": RECIPIENT} if "faction" in kind.model_fields else {}) | initial
        form = SchemaForm(kind, data, choices=self.choices(kind), initial=initial, **common)
        _reword(form)
        return Row(number, key, kind.title, form)


class ConditionRows(Rows[Condition]):
    noun, most, kinds = "condition", MAX_CONDITIONS, CONDITIONS

    def choices(self, kind: type[Condition]) -> Choices:
        items = items_of(self.facts.world.secrets.plot).values() if "answer" in kind.model_fields else ()
        answers = dict.fromkeys(answer for item in items for answer in item.answers)
        return {"answer": [(each, each) for each in answers], **kind.choices(self.facts)}


class EditRows(Rows[Edit]):
    noun, most, kinds = "edit", MAX_LISTED, EDITS

    def choices(self, kind: type[Edit]) -> Choices:
        world = self.facts.world
        own = kind.choices(world, in_order(world.nations)[0], self.facts.rules)
        menus = {name: menu for name, menu in own.items() if name not in _OWN_THINGS}
        factions = [
            (RECIPIENT, "The recipient"),
            *options({each.id: each for each in in_order(world.factions)}),
        ]
        for name in FACTION_FIELDS:
            menus[name] = factions + [each for each in own.get(name, ()) if each[0] in ("nobody", "none")]
        return menus


class ChoiceForm(Form):
    use_required_attribute = False

    name = NameField(help_text="What the player picks, such as Open the gates.")
    text = MarkdownField(rows=2, required=False, label="What the player knows beforehand")
    outcome = MarkdownField(rows=3, required=False, label="What the player reads afterwards")


class ChoiceRow(NamedTuple):
    number: str
    form: ChoiceForm
    edits: EditRows


class ChoiceRows:
    """A dilemma's choices. Each has its own edits, and `default` is the number of one of them."""

    def __init__(self, facts: Facts, data: QueryDict | None, dilemma: Document) -> None:
        self._facts = facts
        began = {str(number): each for number, each in enumerate(dilemma.get("choices", [{}, {}]))}
        if data is None:
            self.rows = [self._row(number, None, each) for number, each in began.items()]
            numbers = {each.get("name", "").casefold(): number for number, each in reversed(began.items())}
            self.default = numbers[dilemma.get("default", "").casefold()]
            return
        sent = _sent_rows(data, "choice", MAX_CHOICES)
        self.rows = [self._row(number, data, began.get(number, {})) for number, _ in sent]
        self.default = str(data.get("default"))
        if data.get("do") == "add choice" and self.has_room:
            self.rows.append(self._row(_next_number(each.number for each in self.rows), None, {}))
            _focus(self.rows[-1].form)

    @property
    def has_room(self) -> bool:
        return len(self.rows) < MAX_CHOICES

    @property
    def forms(self) -> list[Form]:
        return [form for row in self.rows for form in (row.form, *row.edits.forms)]

    def document(self) -> Document:
        choices = {row.number: row.form.cleaned_data | {"edits": row.edits.documents()} for row in self.rows}
        return {
            "choices": list(choices.values()),
            "default": choices.get(self.default, {}).get("name", BLANK),
        }

    def _row(self, number: str, data: QueryDict | None, initial: Document) -> ChoiceRow:
        edits = EditRows(f"choice-{number}-edits", self._facts, data, initial.get("edits", ()))
        return ChoiceRow(number, ChoiceForm(data, initial=initial, prefix=f"choice-{number}"), edits)


def _sent_rows(data: QueryDict, prefix: str, most: int) -> Iterator[tuple[str, str]]:
    """Yields the number and the type of each row that was sent, less any that the GM is removing."""
    for named in data.getlist(prefix)[:most]:
        number, _, key = named.partition(" ")
        if re.fullmatch(r"[0-9]{1,5}", number) and data.get("do") != f"drop {prefix}-{number}":
            yield number, key


def _next_number(numbers: Iterable[str]) -> str:
    return str(max(map(int, numbers), default=-1) + 1)


def _focus(form: Form) -> None:
    """The page is drawn again for a new row, and this brings the browser back to it."""
    next(iter(form.fields.values())).widget.attrs["autofocus"] = True


def _reword(form: Form) -> None:
    """A schema's words are for programs, which have no menus."""
    for name, field in form.fields.items():
        field.label, field.help_text = _LABELS.get(name, field.label), _HINTS.get(name, field.help_text)
    if "negate" in form.fields:
        form.fields["negate"] = form.fields.pop("negate")
        form.fields["negate"].help_text = ""
