"""The map page: the chart, one hex of it in full, and the way there for a batch."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from newdawn.atlas.places import find_hex
from newdawn.core.lookup import in_order
from newdawn.hosting.store.briefings import first_month
from newdawn.military.rules.duties.sea_lanes import WHY_CLOSED
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.upkeep import in_supply
from newdawn.web.play.forces import movable
from newdawn.web.play.map.charting import SIGNS, chart_of, home_view, way_for
from newdawn.web.play.ruins import known_ruins
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui import hexmap
from newdawn.web.ui.map_view import asked_view
from newdawn.web.ui.order_reference import ENTRIES, Entry


@require_safe
@seat_view
def atlas(visit: Visit) -> HttpResponse:
    """Show the map.

    A script asks for the hex's panel alone as one is picked, and with the chart as the slider moves.
    On a large map it asks for each part of the chart that comes into view.
    """
    if visit.wanted == "survey":
        return visit.fragment("map/survey", **_survey(visit))
    view, orders = asked_view(visit.request), () if visit.is_past else visit.saved
    chart = chart_of(visit.planned, visit.rules, orders, view=view, home=home_view(visit.briefing))
    chart.source, survey = visit.link("map"), {} if view else _survey(visit)
    kept = visit.parameters | ({"batch": survey["batch"].id} if survey.get("batch") else {})
    context = survey | {"chart": chart, "link": f"{visit.url('map')}?{urlencode(kept | {'hex': ''})}"}
    if view:
        return render(visit.request, "ui/map.html", context)
    if visit.wanted == "atlas":
        return visit.fragment("map/atlas", **context)
    key: dict[str, Any] = {
        "reliefs": hexmap.RELIEFS,
        "grounds": visit.rules.terrain | visit.rules.features,
        "signs": SIGNS,
    }
    return visit.render("map", first_month=first_month(visit.seat), **key, **context)


def _survey(visit: Visit) -> dict[str, Any]:
    nation, asked = visit.planned.nation, visit.request.GET
    ready, every = movable(visit), in_order(nation.forces.batches)
    batches = [each for each in every if each.id in ready]
    # A march sets out before any batch boards, so it starts from where the order will find the batch.
    picked = asked.get("batch", "")
    batch = visit.plan.view(Move).nation.forces.batches[picked] if picked in ready else None
    label = _label(asked.get("hex") or (batch.hex if batch else nation.capital), visit)
    if label is None:
        return {"batch": batch, "batches": batches}
    seen, report = nation.chart.get(label), visit.briefing.report
    survey: dict[str, Any] = {
        "label": label,
        "place": hexmap.at(label),
        "seen": seen,
        "ground": hexmap.ground_name(seen, visit.rules) if seen else None,
        "supplied": in_supply(label, nation, visit.rules),
        "structures": [each for each in in_order(nation.economy.structures) if each.hex == label],
        "here": [each for each in every if each.hex == label],
        "on_duty": [each for each in every if each.duty and each.duty.hex == label],
        "why_closed": WHY_CLOSED,
        "observation": nation.forces.observations.get(label),
        "ruins": known_ruins([label], visit.planned, visit.rules),
        "rumours": [
            each.in_words(visit.planned.hex_name(label))
            for each in nation.forces.rumours
            if each.hex == label
        ],
        "fought": report and any(battle.hex == label for battle in report.battles),
        "entries": [entry for entry in ENTRIES.values() if _can_name(visit, entry, label)],
        "batch": batch,
        "batches": batches,
    }
    if batch and batch.hex != label:
        objections = survey["objections"] = visit.plan.objections(Move(batch=batch.id, hex=label))
        allowed = all(each.severity != "error" for each in objections)
        if allowed and (way := way_for(batch, label, visit.plan.view(Move), visit.rules)):
            survey |= {"way": way, "planned": hexmap.line(way.hexes)}
    return survey


def _label(typed: str, visit: Visit) -> str | None:
    label = find_hex(typed, visit.planned.places)
    return label if label and label in visit.briefing.extent else None


def _can_name(visit: Visit, entry: Entry, label: str) -> bool:
    """Whether the order would offer this hex or, offering none, needs one. A move has its own card."""
    if not visit.is_open or entry.kind is Move or "hex" not in entry.fields:
        return False
    offered = visit.plan.choices(entry.kind).get("hex")
    return entry.kind.model_fields["hex"].is_required() if offered is None else label in dict(offered)
