"""Batches, what they have seen, and their battles."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from newdawn.core.lookup import in_order
from newdawn.military.rules.upkeep import in_supply
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.battle import Story, tell
from newdawn.web.ui.manual import verbs_of


def stories(visit: Visit) -> list[Story]:
    """Of last month's battles."""
    report = visit.briefing.report
    return [tell(each, visit.briefing.factions) for each in report.battles] if report else []


@require_safe
@seat_view
def forces(visit: Visit) -> HttpResponse:
    nation = visit.briefing.nation
    batches = in_order(nation.forces.batches)
    return visit.render(
        "forces",
        batches=batches,
        cut_off={
            label for label in {each.hex for each in batches} if not in_supply(label, nation, visit.rules)
        },
        sightings=sorted(nation.forces.observations.items(), key=lambda item: (-item[1].month, item[0])),
        stories=stories(visit),
        forms=visit.forms(["build", *verbs_of("military")]),
    )


@require_safe
@seat_view
def battle(visit: Visit, label: str) -> HttpResponse:
    story = next((each for each in stories(visit) if each.report.hex == label), None)
    if story is None:
        raise Http404("You fought no battle there.")
    return visit.render("battle", tab="forces", story=story)
