"""A battle on paper, between the faction's own designs or its guesses at a rival's."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse, QueryDict
from pydantic import BaseModel
from pydantic import ValidationError as ModelError

from newdawn.core import lookup
from newdawn.core.orders import options, word_options
from newdawn.core.schema import describe
from newdawn.core.tokens import OrderSyntaxError, Tokens
from newdawn.engine.forecast.estimates import imagined
from newdawn.military.rules.combat.wargame import (
    Contingent,
    Guess,
    GuessedPart,
    IllegalWarGameError,
    Odds,
    WarGameQuery,
    war_game,
)
from newdawn.military.rules.schema import Stance
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.designs import in_use
from newdawn.research.rules.project_orders import ResearchMetaCap
from newdawn.web.play.research.designer import sketches
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.access import reads_and_writes
from newdawn.web.ui.fields import ListField, whole_number
from newdawn.web.ui.forms import Form
from newdawn.web.ui.widgets import Column, Menu, Options, Rows

Model = TypeVar("Model", bound=BaseModel)

GUESSES = {"guess_a": "Guess A", "guess_b": "Guess B"}


def _row(model: type[Model], number: int, values: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(values)
    except ModelError as faults:
        raise ValidationError([f"Row {number}, {describe(fault)}" for fault in faults.errors()]) from None


class ForceField(forms.Field):
    def __init__(self, designs: Options, **kwargs: Any) -> None:
        widget = Rows(
            Column("design", "Design", Menu(designs)),
            Column("units", "Units", forms.NumberInput({"min": 1}), "10"),
            Column("experience", "Exp.", forms.NumberInput({"min": 0}), "0"),
            Column("stance", "Stance", Menu(word_options(Stance), blank="Usual")),
            least=2,
        )
        super().__init__(widget=widget, **kwargs)

    def to_python(self, value: Any) -> list[Contingent]:
        return [self._contingent(number, *row) for number, row in enumerate(value, 1)]

    def _contingent(self, number: int, design: str, units: str, experience: str, stance: str) -> Contingent:
        values = {
            "design": design,
            "units": whole_number(units, f"the units in row {number}"),
            "experience": whole_number(experience or "0", f"the experience in row {number}"),
            "stance": stance or None,
        }
        return _row(Contingent, number, values)


class PartsField(forms.Field):
    def __init__(self, types: Options) -> None:
        caps = Column("caps", "Caps", forms.TextInput({"autocapitalize": "off"}))
        hint = "A unit needs one propulsion. Write caps as in an order: range 3, firepower 2."
        widget = Rows(Column("type", "Type", Menu(types)), caps)
        super().__init__(widget=widget, label="Parts", help_text=hint, required=False)

    def to_python(self, value: Any) -> list[GuessedPart]:
        return [
            _row(GuessedPart, number, {"type": kind, "caps": self._caps(number, text)})
            for number, (kind, text) in enumerate(value, 1)
        ]

    def _caps(self, number: int, text: str) -> Any:
        try:
            tokens = Tokens(text)
            caps = ResearchMetaCap.term("caps").read(tokens, "caps") if tokens else {}
            if tokens:
                raise tokens.expected("a comma")
        except OrderSyntaxError as fault:
            raise ValidationError(f"Row {number}: {fault}.") from None
        return caps


class GuessForm(Form):
    def __init__(self, visit: Visit, data: QueryDict | None, prefix: str) -> None:
        super().__init__(data, prefix=prefix, use_required_attribute=False)
        self.title = GUESSES[prefix]
        self.fields["template"] = forms.CharField(widget=Menu(options(visit.rules.templates)), required=False)
        self.fields["parts"] = PartsField(options(visit.rules.metacap_types))

    def guess(self) -> Guess | None:
        if not self.is_valid():
            return None
        if not all(self.cleaned_data.values()):
            self.add_error(None, "Give this guess a template and at least one part.")
            return None
        return self.build(Guess, self.cleaned_data)


class WarGameForm(Form):
    def __init__(self, visit: Visit, data: QueryDict | None) -> None:
        super().__init__(data)
        self.rules = visit.rules
        self.research = imagined(visit.briefing, sketches(visit), self.rules)
        catalogue = Catalogue(self.research, self.rules)
        # The armed come first, since few would send a Farm to war.
        own = sorted(in_use(self.research), key=lambda each: (not catalogue[each.id].weapons, each.name))
        designs = [*GUESSES.items(), *((each.id, each.name) for each in own)]
        sent = lookup.find(self.research.designs, visit.request.GET.get("attacker", ""))
        self.fields["attacker"] = ForceField(designs, initial=[(sent.id, "10", "0", "")] if sent else None)
        self.fields["defender"] = ForceField(designs, help_text="It has the cover of the ground.")
        self.fields["terrain"] = forms.CharField(
            widget=Menu(options(self.rules.terrain), None), initial="open"
        )
        self.fields["features"] = ListField(options(self.rules.features), required=False)
        self.guesses = {key: GuessForm(visit, data, key) for key in GUESSES}

    def odds(self) -> Odds | None:
        """Work out the battle's odds. If there are none, this form or a guess's has the errors."""
        if not self.is_valid():
            return None
        sides: dict[str, list[Contingent]] = {key: self.cleaned_data[key] for key in ("attacker", "defender")}
        used = {each.design for force in sides.values() for each in force}
        guesses: dict[object, Guess | None] = {
            key: form.guess() for key, form in self.guesses.items() if key in used
        }
        if not all(guesses.values()):
            self.add_error(None, "A guessed design is not complete.")
            return None
        forces = {
            side: [
                each.model_copy(update={"design": guesses.get(each.design, each.design)}) for each in force
            ]
            for side, force in sides.items()
        }
        query = self.build(WarGameQuery, self.cleaned_data | forces)
        try:
            return war_game(query, self.research, self.rules) if query else None
        except IllegalWarGameError as illegal:
            self.add_error(None, ValidationError(illegal.problems))
            return None


@reads_and_writes
@seat_view
def wargame(visit: Visit) -> HttpResponse:
    form = WarGameForm(visit, visit.request.POST if visit.request.method == "POST" else None)
    odds = form.odds()
    return visit.render(
        "forces/wargame", tab="forces", status=400 if form.errors else 200, form=form, odds=odds
    )
