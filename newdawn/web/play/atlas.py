"""The map page: the chart, and one hex of it in full."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from newdawn.web.play.hexmap import draw
from newdawn.web.play.visit import Visit, seat_view
from newdawn.web.ui.manual import ENTRIES


@require_safe
@seat_view
def atlas(visit: Visit) -> HttpResponse:
    chart = draw(visit.briefing, visit.rules, () if visit.is_past else visit.saved)
    label = visit.request.GET.get("hex", visit.briefing.nation.capital).upper()
    verbs = [verb for verb in ENTRIES if label in chart.places and _can_name(visit, verb, label)]
    return visit.render(
        "map",
        chart=chart,
        label=label,
        place=chart.places.get(label),
        chosen=chart.tiles.get(label),
        forms=visit.forms(verbs, hex=label),
    )


def _can_name(visit: Visit, verb: str, label: str) -> bool:
    """Whether the order would offer this hex or, offering none, needs one."""
    kind = ENTRIES[verb].kind
    if "hex" not in kind.model_fields:
        return False
    offered = kind.choices(visit.briefing, visit.rules).get("hex")
    return kind.model_fields["hex"].is_required() if offered is None else label in dict(offered)
