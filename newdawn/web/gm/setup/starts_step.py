"""The wizard's Starts step: each nation's name, capital and point buy, and the check of the map."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict

from newdawn.core.schema import MAX_NAME
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.document import Faction, Purchase, Scenario
from newdawn.engine.scenario.playable import review, steps
from newdawn.hosting.setup import worlds
from newdawn.web.gm.console import Console
from newdawn.web.gm.forms import NameField
from newdawn.web.gm.setup.steps import onward, opening_map, show_step
from newdawn.web.ui.forms import Form

_AS_IT_IS = "as it is"
_MOVES_NAMED = 12


def _propose_all(scenario: Scenario, rules: Ruleset, seed: int) -> Scenario:
    return steps.propose_starts(scenario, rules, seed, again=scenario.majors)


# By the value of its button: a step, and what to say of it.
_TOOLS: dict[str, tuple[worlds.Step, str]] = {
    "propose": (_propose_all, "Proposed new starts."),
    "deposits": (steps.scatter_deposits, "Scattered the deposits again."),
    "scavengers": (steps.place_scavengers, "Placed the scavengers again."),
    "mend_all": (review.mend_all, "Mended the map."),
}


class NationsForm(Form):
    """A row for each nation. Only what the GM changed is saved, so a player's own change is not undone."""

    def __init__(self, data: QueryDict | None, scenario: Scenario, rules: Ruleset) -> None:
        super().__init__(data)
        made = scenario.state.nations if scenario.state else {}
        self.factions = {
            key: each for key, each in scenario.factions_in_order().items() if each.role in ("major", "minor")
        }
        for key, each in self.factions.items():
            fields: dict[str, forms.Field] = {
                "name": NameField(label="Name", max_length=MAX_NAME, initial=each.name)
            }
            if key not in made:
                place = scenario.places.get(each.start or "")
                fields["capital"] = forms.CharField(
                    label="Capital",
                    required=False,
                    initial=place.name if place else each.start,
                    widget=forms.TextInput({"list": "places", "autocomplete": "off"}),
                )
            if each.role == "major":
                fields["point_buy"] = _point_buy_field(each, rules, is_made=key in made)
            for name, field in fields.items():
                field.show_hidden_initial = True
                field.widget.attrs["aria-label"] = f"{field.label} of {each.name}"
                self.fields[f"{key}-{name}"] = field

    def rows(self) -> list[tuple[str, list[forms.BoundField | None]]]:
        names = ("name", "capital", "point_buy")
        return [
            (key, [self[f"{key}-{name}"] if f"{key}-{name}" in self.fields else None for name in names])
            for key in self.factions
        ]

    def changed(self, name: str) -> dict[str, str]:
        changed = self.changed_data
        return {
            key: self.cleaned_data[f"{key}-{name}"] for key in self.factions if f"{key}-{name}" in changed
        }


def _point_buy_field(faction: Faction, rules: Ruleset, *, is_made: bool) -> forms.Field:
    options = [("", "The player's")]
    if not is_made:
        options += [(key, f"Fixed: {preset.name}") for key, preset in rules.presets.items()]
    bought = faction.point_buy
    if bought is None:
        chosen = ""
    elif bought.preset in dict(options) and bought == Purchase(bought.preset):
        chosen = bought.preset
    else:
        chosen = _AS_IT_IS
    if is_made or chosen == _AS_IT_IS:
        options.append((_AS_IT_IS, "Fixed as it is"))
    return forms.ChoiceField(label="Point buy", choices=options, required=False, initial=chosen)


def starts(console: Console) -> HttpResponse:
    context = opening_map(console)
    if not context:
        return show_step(console, "starts")
    scenario, rules = context["scenario"], context["rules"]
    form = NationsForm(console.request.POST or None, scenario, rules)
    if form.is_valid():
        with console.attempt(form):
            _save(console, form)
            return _use_tool(console) or onward(console, "starts")
    places = sorted(scenario.places.values(), key=lambda place: -place.population)
    checked: dict[str, Any] = {"review": review.review(scenario, rules), "places": places}
    return show_step(console, "starts", form=form, **context | checked)


def _save(console: Console, form: NationsForm) -> None:
    point_buys = {
        key: Purchase(None if chosen == _AS_IT_IS else chosen) if chosen else None
        for key, chosen in form.changed("point_buy").items()
    }
    names, capitals = form.changed("name"), form.changed("capital")
    worlds.arrange(console.game, names=names, capitals=capitals, point_buys=point_buys, by=console.user)


def _use_tool(console: Console) -> HttpResponse | None:
    """Every button sends the nations too, so that nothing typed is lost."""
    pressed, _, finding = console.pressed.partition(" ")
    tools = _TOOLS | {"mend": (partial(review.mend, key=finding), "Mended the map.")}
    if pressed not in tools:
        return None
    step, note = tools[pressed]
    moves = worlds.take_step(console.game, step, by=console.user, note=note)
    more = [f"So did {len(moves) - _MOVES_NAMED} more."] if len(moves) > _MOVES_NAMED else []
    return console.done(" ".join([note, *moves[:_MOVES_NAMED], *more]))
