"""The client's methods, against the server's own list of routes."""

import inspect
from collections.abc import Iterator

import httpx
import pytest
from django.urls import resolve

from newdawn.web.api import urls
from newdawn_client import Client, NewDawnError
from tests.client.test_runner import client_of, forward
from tests.hosted import gm, make_game, play, seat
from tests.plots import event
from tests.web.api.calls import PATHS


class HeardError(Exception):
    pass


def route_called_by(method):
    parameters = inspect.signature(method).parameters.values()
    needed = {each.name: b"" if each.annotation is bytes else "1" for each in parameters}
    with pytest.raises(HeardError) as heard:  # noqa: PT012
        if isinstance(answer := method(**needed), Iterator):
            next(answer)
    [request] = heard.value.args
    return request.method, resolve(request.url.path).url_name


def test_every_route_has_one_method():
    def hear(request):
        raise HeardError(request)

    client = Client("http://testserver", "nd_token", transport=httpx.MockTransport(hear))
    called = [
        route_called_by(method)
        for routes in (client.api, client.game("g").api)
        for name, method in inspect.getmembers(routes, inspect.ismethod)
        if not name.startswith("_")
    ]
    assert sorted(called) == sorted([*PATHS, *(("GET", each.name) for each in urls.watch)])


def test_they_send_and_read_text_json_queries_and_lists(db):
    game, encodings = make_game(humans=2), []
    play(game)

    def send(request):
        encodings.append((response := forward(request)).headers.get("Content-Encoding"))
        return response

    player, keeper = client_of(seat(game).user, send).game(game.pk), client_of(gm(game)).game(game.pk)
    assert player.briefing()["month"] == 2
    assert player.summary().startswith("# f1 ")
    assert encodings == ["gzip", "gzip"]

    assert player.api.get_report(markup="bbcode").startswith("[size")
    assert b"<svg" in player.api.get_map()
    assert [each["month"] for each in player.api.list_editions()] == [1]
    turn = player.turn()["id"]
    first = player.api.list_suggestions(adviser="trader")["suggestions"][0]["id"]
    taken = player.api.take_suggestions({"ids": [first], "adviser": "trader"}, turn)
    assert taken["orders"] == player.orders() != []

    keeper.api.add_plot_item(event())
    assert len(keeper.api.get_plot()["items"]) == 1


def test_another_sites_page_is_not_taken_for_a_summary():
    elsewhere = httpx.MockTransport(lambda request: httpx.Response(200, html="<p>Welcome"))
    with pytest.raises(NewDawnError, match="not a New Dawn API"):
        Client("http://testserver", "nd_token", transport=elsewhere).game("g").summary()
