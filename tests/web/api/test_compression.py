import gzip

import pytest

from newdawn.games.models import Token
from tests.hosted import as_player, seat, send

GZIP = {"Accept-Encoding": "gzip"}
LONG = "\n".join(f'action "Send envoy {number} to the river towns."' for number in range(2)) + "\ncommit 4"


@pytest.mark.parametrize("route", ["briefing", "summary"])
def test_a_token_that_asks_gets_gzip_with_the_same_etag(game, route):
    api, route = as_player(game), f"turns/current/{route}/"
    plain, packed = api.get(route), api.get(route, **GZIP)
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content
    assert (packed["ETag"], "Accept-Encoding" in packed["Vary"]) == (plain["ETag"], True)
    assert api.get(route, **GZIP, **{"If-None-Match": packed["ETag"]}).status_code == 304


def test_the_etag_of_a_gzipped_answer_guards_a_save(game):
    send(game, LONG + "\nmobilise industry 5\nmobilise research 5")
    api, route = as_player(game), f"turns/{game.current_turn().pk}/orders/"
    read = api.get(route, **GZIP)
    assert read["Content-Encoding"] == "gzip"
    saves = [api.put(route, {"orders": []}, **GZIP, **{"If-Match": read["ETag"]}) for _ in range(2)]
    assert [each.status_code for each in saves] == [200, 412]


def test_a_repeated_post_is_encoded_as_the_repeat_asks(game):
    send(game, LONG + "\nmobilise industry 5\nmobilise research 5")
    send(game, "")
    api, route = as_player(game), f"turns/{game.current_turn().pk}/orders/undo/"
    first, again = (api.post(route, **{"Idempotency-Key": "one"}, **asked) for asked in (GZIP, {}))
    assert again["Idempotent-Replayed"] == "true"
    assert gzip.decompress(first.content) == again.content


def test_nothing_that_a_cookie_fetches_is_gzipped(game, client):
    client.force_login(user := seat(game).user)
    bearer = {"Authorization": f"Bearer {Token.objects.issue(user)}"}
    for path, headers in (("/", GZIP), ("/", GZIP | bearer), ("/api/v1/schema/", GZIP)):
        response = client.get(path, headers=headers, follow=True)
        assert (response.status_code, response.get("Content-Encoding")) == (200, None)
