"""The map editor. In the lobby it paints the game's scenario, and in play it makes a GM's edit."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.http import HttpResponse
from django.utils.http import urlencode
from pydantic import ValidationError

from newdawn.atlas.hexes import column_runs
from newdawn.core import storage
from newdawn.core.schema import MAX_AMOUNT, MAX_NAME, describe
from newdawn.engine.gm.edits import EditRefusedError
from newdawn.engine.gm.edits.painting import MAX_HANDED_OVER, PaintMap, strokes_in_words
from newdawn.engine.gm.edits.strokes import MAX_PAINTED, MAX_STROKES
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.scenario.painting import MAX_MOVED, Painting, StartStroke
from newdawn.engine.world import World
from newdawn.factions.rules.state import Rival
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.setup.choices import choices_of, opening_rules
from newdawn.hosting.setup.lobby_scenario import change_scenario
from newdawn.hosting.setup.openings import opening_scenario
from newdawn.web.gm.console import Console, lobby_view
from newdawn.web.gm.edits.map_page import part_of_map, scenario_chart, true_chart
from newdawn.web.gm.forms import ProseField, SilenceField
from newdawn.web.ui.flags import Flags
from newdawn.web.ui.forms import Form
from newdawn.web.ui.maps.chart import Chart
from newdawn.web.ui.maps.geometry import HEX
from newdawn.web.ui.maps.terrain import RELIEFS
from newdawn.web.ui.maps.view import asked_view

_LIMITS = {
    "strokes": MAX_STROKES,
    "hexes": MAX_PAINTED,
    "handed_over": MAX_HANDED_OVER,
    "moved": MAX_MOVED,
    "amount": MAX_AMOUNT,
    "name": MAX_NAME,
}


class _Start(NamedTuple):
    name: str
    hex: str | None


class PaintingForm(Form):
    """The script fills in the hidden fields."""

    strokes = forms.JSONField(widget=forms.HiddenInput, required=False)
    # It is handed back once the strokes are saved, so that the browser forgets just those.
    batch = forms.SlugField(widget=forms.HiddenInput, required=False, max_length=40)
    reason = ProseField(rows=1, help_text="For the audit log. No player is told it.")
    silent = SilenceField()

    def __init__(self, *args: Any, started: bool) -> None:
        super().__init__(*args)
        self.fields["reason"].required = started
        if not started:
            del self.fields["silent"]

    def painting(self) -> Painting:
        if not self.cleaned_data["strokes"]:
            raise EditRefusedError("There are no strokes to save.")
        try:
            return Painting(strokes=self.cleaned_data["strokes"])
        except ValidationError as error:
            fault = error.errors()[0]
            number = next((step + 1 for step in fault["loc"] if isinstance(step, int)), None)
            raise EditRefusedError(
                f"Stroke {number}: {describe(fault, 3)}" if number else describe(fault)
            ) from None


@lobby_view
def editor(console: Console) -> HttpResponse:
    form = PaintingForm(console.sent("paint"), started=bool(console.game.started))
    if form.is_valid():
        with console.attempt(form):
            done = (_edit_world if console.game.started else _change_scenario)(console, form)
            return console.done(done, _address(console, saved=form.cleaned_data["batch"]))
    view, source = asked_view(console.request), _address(console)
    if console.game.started:
        chart = true_chart(console.world, console.rules, source=source, view=view)
        if view:
            return part_of_map(console, chart)
        return _page(console, form, chart, console.world, console.rules, starts={})
    rules = opening_rules(console.game)
    try:
        scenario = opening_scenario(console.game)
    except RefusedError:
        return console.done("", console.url("sheets"))
    chart = scenario_chart(scenario, rules, source=source, view=view)
    if view:
        return part_of_map(console, chart)
    return _page(console, form, chart, scenario, rules, _starts(scenario))


def _starts(scenario: Scenario) -> dict[str, _Start]:
    """The starts that can be moved, by what a stroke calls them."""
    founded = scenario.state.nations if scenario.state else {}
    factions = {key: each for key, each in scenario.factions_in_order().items() if key not in founded}
    starts = {
        key: _Start(each.name, each.start) for key, each in factions.items() if each.role != "scavengers"
    }
    roles = {each.start: each.role for each in scenario.factions.values()}
    for start in scenario.starts:
        if start.hex not in roles:
            starts[start.hex] = _Start(f"Spare start from {start.hex}", start.hex)
        elif roles[start.hex] == "scavengers":
            starts |= {label: _Start(f"Camp from {label}", label) for label in start.hexes}
    return starts


def _address(console: Console, **query: str) -> str:
    at = {"at": "start"} if console.request.GET.get("at") else {}
    return f"{console.url('map_editor')}?{urlencode(at | query)}".removesuffix("?")


def _edit_world(console: Console, form: PaintingForm) -> str:
    strokes, values = form.painting().strokes, form.cleaned_data
    if "turn" not in console.request.POST:
        raise RefusedError(
            "The game has started since this page was opened. Look at the map, and save again."
        )
    for number, stroke in enumerate(strokes, 1):
        if isinstance(stroke, StartStroke):
            raise EditRefusedError(f"Stroke {number}: A start cannot be moved once the game has begun.")
    edit = PaintMap(strokes=[each for each in strokes if not isinstance(each, StartStroke)])
    edit_world(console.named_turn, edit, values["reason"], console.user, console.at, silent=values["silent"])
    return f"{edit.describe(console.world.factions)}."


def _change_scenario(console: Console, form: PaintingForm) -> str:
    game, painting, reason = console.game, form.painting(), form.cleaned_data["reason"]

    def paint(scenario: Scenario, rules: Ruleset) -> Scenario:
        painted = painting.applied_to(scenario, rules, choices_of(game).seed)
        if storage.digest(painted) == storage.digest(scenario):
            raise EditRefusedError("That would change nothing.")
        return painted

    seats = {seat.faction: Rival(seat.faction, seat.name) for seat in game.seats.all()}
    done = f"{PaintMap.title} ({strokes_in_words(painting.strokes, seats)})."
    change_scenario(game, paint, by=console.user, note=f"{done} Reason: {reason}" if reason else done)
    return done


def _page(
    console: Console,
    form: PaintingForm,
    chart: Chart,
    painted: World | Scenario,
    rules: Ruleset,
    starts: Mapping[str, _Start],
) -> HttpResponse:
    standing = {
        key: painted.factions[key].name for key in painted.factions if not painted.factions[key].fallen
    }
    names = dict(sorted(standing.items(), key=lambda item: item[1]))
    regions, flags = sorted(painted.regions, key=lambda each: each.name), Flags(console.game.pk)
    return console.render(
        "map_editor",
        tab="edit" if console.game.started else "setup",
        form=form,
        chart=chart,
        rules=rules,
        factions=names,
        starts=starts,
        deposits={key: rules.goods[key].name for key in rules.deposits},
        regions=regions,
        limits=_LIMITS,
        for_script={
            "key": f"{console.user.pk}/{console.game.pk}",
            "columns": column_runs(painted.hexes),
            "places": {label: each.name for label, each in painted.places.items()},
            "water": [key for key, each in rules.terrain.items() if each.water],
            "shapes": RELIEFS | {"hex": HEX},
            "names": {
                key: each.name
                for table in (rules.terrain, rules.features, rules.goods)
                for key, each in table.items()
            }
            | names
            | {key: each.name for key, each in starts.items()},
            "colours": {key: flags.of(key).colour for key in names},
            "starts": {key: each.hex for key, each in starts.items()},
            "limits": _LIMITS,
        },
    )
