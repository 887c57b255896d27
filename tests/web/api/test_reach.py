"""Every route, tried by every kind of caller. A new route fails here until it is given a row."""

import pytest
from django.test import Client

from tests.hosted import Api, as_gm, as_player, gm, make_game, make_user, play, seat
from tests.web.api.calls import PATHS, ROUTES, bearing, call
from tests.web.api.routes import For


def signed_in(game):
    client = Client()
    client.force_login(gm(game))
    return client


def spectator(game):
    game.spectators.add(user := make_user())
    return bearing(user)


OUTSIDE = {For.USER, For.ACCOUNT}
PLAYING = {For.USER, For.ONLOOKER, For.MEMBER}
SEATED = {*PLAYING, For.SEAT, For.HOLDER}
RUNNING = {*PLAYING, For.ACCOUNT, For.SEAT, For.GM}

# Each caller's client, and the audiences that they belong to. A seat's routes are asked for f1.
CALLERS = {
    "a session with no token": (signed_in, None),
    "an unknown token": (lambda game: Client(headers={"Authorization": "Bearer nd_unknown"}), None),
    "a stranger": (lambda game: bearing(make_user()), OUTSIDE),
    "another game's GM": (lambda game: bearing(gm(make_game())), OUTSIDE),
    "a spectator": (spectator, {*OUTSIDE, For.ONLOOKER}),
    "a rival": (lambda game: bearing(seat(game, "f2").user), {*PLAYING, For.ACCOUNT}),
    "the owner": (lambda game: bearing(seat(game).user), {*SEATED, For.ACCOUNT}),
    "the owner, narrowed to the seat": (lambda game: bearing(seat(game).user, seat=seat(game)), SEATED),
    "the owner, narrowed to another game": (
        lambda game: bearing(seat(game).user, game=make_game()),
        {For.USER},
    ),
    "the owner, reading": (lambda game: bearing(seat(game).user, read_only=True), {*SEATED, For.ACCOUNT}),
    "the GM": (lambda game: bearing(gm(game)), RUNNING),
    "the GM, narrowed to the seat": (lambda game: bearing(gm(game), seat=seat(game)), {*PLAYING, For.SEAT}),
    "the GM, reading": (lambda game: bearing(gm(game), read_only=True), RUNNING),
}


def expected(who, key):
    audiences, route = CALLERS[who][1], ROUTES[key]
    if audiences is None:
        return 401
    if route.audience not in audiences:
        return 403 if route.audience == For.ACCOUNT else 404
    return 403 if who.endswith("reading") and key[0] != "GET" and not route.asks else route.status


def test_every_route_has_a_row():
    missing = [
        f'    ("{method}", "{name}"): Route(For.<whom it is for>, <a body>, <its status>),'
        for method, name in sorted(PATHS.keys() - ROUTES.keys())
    ]
    if missing:
        where = "Add to ROUTES in tests/web/api/routes.py or, for a GM's route, gm_routes.py:"
        pytest.fail("\n".join([where, *missing]), pytrace=False)
    assert ROUTES.keys() - PATHS.keys() == set(), "These rows are for routes that do not exist."


@pytest.mark.parametrize("who", CALLERS)
def test_what_each_caller_may_reach(game, who):
    client = CALLERS[who][0](game)
    answers = {key: call(client, game, key).status_code for key in ROUTES}
    assert answers == {key: expected(who, key) for key in ROUTES}


def test_a_game_that_is_not_yours_reads_like_one_that_does_not_exist(game):
    stranger = Api(game, make_user())
    assert stranger.get().content == stranger.client.get("/api/v1/games/nosuchgame/").content
    assert stranger.client.get("/api/v1/games/").json() == {"games": [], "next": None}


def test_each_seat_is_told_only_its_own_news(game):
    as_player(game).put(f"turns/{game.current_turn().pk}/orders/", "")
    play(game)

    def kinds(api):
        return [notice["kind"] for notice in api.get("notices/").json()["notices"]]

    assert kinds(as_player(game)) == ["published"]
    assert kinds(as_player(game, "f2")) == ["published", "missed"]
    assert kinds(as_gm(game)) == []
