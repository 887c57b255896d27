"""The form of a plot item. It is made of many small forms."""

from collections.abc import Iterator

from django import forms
from django.http import QueryDict

from newdawn.core.lookup import in_order
from newdawn.core.orders import options
from newdawn.engine.plot.conditions import Facts
from newdawn.engine.plot.items import Item, Kind
from newdawn.engine.plot_state import Document
from newdawn.web.gm.forms import NameField
from newdawn.web.gm.plot.rows import ChoiceRows, ConditionRows, EditRows
from newdawn.web.ui.editor import MarkdownField
from newdawn.web.ui.fields import ListField
from newdawn.web.ui.forms import Form
from newdawn.web.ui.versioned import VersionedForm
from newdawn.web.ui.widgets import Menu

_MATCH = [("all", "All of the conditions"), ("any", "Any one of the conditions")]


class MainForm(VersionedForm):
    use_required_attribute = False

    title = NameField(widget=forms.TextInput({"required": True}))
    text = MarkdownField(required=False, help_text="What the faction reads in its report.")
    public = forms.BooleanField(
        required=False,
        label="Print it in the gazette",
        help_text="Only for an item that is for every faction.",
    )
    turn = forms.IntegerField(required=False, label="Month")
    match = forms.ChoiceField(choices=_MATCH, label="It needs", help_text="Add the conditions below.")

    def __init__(self, facts: Facts, data: QueryDict | None, initial: Document, saved: str) -> None:
        super().__init__(saved, data, initial)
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


class ObjectiveForm(Form):
    use_required_attribute = False

    match = forms.ChoiceField(choices=_MATCH, label="It needs", help_text="Add the conditions below.")
    months = forms.IntegerField(
        required=False, min_value=1, label="Turns to achieve it in", help_text="Leave it empty for no limit."
    )
    outcome = MarkdownField(rows=3, required=False, label="What the player reads on achieving it")


class ItemForm:
    """`initial` is an item's document, or as much of one as is known. `saved` is the stored item's text."""

    def __init__(
        self, kind: Kind, facts: Facts, data: QueryDict | None, initial: Document, saved: str
    ) -> None:
        when, dilemma, objective = (initial.get(key, {}) for key in ("when", "dilemma", "objective"))
        self.kind = kind
        self.main = MainForm(facts, data, initial | when, saved)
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
        del values["version"]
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
