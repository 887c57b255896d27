import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from newdawn.engine.gm.edits.general import Replace
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.turns.lifecycle import run_turn
from tests.hosted import LONG_GUN, as_gm, as_player, gm, play, seat

MOBILISE = {"type": "mobilise", "flow": "industry", "points": 10}
HOSTILE = [
    b"",
    b"null",
    b"[]",
    b"\xff\xfe\0",
    b"[" * 100_000,
    b'{"orders": ' * 5000,
    b'{"orders": [{"type": "action", "text": "\\u0000"}], "reason": "\\u0000"}',
    b'{"orders": [{"type": "action", "text": "\\ud800"}], "reason": "\\ud800"}',
    b'{"orders": [{"type": "mobilise", "flow": "industry", "points": 1e999}], "ready": 1e999}',
    b'{"orders": [{"type": "mobilise", "flow": "industry", "points": ' + b"9" * 5000 + b"}]}",
]


@pytest.fixture
def api(game):
    return as_player(game)


@pytest.fixture
def turn(game):
    return f"turns/{game.current_turn().pk}/"


def refusal(response):
    assert response.json().keys() == {"code", "message", "problems"}
    return response.status_code, response.json()["code"]


def errors(response):
    return [problem["line"] for problem in response.json()["problems"] if problem["severity"] == "error"]


def test_the_game_shows_its_turn_and_who_is_ready(game, api, turn):
    api.put(turn + "ready/", {"ready": True})
    shown = api.get().json()
    assert shown["turn"].items() >= {"number": 1, "state": "open", "deadline": None}.items()
    assert shown["turn"]["id"] == game.current_turn().pk
    assert [each["ready"] for each in shown["seats"]] == [True, False, False]
    assert (shown["faction"], shown["is_gm"], shown["runs_when_ready"]) == ("f1", False, False)


def test_a_briefing_is_the_seats_own_and_keeps_its_etag_until_it_changes(game, api, turn):
    first = api.get("turns/current/briefing/")
    unchanged = {"If-None-Match": first["ETag"]}
    assert first.json()["nation"]["name"] == seat(game).name
    assert api.get("turns/current/briefing/", **unchanged).status_code == 304

    play(game)
    assert api.get("turns/current/briefing/", **unchanged).status_code == 200
    assert api.get(turn + "briefing/").content == first.content


def test_orders_sent_in_one_form_come_back_in_either(api, turn):
    assert api.get(turn + "orders/").json() == {"orders": []}
    saved = api.put(turn + "orders/", f"MOBILIZE Industry 10\r\n{LONG_GUN}")
    as_json, as_text = api.get(turn + "orders/"), api.get(turn + "orders/", Accept="text/plain")

    assert as_json.json()["orders"][0] == MOBILISE
    assert as_json.json()["orders"] == saved.json()["orders"]
    assert as_text.content.decode().splitlines() == ["mobilise industry 10", LONG_GUN]
    assert api.put(turn + "orders/", as_json.json())["ETag"] == as_json["ETag"] == saved["ETag"]


def test_refused_orders_get_every_problem_and_change_nothing(api, turn):
    api.put(turn + "orders/", {"orders": [MOBILISE]})
    by_text = api.put(turn + "orders/", '# A comment\nfly\nmobilise industry 1\ngive "Nobody" 5 iron')
    by_json = api.put(turn + "orders/", {"orders": [MOBILISE, MOBILISE | {"points": -5}, {"type": "fly"}]})

    assert refusal(by_text) == refusal(by_json) == (400, "orders_refused")
    assert (errors(by_text), errors(by_json)) == ([2, 4], [2, 3])
    assert api.get(turn + "orders/").json() == {"orders": [MOBILISE]}


@pytest.mark.parametrize("accept", ["application/json", "text/plain"])
def test_if_match_guards_against_a_lost_update(api, turn, accept):
    read = {"If-Match": api.get(turn + "orders/", Accept=accept)["ETag"]}
    assert api.put(turn + "orders/", {"orders": [MOBILISE]}, **read).status_code == 200
    assert refusal(api.put(turn + "orders/", "", **read)) == (412, "orders_changed")
    assert api.put(turn + "orders/", "", **{"If-Match": "unquoted"}).status_code == 412
    assert api.get(turn + "orders/").json() == {"orders": [MOBILISE]}


