"""A faction's map as one SVG file, with its title above and its key below."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from django.template.loader import render_to_string

from newdawn.atlas.old_world import Ground
from newdawn.atlas.state import Hex
from newdawn.core.lookup import in_order
from newdawn.core.totals import ceil_div
from newdawn.engine.briefing.briefing import Briefing
from newdawn.engine.rulesets.loading import Ruleset
from newdawn.web.play.map.charting import NEAR, SIGNS, chart_of
from newdawn.web.ui.flags import Flags
from newdawn.web.ui.maps.chart import Chart
from newdawn.web.ui.maps.drawing import MAX_TILES
from newdawn.web.ui.maps.geometry import COLUMN, ROW, box_round
from newdawn.web.ui.maps.terrain import VARIANTS
from newdawn.web.ui.maps.view import MapView

PADDING, TITLE_HEIGHT, ROW_HEIGHT = 20, 52, 30
# SVG cannot measure text, so room is left for wide letters.
TITLE_LETTER, KEY_LETTER, SYMBOL_WIDTH = 16, 9, 60

_COUNTERS = {"own": "Own units", "other": "Others' units", "enemy": "Enemies' units"}


class KeyEntry(NamedTuple):
    shape: str
    of: object
    label: str


def map_picture(game: str, briefing: Briefing, rules: Ruleset) -> bytes:
    """Draw the map as SVG. It leaves out the month's orders, which a player would not mean to post."""
    chart, title = (
        chart_of(briefing, rules, old_part=_old_part(briefing)),
        f"{briefing.nation.name}, {briefing.date}",
    )
    # The picture is seen at about its own size, so it has room for more names than a frame has.
    chart.names_scale = max(1, chart.box.scale / 3)
    left, top, map_width, map_height = chart.box
    # A file must not call the server, so it has the composed flags and no uploaded ones.
    flags = Flags(game, pictures=False, viewer=briefing.nation)
    entries = list(_key(chart, briefing, rules, flags))
    column = SYMBOL_WIDTH + KEY_LETTER * max(len(entry.label) for entry in entries)
    width = max(map_width, 2 * PADDING + max(column, TITLE_LETTER * len(title)))
    columns, key_top = (width - 2 * PADDING) // column, TITLE_HEIGHT + map_height + PADDING
    context = {
        "chart": chart,
        "flags": flags,
        "title": title,
        "width": width,
        "height": key_top + ROW_HEIGHT * ceil_div(len(entries), columns),
        "map_at": f"{(width - map_width) // 2 - left} {TITLE_HEIGHT - top}",
        "key": [
            (f"{2 * PADDING + place % columns * column} {key_top + place // columns * ROW_HEIGHT}", entry)
            for place, entry in enumerate(entries)
        ],
        "reliefs": VARIANTS,
        "stylesheet": (files("newdawn.web.ui") / "static/ui/css/atlas.css").read_text(),
    }
    return render_to_string("play/map/picture.svg", context).encode()


def _old_part(briefing: Briefing) -> MapView | None:
    """A large map is cut to what the faction has charted, since an overview would show no forces."""
    if len(briefing.extent.labels()) <= MAX_TILES:
        return None
    return box_round(briefing.nation.chart).widened(NEAR * COLUMN, NEAR * ROW)


def _key(chart: Chart, briefing: Briefing, rules: Ruleset, flags: Flags) -> Iterator[KeyEntry]:
    """Only what this map shows."""
    shown = {realm.faction.id for realm in chart.realms} | {each.force.faction for each in chart.counters}
    for faction in in_order(briefing.factions):
        if faction.id in shown:
            yield KeyEntry("flag", flags.of(faction.id), faction.name)
    shapes, signs = {each.force.side for each in chart.counters}, {each.text for each in chart.signs}
    signs |= {"battle"} if chart.battles else set()
    yield from (KeyEntry("counter", shape, label) for shape, label in _COUNTERS.items() if shape in shapes)
    yield from (KeyEntry("sign", sign, sign.capitalize()) for sign in SIGNS if sign in signs)
    if chart.routes:
        yield KeyEntry("route", None, "On the march")
    known: list[Hex | Ground] = [*briefing.nation.chart.values(), *briefing.old_map.grounds]
    seen = {key for place in known for key in (place.terrain, *place.features)}
    for key, ground in (rules.terrain | rules.features).items():
        if key in seen:
            yield KeyEntry("road" if key == rules.map.road else "ground", key, ground.name)
    if chart.ages:
        yield KeyEntry("age", None, "Months since seen")
    if not briefing.old_map.columns:
        yield KeyEntry("ground", "fog", "Uncharted")
