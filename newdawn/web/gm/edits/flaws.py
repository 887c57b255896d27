"""The flaw register: what each faction believes of its Meta-Caps, beside the truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from django import forms
from django.http import HttpResponse

from newdawn.core.lookup import in_order
from newdawn.engine.briefing.figures import design_sheet
from newdawn.engine.gm.edits.flaws import AddFlaw, FlawEdit, RemoveFlaw, RevealFlaw, WaiveFlaw
from newdawn.engine.gm.rule_changes import design_figures
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.world import Nation
from newdawn.research.rules.catalogue import Catalogue
from newdawn.research.rules.flaws import hidden_in, possible_flaws
from newdawn.research.rules.schema import Flaw
from newdawn.research.rules.state import Defect, MetaCap
from newdawn.web.gm.console import Console, unsealed_view
from newdawn.web.gm.edits.editing import key_of, make_edit
from newdawn.web.gm.forms import ReasonForm

_CHANGES: dict[str, type[FlawEdit]] = {key_of(kind): kind for kind in (WaiveFlaw, RevealFlaw, RemoveFlaw)}


@dataclass(frozen=True)
class Entry:
    key: str
    flaw: Flaw
    hidden: bool
    form: ReasonForm


@dataclass(frozen=True)
class Line:
    nation: Nation
    metacap: MetaCap
    entries: list[Entry]
    figures: list[tuple[str, int | Decimal, int | Decimal]]
    """Of the designs that use it: what, as believed, and as it is."""


class AssignForm(ReasonForm):
    flaw = forms.ChoiceField(error_messages={"invalid_choice": "That Meta-Cap cannot be given that flaw."})
    field_order = ["flaw"]

    def __init__(self, console: Console) -> None:
        super().__init__(console.sent("assign"), prefix="assign")
        nation, rules, groups = console.nation, console.rules, []
        for each in reversed(in_order(nation.research.metacaps)):
            possible = possible_flaws(each, hidden_in(console.world.secrets, nation.id, each.id), rules)
            if each.researched and possible:
                labels = [(f"{each.id} {key}", f"{each.name}: {rules.flaws[key].name}") for key in possible]
                groups.append((each.name, labels))
        field = self.fields["flaw"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose\N{HORIZONTAL ELLIPSIS}"), *groups]


@unsealed_view
def flaws(console: Console) -> HttpResponse:
    assign = AssignForm(console)
    if assign.is_valid():
        metacap, flaw = assign.cleaned_data["flaw"].split()
        with console.attempt(assign):
            edit = AddFlaw(faction=console.nation.id, metacap=metacap, flaw=flaw)
            return make_edit(console, edit, assign)
    lines = [line for nation in in_order(console.world.nations) for line in _lines(console, nation)]
    sent = [(line, entry) for line in lines for entry in line.entries if entry.form.is_valid()]
    for line, entry in sent:
        kind = _CHANGES[console.pressed.split()[0]]
        with console.attempt(entry.form):
            change = kind(type=key_of(kind), faction=line.nation.id, metacap=line.metacap.id, flaw=entry.key)
            return make_edit(console, change, entry.form)
    return console.render(
        "flaws",
        rules=console.rules,
        flawed=[line for line in lines if line.entries],
        sound=[line.metacap for line in lines if line.nation is console.nation and not line.entries],
        assign=assign,
    )


def _lines(console: Console, nation: Nation) -> Iterator[Line]:
    for metacap in reversed(in_order(nation.research.metacaps)):
        hidden, entries = hidden_in(console.world.secrets, nation.id, metacap.id), []
        for defect in (*hidden, *metacap.flaws):
            prefix = f"{nation.id}-{metacap.id}-{defect.flaw}"
            form = ReasonForm(console.sent(*(f"{change} {prefix}" for change in _CHANGES)), prefix=prefix)
            entries.append(Entry(defect.flaw, console.rules.flaws[defect.flaw], defect in hidden, form))
        figures = list(_misjudged(nation, metacap, hidden, console.rules)) if hidden else []
        yield Line(nation, metacap, entries, figures)


def _misjudged(
    nation: Nation, metacap: MetaCap, hidden: tuple[Defect, ...], rules: Ruleset
) -> Iterator[tuple[str, int | Decimal, int | Decimal]]:
    views = Catalogue(nation.research, rules), Catalogue(nation.research, rules, {metacap.id: hidden})
    for design in in_order(nation.research.designs):
        if metacap.id in design.flaw_bearers:
            believed, true = (
                design_figures(design.name, design_sheet(each[design.id]), rules) for each in views
            )
            for label in dict.fromkeys([*believed, *true]):
                if believed.get(label, 0) != true.get(label, 0):
                    yield label, believed.get(label, 0), true.get(label, 0)
