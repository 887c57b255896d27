"""Who may reach each route. A new route fails here until it is given a row."""

import pytest
from django.test import Client

from newdawn.web.api import urls
from tests.hosted import WAR_GAME, Api, as_gm, as_player, gm, make_game, make_user, play, seat

GUN = {"type": "projectile", "caps": {"range": 3}}

# (method, route name): who it is for, a body, and the answer to a caller who may use it.
MEMBER, SEAT, GM = "member", "seat", "gm"
ROUTES = {
    ("get", "game"): (MEMBER, None, 200),
    ("get", "notices"): (MEMBER, None, 200),
    ("get", "turns"): (MEMBER, None, 200),
    ("get", "turn"): (MEMBER, None, 200),
    ("post", "evaluate"): (SEAT, GUN, 200),
    ("post", "wargame"): (SEAT, WAR_GAME, 200),
    ("get", "briefing"): (SEAT, None, 200),
    ("get", "orders"): (SEAT, None, 200),
    ("put", "orders"): (SEAT, {"orders": []}, 200),
    ("post", "check"): (SEAT, {"orders": []}, 200),
    ("put", "ready"): (SEAT, {"ready": True}, 200),
    ("get", "dice"): (SEAT, None, 200),
    ("get", "world"): (GM, None, 200),
    ("get", "rolls"): (GM, None, 200),
    ("post", "resolve"): (GM, {}, 202),
    ("post", "publish"): (GM, {}, 409),
    ("post", "rollback"): (GM, {"reason": "A test"}, 200),
    ("post", "edits"): (GM, {}, 400),
}
QUESTIONS = {"check", "evaluate", "wargame"}
NAMED = [pattern for pattern in urls.game + urls.turn if hasattr(pattern, "name")]

every_route = pytest.mark.parametrize(("method", "name"), ROUTES)


def call(api, game, method, name):
    [pattern] = [pattern for pattern in NAMED if pattern.name == name]
    route = (
        f"turns/{game.current_turn().pk}/" if pattern in urls.turn else ""
    ) + f"{pattern.pattern}?faction=f1"
    return api.get(route) if method == "get" else getattr(api, method)(route, ROUTES[method, name][1])


def test_every_route_has_a_row():
    served = {
        (method, pattern.name)
        for pattern in NAMED
        for method in ("get", "put", "post", "patch", "delete")
        if hasattr(pattern.callback.view_class, method)
    }
    assert served == ROUTES.keys()
    assert [getattr(each, "name", None) for each in urls.urlpatterns] == [
        "schema",
        "docs",
        "games",
        None,
        None,
    ]


@every_route
def test_who_may_reach_it(game, method, name):
    audience, _, allowed = ROUTES[method, name]
    anonymous = as_gm(game)
    anonymous.client = Client()
    anonymous.client.force_login(gm(game))
    reader = allowed if method == "get" or name in QUESTIONS else 403
    expected = {
        "a session with no token": (anonymous, 401),
        "an unknown token": (Api(game, None, "nd_unknown"), 401),
        "a stranger": (Api(game, make_user()), 404),
        "another game's GM": (Api(game, gm(make_game())), 404),
        "a rival": (as_player(game, "f2"), allowed if audience == MEMBER else 404),
        "the owner": (as_player(game), 404 if audience == GM else allowed),
        "the GM, narrowed to the seat": (
            Api(game, gm(game), seat=seat(game)),
            404 if audience == GM else allowed,
        ),
        "the GM, narrowed to reading": (Api(game, gm(game), read_only=True), reader),
        "the GM": (as_gm(game), allowed),
    }
    answers = {who: call(api, game, method, name).status_code for who, (api, _) in expected.items()}
    assert answers == {who: status for who, (_, status) in expected.items()}


def test_a_game_that_is_not_yours_reads_like_one_that_does_not_exist(game):
    stranger = Api(game, make_user())
    assert stranger.get().content == stranger.client.get("/api/v1/games/nosuchgame/").content
    assert stranger.client.get("/api/v1/games/").json() == {"games": []}


def test_each_seat_is_told_only_its_own_news(game):
    as_player(game).put(f"turns/{game.current_turn().pk}/orders/", "")
    play(game)

    def kinds(api):
        return [notice["kind"] for notice in api.get("notices/").json()["notices"]]

    assert kinds(as_player(game)) == ["published"]
    assert kinds(as_player(game, "f2")) == ["published", "missed"]
    assert kinds(as_gm(game)) == []
