"""The public map, which is drawn once for each month and set of flags."""

from collections.abc import Mapping

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from newdawn.core.storage import digest
from newdawn.engine.gazette.public import PublicMap
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.factions.rules.state import Rival
from newdawn.hosting.gazette.caching import cached
from newdawn.hosting.gazette.public_page import PublicGame
from newdawn.hosting.gazette.public_views import version_at
from newdawn.hosting.store.briefings import rules_for
from newdawn.web.ui.flags import Flags
from newdawn.web.ui.maps.chart import Chart
from newdawn.web.ui.maps.drawing import draw_ground


def drawn_map(public: PublicGame, month: int) -> SafeString:
    """Return the map as HTML. A large one is only an overview, so that zooming costs the server nothing."""
    game, flags = public.game, Flags(public.game.pk, month)
    factions = public.view.factions if public.view else {}

    def draw() -> bytes:
        chart = public_chart(public.map(), factions, rules_for(game.turns.standing().get(number=month)))
        return render_to_string("gazette/watch/drawing.html", {"chart": chart, "flags": flags}).encode()

    emblems = digest([flags.of(key) for key in factions])
    version = f"{version_at(game, month)}/{public.settings.map}/{emblems}"
    return mark_safe(cached(f"public-map/{game.pk}", version, draw).decode())


def public_chart(shown: PublicMap, factions: Mapping[str, Rival], rules: Ruleset) -> Chart:
    chart = draw_ground({label: each.as_hex() for label, each in shown.hexes.items()}, factions, rules)
    chart.credit = shown.credit
    chart.add_names(shown.places, shown.regions, shown.capitals.values())
    for capital in shown.capitals.values():
        chart.add_signs(capital, "capital")
    return chart
