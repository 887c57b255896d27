from django.db import connection
from django.test.utils import CaptureQueriesContext

from newdawn.hosting import gazette, messages
from newdawn.hosting.indexing import index_game
from tests.hosted import make_game, play, seat, send
from tests.site import PLAYER_PAGES, player_site


def grow(game, months):
    for month in range(months):
        send(game, f'build 1 Militia\naction "Send envoys, {month}."')
        messages.start(seat(game, "f2"), messages.Opening(to=("f1",), text=f"Letter {month}"))
        gazette.proclaim(seat(game, "f2"), gazette.Proclamation(title=f"Decree {month}", text="Peace."))
        play(game)
    index_game(game)


def queries(game):
    site, counts = player_site(game), {}
    for path in (*PLAYER_PAGES, "/"):
        with CaptureQueriesContext(connection) as made:
            assert site.client.get(path if path == "/" else site.root + path).status_code == 200
        counts[path] = len(made)
    return counts


def test_no_page_makes_more_queries_in_an_older_and_larger_game(db):
    small, large = make_game(humans=2), make_game(humans=5)
    grow(small, 2)
    grow(large, 7)
    few, many = queries(small), queries(large)
    assert {path: (few[path], count) for path, count in many.items() if count > few[path]} == {}
