"""Taking suggested orders, on the page and through the API."""

import re

import pytest

from newdawn.core.syntax import write_order
from newdawn.hosting.player.orders import saved_orders
from tests.autoplay.test_suggestions import on_the_brink
from tests.hosted import as_player, make_game, play, seat, send
from tests.site import player_site

pytestmark = pytest.mark.django_db


def saved(game):
    return [write_order(order) for order in saved_orders(game.current_turn(), seat(game))]


def shown(page):
    """By id, the orders of each suggestion."""
    return {
        row.input["value"]: [code.text for code in row.select("code")]
        for row in page.html.select(".suggestions li")
    }


def test_some_are_taken_and_the_rest_are_left(game):
    send(game, "mobilise industry 7")
    page = player_site(game).open().follow('a[href$="suggested/"]')
    key, orders = next(iter(shown(page).items()))
    page.press("Add these orders", suggestion=[key])
    assert saved(game) == ["mobilise industry 7", *orders]


def test_no_reason_or_order_has_an_id_where_a_name_serves(db):
    page = player_site(make_game(world=on_the_brink().world)).open("orders/suggested/?adviser=conqueror")
    assert 'war "Blue"' in [order for orders in shown(page).values() for order in orders]
    reasons = " ".join(each.text for each in page.html.select(".suggestions label"))
    assert re.search(r"\w \(B\d+\)", reasons)
    assert not re.search(r"(Have|Send) B\d", reasons)


def test_a_second_press_and_a_stale_tab_do_no_harm(game):
    site = player_site(game)
    first, second, late = (site.open("orders/suggested/") for _ in range(3))
    assert "mobilise industry" in first.text()
    send(game, "mobilise industry 7")
    first.press("Add these orders")
    once = saved(game)
    assert [line for line in once if line.startswith("mobilise industry")] == ["mobilise industry 7"]
    assert len(once) > 5
    assert "already decide" in second.press("Add these orders").text("body")
    assert saved(game) == once
    play(game)
    assert "has closed" in late.press("Add these orders").text("body")
    assert saved(game) == []


def test_a_war_is_never_ticked_nor_brought_along(db):
    game = make_game(world=on_the_brink().world)
    page = player_site(game).open("orders/suggested/?adviser=conqueror")
    [war] = (key for key, orders in shown(page).items() if orders[0].startswith("war "))
    assert war not in page.typed("suggestion")

    api, route = as_player(game), f"turns/{game.current_turn().pk}/suggestions/"
    offered = api.get(route + "?adviser=conqueror").json()["suggestions"]
    attack = next(each["id"] for each in offered if war in each["needs"])
    assert attack not in page.typed("suggestion")
    assert api.post(route, {"ids": [attack], "adviser": "conqueror"}).status_code == 409
    assert saved(game) == []
    assert api.post(route, {"ids": [attack, war], "adviser": "conqueror"}).status_code == 200
    assert saved(game)[0] == 'war "f2"'


def test_the_api_takes_a_suggestion_once_and_refuses_an_unknown_one(game):
    api, route = as_player(game), f"turns/{game.current_turn().pk}/suggestions/"
    one = api.get(route).json()["suggestions"][0]
    assert api.post(route, {"ids": [one["id"], "stale"]}).status_code == 409
    assert api.post(route, {"ids": [one["id"]]}).json() == {
        "added": [one],
        "skipped": [],
        "orders": one["orders"],
    }
    assert api.post(route, {"ids": [one["id"]]}).json() == {
        "added": [],
        "skipped": [{"id": one["id"], "reason": one["reason"], "refusal": None}],
        "orders": one["orders"],
    }
