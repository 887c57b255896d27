"""The map as it truly is, and editing a hex on it."""

from collections import defaultdict

from django.http import Http404, HttpResponse
from django.shortcuts import render
from msgspec.structs import replace

from newdawn.atlas.hexes import around
from newdawn.atlas.places import find_hex, place_name
from newdawn.core.lookup import in_order
from newdawn.economy.rules.state import Structure
from newdawn.engine.gm.edits.base import Edit
from newdawn.engine.gm.edits.land import NOBODY, ChangeHex
from newdawn.engine.gm.edits.relics import HideRelic, RemoveRelic
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.engine.scenario.document import Scenario
from newdawn.engine.world import Nation, World
from newdawn.factions.rules.state import Rival
from newdawn.military.rules.state import Batch
from newdawn.web.gm.console import Console, gm_view
from newdawn.web.gm.edits.editing import edit_form, try_edits
from newdawn.web.ui.machines import Machine
from newdawn.web.ui.maps.chart import Chart
from newdawn.web.ui.maps.drawing import draw_ground
from newdawn.web.ui.maps.geometry import at, box_round
from newdawn.web.ui.maps.pieces import Force, forces_of, structures_of
from newdawn.web.ui.maps.view import MapView, asked_view

# How far round the picked hex a map is shown, if the whole would be too small to pick from.
NEAR = 8


def true_chart(
    world: World,
    rules: Ruleset,
    *,
    source: str = "",
    view: MapView | None = None,
    home: MapView | None = None,
) -> Chart:
    """The world with nothing hidden. `source` is the page from which a large map fetches each view."""
    chart = draw_ground(world.hexes, world.factions, rules, view=view, home=home)
    chart.source, chart.credit = source, world.credit
    chart.add_names(world.places, world.regions, {each.capital for each in world.nations.values()})
    forces: dict[str, list[Force]] = defaultdict(list)
    built: dict[str, dict[str, list[Machine]]] = defaultdict(dict)
    for nation in () if chart.is_overview else in_order(world.nations):
        for label, force in forces_of(nation, rules):
            forces[label].append(force._replace(title=f"{nation.name}: {force.title}"))
        for label, machines in structures_of(nation, rules).items():
            built[label][nation.id] = machines
    for label in sorted(forces.keys() | built.keys()):
        chart.add_pieces(label, forces[label], built[label])
    for label in world.secrets.relics:
        chart.add_signs(label, "relic")
    for nation in in_order(world.nations):
        if nation.territory:
            chart.add_signs(nation.capital, "capital")
    return chart


def scenario_chart(
    scenario: Scenario, rules: Ruleset, *, source: str = "", view: MapView | None = None
) -> Chart:
    """A scenario's map, which need not be finished, with each faction on its start."""
    homes = {label: replace(scenario.hexes[label], owner=owner) for label, owner in scenario.owners().items()}
    factions = {key: Rival(key, each.name, each.role) for key, each in scenario.factions.items()}
    chart = draw_ground(scenario.hexes | homes, factions, rules, view=view)
    chart.source, chart.credit = source, scenario.credit
    nations = scenario.state.nations.values() if scenario.state else ()
    capitals = {each.start for each in scenario.majors.values() if each.start}
    capitals |= {each.capital for each in nations if each.territory}
    for label in sorted(capitals | {start.hex for start in scenario.starts}):
        chart.add_signs(label, "capital" if label in capitals else "start")
    chart.add_names(scenario.places, scenario.regions, capitals)
    return chart


def part_of_map(console: Console, chart: Chart, link: str = "") -> HttpResponse:
    """The answer to a script that asked for one view."""
    return render(console.request, "ui/map.html", {"chart": chart, "link": link})


def _holdings(nation: Nation) -> list[Batch | Structure]:
    return [*in_order(nation.forces.batches), *in_order(nation.economy.structures)]


@gm_view
def atlas(console: Console) -> HttpResponse:
    world, at_start = console.world, "?at=start" if console.request.GET.get("at") else ""
    link = f"{at_start}&hex=" if at_start else "?hex="
    if view := asked_view(console.request):
        return part_of_map(console, true_chart(world, console.rules, view=view), link)
    label = find_hex(console.request.GET.get("hex", "").strip() or console.nation.capital, world.places)
    if label is None or label not in world.hexes:
        raise Http404("The map has no such hex.")
    place = world.hexes[label]
    initial = {
        "terrain": place.terrain,
        "features": list(place.features),
        "owner": place.owner or NOBODY,
        "reserves": {key: reserve.left for key, reserve in place.reserves.items()},
        "undiscovered": world.secrets.undiscovered.get(label, {}),
        "contamination": place.contamination,
    }
    form = edit_form(console, ChangeHex, given={"hex": label}, initial=initial)
    relic = world.secrets.relics.get(label)
    kinds: list[type[Edit]] = [RemoveRelic] if relic else []
    if console.rules.relics and console.rules.map.ruins in place.features:
        kinds.append(HideRelic)
    relic_forms = [edit_form(console, kind, given={"hex": label}) for kind in kinds]
    there = [
        (nation, each, nation.research.designs[each.design])
        for nation in in_order(world.nations)
        for each in _holdings(nation)
        if each.hex == label
    ]
    near = around(label, NEAR)
    home = box_round(near) if len(world.hexes) > 2 * len(near) else None
    return try_edits(console, [form, *relic_forms]) or console.render(
        "map",
        tab="edit",
        chart=true_chart(world, console.rules, source=console.url("map") + at_start, home=home),
        link=link,
        label=label,
        heading=place_name(label, world.places),
        place=at(label),
        there=there,
        form=form,
        relic=relic,
        relic_forms=relic_forms,
    )
