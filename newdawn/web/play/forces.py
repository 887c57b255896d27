"""Batches, what they have seen, and their battles."""

from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.hosting.estimates import appraisal_of
from newdawn.hosting.history import battles_of
from newdawn.military.rules.batches import BatchOrder
from newdawn.military.rules.upkeep import in_supply
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.battle import Story, tell
from newdawn.web.ui.manual import ENTRIES, entries_of


def stories(visit: Visit) -> list[Story]:
    """Of last month's battles."""
    report = visit.briefing.report
    return (
        [tell(each, visit.briefing.factions, visit.seat.faction) for each in report.battles] if report else []
    )


@require_safe
@seat_view
def forces(visit: Visit) -> HttpResponse:
    nation = visit.briefing.nation
    batches = in_order(nation.forces.batches)
    ordered: dict[str, list[BatchOrder]] = {}
    for order in visit.saved:
        if isinstance(order, BatchOrder):
            ordered.setdefault(order.batch, []).append(order)
    return visit.render(
        "forces",
        batches=batches,
        ordered=ordered,
        cut_off={
            label for label in {each.hex for each in batches} if not in_supply(label, nation, visit.rules)
        },
        sightings=sorted(nation.forces.observations.items(), key=lambda item: (-item[1].month, item[0])),
        stories=stories(visit),
        entries=[ENTRIES["build"], *entries_of("military")],
    )


@require_safe
@seat_view
def batch(visit: Visit, key: str) -> HttpResponse:
    """One batch in full, with every order that it can be given."""
    found = visit.briefing.nation.forces.batches.get(key)
    if found is None:
        raise Http404("You have no such batch.")
    research = visit.briefing.nation.research
    context: dict[str, Any] = {
        "batch": found,
        "appraisal": appraisal_of(research.designs[found.design], research, visit.rules),
        "entries": [each for each in entries_of("military", but=["move"]) if "batch" in each.fields],
    }
    if visit.wanted == "dialog":
        return visit.fragment("forces/batch_card", in_dialog=True, **context)
    return visit.render("forces/batch", tab="forces", **context)


@require_safe
@seat_view
def battles(visit: Visit) -> HttpResponse:
    return visit.render(
        "forces/battles", tab="forces", fought=battles_of(visit.seat, before=visit.briefing.month)
    )


@require_safe
@seat_view
def battle(visit: Visit, label: str) -> HttpResponse:
    story = next((each for each in stories(visit) if each.report.hex == label), None)
    if story is None:
        raise Http404("You fought no battle there.")
    return visit.render("forces/battle", tab="forces", story=story)
