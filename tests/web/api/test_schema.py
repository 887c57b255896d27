import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator
from playwright.sync_api import expect

from newdawn.engine.orders import ORDER_TYPES
from tests.hosted import LONG_GUN, WAR_GAME, as_gm, make_game, play, send


@pytest.fixture
def schema(client):
    return client.get("/api/v1/schema/").json()


def test_it_is_valid_openapi_with_no_name_used_twice(schema):
    validate_schema(schema)
    assert schema["openapi"] == "3.1.0"
    assert not GENERATOR_STATS


@pytest.mark.parametrize("route", ["schema/", "docs/"])
def test_a_stray_query_does_no_harm(client, route):
    assert client.get(f"/api/v1/{route}?version=x%22%0a&lang=%00&format=json").status_code == 200


def test_it_types_every_order(schema):
    orders = schema["components"]["schemas"]["OrderListInput"]["properties"]["orders"]["items"]
    assert len(orders["oneOf"]) == len(ORDER_TYPES)


def test_real_answers_fit_it(schema, db):
    game = make_game(humans=1, computers=["random", "random"], schedule="0 18 * * fri")
    send(game, LONG_GUN)
    past, api = play(game, 12), as_gm(game)
    questions = {
        "check_orders": f"{LONG_GUN}\nmobilise industry 1\nfly",
        "evaluate_metacap": {"type": "projectile"},
        "war_game": WAR_GAME,
    }

    checked = set()
    for path, operations in schema["paths"].items():
        url = path.format(game=game.pk, turn=past.pk) + "?faction=f2"
        for method, operation in operations.items():
            if method == "get":
                response = api.client.get(url)
            else:
                route = url.removeprefix(api.root)
                response = getattr(api, method)(route, questions.get(operation["operationId"], {}))
            status = "4XX" if response.status_code >= 400 else str(response.status_code)
            described = operation["responses"][status]["content"]["application/json"]["schema"]
            Draft202012Validator(described | {"components": schema["components"]}).validate(response.json())
            checked.add((operation["operationId"], status))

    assert checked >= {(name, "200") for name in ["get_briefing", "get_world", "get_rolls", *questions]}


def test_the_docs_page_works_offline_and_within_the_policy(live_server, page):
    fetched, complaints = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    page.goto(f"{live_server.url}/api/v1/docs/")
    page.get_by_text("/api/v1/games/{game}/turns/{turn}/check/").click()

    expect(page.get_by_text("Check a list and forecast the month")).to_be_visible(timeout=60_000)
    assert complaints == []
    assert [url for url in fetched if not url.startswith((live_server.url, "data:"))] == []
