"""A GM sets a game up on the Earth, and a player joins it."""

import pytest
from playwright.sync_api import expect

from newdawn.games.models import Game
from newdawn.hosting.setup.openings import opening_scenario
from tests.hosted import gm
from tests.web.gm.console import lobby


def test_an_area_is_dragged_on_the_world_map_and_drawn(window):
    game = lobby()
    page = window(gm(game), viewport={"width": 1280, "height": 1000})
    page.goto(f"/games/{game.pk}/gm/setup/earth/")
    box = page.locator("#globe image").bounding_box()

    def point(latitude, longitude):
        return box["x"] + box["width"] * (longitude + 180) / 360, box["y"] + box["height"] * (
            90 - latitude
        ) / 180

    page.mouse.move(*point(46, 128))
    page.mouse.down()
    page.mouse.move(*point(30, 146), steps=3)
    page.mouse.up()
    page.get_by_label("Size, in hexes").fill("500")
    page.get_by_role("button", name="Draw this world").click()

    expect(page.locator("#places option[value=Tokyo]")).to_have_count(1)
    area = opening_scenario(Game.objects.get()).on_earth
    assert (area.latitude, area.longitude) == pytest.approx((38, 137), abs=1)
    # Sixteen degrees of latitude, at 111 km each.
    assert area.height_km == pytest.approx(1780, abs=100)
