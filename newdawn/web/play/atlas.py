"""The map page: the chart, and one hex of it in full."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.web.play.hexmap import draw
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.manual import ENTRIES


@require_safe
@seat_view
def atlas(visit: Visit) -> HttpResponse:
    chart = draw(visit.briefing, visit.rules)
    label = visit.request.GET.get("hex", visit.briefing.nation.capital).upper()
    chosen = chart.tiles.get(label)
    verbs = [verb for verb in ENTRIES if chosen and _can_name(visit, verb, label)]
    return visit.render("map", chart=chart, label=label, chosen=chosen, forms=visit.forms(verbs, hex=label))


def _can_name(visit: Visit, verb: str, label: str) -> bool:
    """Whether the order takes a hex, and would offer this one."""
    entry = ENTRIES[verb]
    if "hex" not in entry.fields:
        return False
    offered = entry.kind.choices(visit.briefing, visit.rules).get("hex")
    return offered is None or label in dict(offered)
