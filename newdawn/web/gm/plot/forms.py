"""The form of a plot item. It is many small forms, and buttons that save nothing add and remove its rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from django import forms
from django.http import QueryDict
from pydantic import BaseModel

from newdawn.core.lookup import in_order
from newdawn.core.orders import Choices, options
from newdawn.core.terms import MAX_LISTED
from newdawn.engine.gm.edits import EDITS, Edit
from newdawn.engine.gm.edits.base import FACTION_FIELDS
from newdawn.engine.plot.conditions import CONDITIONS, MAX_CONDITIONS, RECIPIENT, Condition, Facts
from newdawn.engine.plot.items import MAX_CHOICES, Item, Kind, items_of
from newdawn.engine.plot_state import Document
from newdawn.web.gm.forms import BLANK, NameField, SchemaForm
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.fields import ListField
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Menu

Part = TypeVar("Part", bound=BaseModel)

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
_MATCH = [("all", "All of the conditions"), ("any", "Any one of the conditions")]


class _KeptForm(Form):
    """Carries an edit that has no form here."""

    kept = forms.JSONField(widget=forms.HiddenInput)


class Rows(Generic[Part]):
    """A list of conditions or of edits. A hidden field gives each row's number and type."""

    noun: str
    most: int
    kinds: Mapping[str, type[Part]]

    def __init__(
        self, prefix: str, facts: Facts, data: QueryDict | None, given: Sequence[Document] = ()
    ) -> None:
        self.prefix, self.facts = prefix, facts
        self.rows: list[dict[str, Any]] = []
        for number, each in enumerate(given if data is None else ()):
            self._append(str(number), each["type"], None, each)
        # A list that is sent empty counts as cleared only in a form that began with it.
        began = {(str(number), each["type"]): each for number, each in enumerate(given)}
        for named in data.getlist(prefix)[: self.most] if data else ():
            number, _, kind = named.partition(" ")
            if (
                kind in self.kinds
                and _is_number(number)
                and data
                and data.get("do") != f"drop {prefix}-{number}"
            ):
                self._append(number, kind, data, began.get((number, kind), {}))
        if (
            data
            and data.get("do") == f"add {prefix}"
            and self.has_room
            and data.get(f"{prefix}-new") in self.kinds
        ):
            number = max((int(row["number"]) for row in self.rows), default=-1) + 1
            self._append(str(number), str(data[f"{prefix}-new"]), None, {})
            _focus(self.rows[-1]["form"])

    def choices(self, kind: type[Part]) -> Choices:
        raise NotImplementedError

    @property
    def has_room(self) -> bool:
        return len(self.rows) < self.most

    @property
    def menu(self) -> list[tuple[str, str]]:
        return [(key, self._title(key)) for key in self.kinds if key not in _WITHOUT_FORMS]

    @property
    def forms(self) -> list[Form]:
        return [row["form"] for row in self.rows]

    def documents(self) -> list[object]:
        """Returns the rows' values. One that has a fault is None, and its form has the error."""
        return [
            form.made() if isinstance(form, SchemaForm) else form.is_valid() and form.cleaned_data["kept"]
            for form in self.forms
        ]

    def _title(self, key: str) -> str:
        return str(getattr(self.kinds[key], "title"))  # noqa: B009

    def _append(self, number: str, key: str, data: QueryDict | None, initial: Document) -> None:
        kind, common = self.kinds[key], {"prefix": f"{self.prefix}-{number}", "use_required_attribute": False}
        form: Form
        if key in _WITHOUT_FORMS:
            form = _KeptForm(data, initial={"kept": initial}, **common)
        else:
            initial = ({"faction": RECIPIENT} if "faction" in kind.model_fields else {}) | initial
            form = SchemaForm(kind, data, choices=self.choices(kind), initial=initial, **common)
            _reword(form)
        self.rows.append({"number": number, "type": key, "title": self._title(key), "form": form})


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


class MainForm(Form):
    use_required_attribute = False

    title = NameField()
    text = MarkdownField(required=False, help_text="What the faction reads in its report.")
    public = forms.BooleanField(
        required=False,
        label="Print it in the gazette",
        help_text="Only for an item that is for every faction.",
    )
    turn = forms.IntegerField(required=False, label="Month")
    match = forms.ChoiceField(choices=_MATCH, label="It needs")

    def __init__(self, facts: Facts, data: QueryDict | None, initial: Document) -> None:
        super().__init__(data, initial=initial)
        world = facts.world
        factions = options({each.id: each for each in in_order(world.factions) if each.role != "scavengers"})
        self.fields["to"] = ListField(
            factions,
            required=False,
            label="For",
            help_text="With none ticked, it is for every major faction.",
        )
        months = sorted({*range(world.month, world.month + 120), initial.get("turn") or world.month})
        dates = [(str(each), f"{world.calendar.date_name(each)} (month {each})") for each in months]
        self.fields["turn"].widget = Menu(dates, blank="As soon as it can")
        self.fields["turn"].help_text = "It fires as that month ends. With conditions, this is the earliest."


