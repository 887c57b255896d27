"""Batches, what they have seen, and their battles."""

from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.engine.forecast.estimates import appraisal_of
from newdawn.engine.forecast.mentions import Thing
from newdawn.hosting.store.history import battles_of
from newdawn.military.rules.duties.sea_lanes import WHY_CLOSED
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.movement.sorties import cautions, layer_of, layers_hit
from newdawn.military.rules.obedience import enemy_seen
from newdawn.military.rules.state import Batch
from newdawn.military.rules.terrain import mobility_of, open_layers
from newdawn.research.rules.catalogue import Catalogue
from newdawn.web.play.armies.order_of_battle import OrderOfBattle
from newdawn.web.play.ruins import known_ruins
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.battle import stories_in
from newdawn.web.ui.order_reference import ENTRIES, entries_of

_GROUP_VERBS = {"halt": "Halt", "stance": "Stance", "train": "Train", "army": "Army", "detach": "Detach"}


def movable(visit: Visit) -> set[str]:
    """Return the ids of the batches, and the names of the armies, that can be ordered to move."""
    open_to_orders = visit.is_open and visit.plan.applies(Move, {})
    return {key for key, _ in visit.plan.choices(Move)["batch"]} if open_to_orders else set()


@require_safe
@seat_view
def forces(visit: Visit) -> HttpResponse:
    nation = visit.planned.nation
    return visit.render(
        "forces",
        forces=OrderOfBattle(visit),
        movable=movable(visit),
        group_verbs=_GROUP_VERBS,
        defended={label for label in nation.forces.observations if enemy_seen([label], nation)},
        ruins=known_ruins(visit.planned.nation.territory, visit.planned, visit.rules),
        sightings=sorted(nation.forces.observations.items(), key=lambda item: (-item[1].month, item[0])),
        why_closed=WHY_CLOSED,
        stories=stories_in(visit.briefing, visit.rules),
        entries=[ENTRIES["build"], *entries_of("military")],
    )


@require_safe
@seat_view
def batch(visit: Visit, key: str) -> HttpResponse:
    """Show one batch in full, with every order that it can be given."""
    found = visit.planned.nation.forces.batches.get(key)
    if found is None:
        raise Http404("You have no such batch.")
    research, rules = visit.planned.nation.research, visit.rules
    specs = Catalogue(research, rules)[found.design]
    layer = layer_of(found, specs, rules)
    context: dict[str, Any] = {
        "batch": found,
        "appraisal": appraisal_of(research.designs[found.design], research, visit.rules),
        "movable": key in movable(visit),
        "flies_sorties": mobility_of(specs, rules).runway,
        "layer": layer,
        "layers_hit": {each: layers_hit(specs, each) for each in open_layers(specs, rules) if specs.weapons},
        # A saved move has its own warnings, which are shown with it.
        "cautions": list(cautions(found, found.destination, visit.planned, rules))
        if found.destination and not found.duty and not _is_sent_now(visit, found)
        else [],
        "entries": [each for each in entries_of("military", but=["move"]) if "batch" in each.fields],
    }
    if visit.wanted == "dialog":
        return visit.fragment("forces/batch_card", in_dialog=True, **context)
    return visit.render("forces/batch", tab="forces", **context)


def _is_sent_now(visit: Visit, batch: Batch) -> bool:
    things = [Thing("batch", batch.id), Thing("army", batch.army or "")]
    return any(isinstance(each.order, Move) for thing in things for each in visit.plan.about.get(thing, ()))


@require_safe
@seat_view
def battles(visit: Visit) -> HttpResponse:
    return visit.render(
        "forces/battles", tab="forces", fought=battles_of(visit.seat, before=visit.briefing.month)
    )


@require_safe
@seat_view
def battle(visit: Visit, label: str) -> HttpResponse:
    """Show last month's fighting in one hex, which can have seen overruns as well as a battle."""
    there = [each for each in stories_in(visit.briefing, visit.rules) if each.report.hex == label]
    if not there:
        raise Http404("You fought no battle there.")
    return visit.render("forces/battle", tab="forces", story=there[0], stories=there)