def test_a_check_forecasts_and_saves_nothing(game, api):
    idle = api.post("turns/current/check/", "")
    checked = api.post("turns/current/check/", "mobilise industry 10\nfly")
    assert (checked.status_code, checked.json()["orders"], errors(checked)) == (200, [MOBILISE], [2])
    assert checked.json()["forecast"] != idle.json()["forecast"]
    assert not game.current_turn().sheets.exists()


@pytest.mark.parametrize(("route", "body"), [("orders/", "nonsense"), ("ready/", {"ready": True})])
def test_a_closed_or_superseded_turn_takes_nothing(game, api, turn, route, body):
    first = run_turn(game.current_turn())
    assert refusal(api.put(turn + route, body)) == (409, "turn_state")

    roll_back(first, "It is January again.", reopen=True)
    assert game.current_turn().number == first.number
    assert refusal(api.put(turn + route, body)) == (409, "turn_state")
    assert refusal(api.put("turns/current/" + route, body)) == (400, "turn_id_required")
    assert api.get(turn).json()["state"] == "superseded"


def test_a_gm_must_pick_a_seat(game):
    assert refusal(as_gm(game).get("turns/current/briefing/")) == (400, "faction_required")
    assert refusal(as_gm(game).get("turns/current/briefing/?faction=%00")) == (404, "not_found")


@pytest.mark.parametrize(
    ("extra", "figures"), [({}, (6, 6, 6)), ({"large": 2}, (8, 4, 6)), ({"compact": 2}, (4, 8, 8))]
)
def test_evaluate_gives_the_rules_worked_examples(game, api, extra, figures):
    body = {"type": "projectile", "caps": {"range": 3, "firepower": 2, "autoloader": 1} | extra, "base": None}
    for caller in (api, as_gm(game)):
        answer = caller.post("metacaps/evaluate/", body).json()
        assert (answer["size"], answer["cost"], answer["rating"]) == figures


def test_evaluate_counts_the_caller_s_traits_in_the_risk_of_a_flaw(game, api):
    slapdash = Replace(path="nations/f1/traits", value='["slapdash"]')
    edit_world(game.current_turn(), slapdash, "As agreed", gm(game))
    one_roll = {"type": "armor", "caps": {"armor": 4}}
    # Of 216 throws, 81 are over 11 and 56 are over 12.
    for caller, chance in ((api, 38), (as_gm(game), 26)):
        assert caller.post("metacaps/evaluate/", one_roll).json()["flaw_chance"] == chance


def test_evaluate_says_why_a_metacap_is_illegal(api):
    illegal = api.post("metacaps/evaluate/", {"type": "projectile", "caps": {"range": 1, "compact": 5}})
    negative = api.post("metacaps/evaluate/", {"type": "projectile", "caps": {"compact": -2}})
    assert (refusal(illegal), refusal(negative)) == ((400, "illegal_metacap"), (400, "bad_body"))
    assert negative.json()["problems"][0]["message"].startswith("caps.compact: ")


@pytest.mark.parametrize("body", HOSTILE, ids=range(len(HOSTILE)))
def test_a_hostile_body_is_refused_at_every_route(game, turn, body):
    api = as_gm(game)
    for send, route in [
        (api.put, turn + "orders/?faction=f1"),
        (api.put, turn + "ready/?faction=f1"),
        (api.post, turn + "rollback/"),
        (api.post, turn + "edits/"),
        (api.post, "metacaps/evaluate/"),
    ]:
        response = send(route, body)
        assert refusal(response)[0] == 400
        assert response.json()["problems"]


@given(reason=st.text(st.characters()), key=st.text(st.characters()))
@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
def test_any_text_in_a_body_gets_an_answer(game, reason, key):
    route = f"turns/{game.current_turn().pk}/rollback/"
    assert as_gm(game).post(route, json.dumps({"reason": reason}).encode()).status_code in (200, 400)
    assert as_gm(game).post(route, json.dumps({key: reason, "": 0}).encode()).status_code == 400


def test_mistakes_of_protocol_are_json_too(api, turn):
    assert refusal(api.put(turn + "orders/", "x" * 3_000_000)) == (413, "too_large")
    assert refusal(api.put(turn + "orders/", "", content_type="text/html")) == (415, "unsupported_media_type")
    assert refusal(api.post(turn + "orders/")) == (405, "method_not_allowed")
    assert refusal(api.put(turn + "orders", "")) == (404, "not_found")
    assert refusal(api.get("turns/%00/")) == (404, "not_found")
    assert api.get(Accept="text/html").status_code == 200