class DilemmaForm(Form):
    use_required_attribute = False

    months = forms.IntegerField(initial=1, min_value=1, label="Turns to answer in")


class ChoiceForm(Form):
    use_required_attribute = False

    name = NameField(help_text="The words on its button.")
    text = MarkdownField(rows=2, required=False, label="What the player knows beforehand")
    outcome = MarkdownField(rows=3, required=False, label="What the player reads afterwards")


class ObjectiveForm(Form):
    use_required_attribute = False

    match = forms.ChoiceField(choices=_MATCH, label="It needs")
    months = forms.IntegerField(
        required=False, min_value=1, label="Turns to achieve it in", help_text="Leave it empty for no limit."
    )
    outcome = MarkdownField(rows=3, required=False, label="What the player reads on achieving it")


class ChoiceRows:
    """A dilemma's choices. Each has its own edits, and one is the default."""

    def __init__(self, facts: Facts, data: QueryDict | None, dilemma: Document) -> None:
        self._facts = facts
        self.rows: list[dict[str, Any]] = []
        self.default = data.get("default", "") if data else "0"
        for number, each in enumerate(dilemma.get("choices", [{}, {}]) if data is None else ()):
            self._append(str(number), None, each)
            if each and each["name"].casefold() == dilemma["default"].casefold():
                self.default = str(number)
        began = {str(number): each for number, each in enumerate(dilemma.get("choices", ()))}
        for named in data.getlist("choice")[:MAX_CHOICES] if data else ():
            if _is_number(named) and data and data.get("do") != f"drop choice-{named}":
                self._append(named, data, began.get(named, {}))
        if data and data.get("do") == "add choice" and self.has_room:
            self._append(str(max((int(row["number"]) for row in self.rows), default=-1) + 1), None, {})
            _focus(self.rows[-1]["form"])

    @property
    def has_room(self) -> bool:
        return len(self.rows) < MAX_CHOICES

    @property
    def forms(self) -> list[Form]:
        return [form for row in self.rows for form in (row["form"], *row["edits"].forms)]

    def document(self) -> Document:
        choices = {
            row["number"]: row["form"].cleaned_data | {"edits": row["edits"].documents()} for row in self.rows
        }
        return {
            "choices": list(choices.values()),
            "default": choices.get(self.default, {}).get("name", BLANK),
        }

    def _append(self, number: str, data: QueryDict | None, initial: Document) -> None:
        edits = EditRows(f"choice-{number}-edits", self._facts, data, initial.get("edits", ()))
        form = ChoiceForm(data, initial=initial, prefix=f"choice-{number}")
        self.rows.append({"number": number, "form": form, "edits": edits})


class ItemForm:
    """`initial` is an item's document, or as much of one as is known."""

    def __init__(self, kind: Kind, facts: Facts, data: QueryDict | None, initial: Document) -> None:
        when, dilemma, objective = (initial.get(key, {}) for key in ("when", "dilemma", "objective"))
        self.kind = kind
        self.main = MainForm(facts, data, initial | when)
        self.conditions = ConditionRows("when", facts, data, when.get("conditions", ()))
        self.edits = EditRows("edits", facts, data, initial.get("edits", ()))
        if kind == "dilemma":
            self.dilemma = DilemmaForm(data, initial=dilemma, prefix="dilemma")
            self.choices = ChoiceRows(facts, data, dilemma)
        elif kind == "objective":
            self.objective = ObjectiveForm(data, initial=objective, prefix="objective")
            self.goals = ConditionRows("goal", facts, data, objective.get("conditions", ()))
            self.rewards = EditRows("reward", facts, data, objective.get("edits", ()))

    def keep_as_typed(self) -> None:
        """Has the form shown again without being judged, after a row was added or removed."""
        for form in self._forms():
            form.errors.clear()

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in self._forms())

    def made(self) -> Item | None:
        """Returns the item if every part of the form is valid."""
        if self.has_errors:
            return None
        values = dict(self.main.cleaned_data)
        when = {"turn": values.pop("turn"), "match": values.pop("match")}
        values |= {
            "when": when | {"conditions": self.conditions.documents()},
            "edits": self.edits.documents(),
        }
        if self.kind == "dilemma":
            values["dilemma"] = self.dilemma.cleaned_data | self.choices.document()
        elif self.kind == "objective":
            parts = {"conditions": self.goals.documents(), "edits": self.rewards.documents()}
            values["objective"] = self.objective.cleaned_data | parts
            if not self.goals.rows:
                self.objective.add_error(None, "Add at least one condition that the faction must meet.")
        return None if self.has_errors else self.main.build(Item, values)

    def _forms(self) -> Iterator[Form]:
        yield from (self.main, *self.conditions.forms, *self.edits.forms)
        if self.kind == "dilemma":
            yield from (self.dilemma, *self.choices.forms)
        elif self.kind == "objective":
            yield from (self.objective, *self.goals.forms, *self.rewards.forms)


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 6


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
