from io import BytesIO

import pytest
from PIL import Image

from newdawn.atlas.hexes import label_at
from newdawn.atlas.state import Place
from newdawn.engine.gazette.public import PublicHex, PublicMap
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.hosting.discord.map_picture import Owner, map_png


def drawn(hexes, owners, places=None):
    shown = PublicMap(hexes, places or {}, (), {}, "")
    return Image.open(BytesIO(map_png(shown, owners, standard_ruleset(), "May")))


def test_water_and_each_nations_land_lie_where_the_map_has_them():
    west, sea, east = (
        PublicHex("open", (), "f1"),
        PublicHex("deep_water", (), None),
        PublicHex("open", (), "f2"),
    )
    picture = drawn(
        {"A1": west, "C1": sea, "E1": east}, {"f1": Owner("", "#ff0000"), "f2": Owner("", "#00c000")}
    )
    pixels = [picture.getpixel((picture.width * share, picture.height * 0.4)) for share in (0.17, 0.5, 0.83)]
    assert ["RGB"[each.index(max(each))] for each in pixels] == ["R", "B", "G"]


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (400, 1), (1, 400), (90, 70)])
def test_a_map_of_any_shape_and_names_fits_one_picture(columns, rows):
    land = PublicHex("open", ("river", "unheard_of"), "f1")
    hexes = {label_at(q, row - q // 2): land for q in range(columns) for row in range(rows)}
    picture = drawn(hexes, {"f1": Owner("W" * 60, "#ff0000")}, {"A1": Place("東京 🌅")})
    assert picture.width <= 1500
    assert picture.height <= 1100
