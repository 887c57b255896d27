import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator
from playwright.sync_api import expect

from newdawn.engine.orders.registry import ORDER_TYPES
from tests.hosted import LONG_GUN, gm, make_game, play, seat, send
from tests.web.api.calls import PATHS, ROUTES, bearing, call
from tests.web.api.routes import For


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
    orders = schema["components"]["schemas"]["Order"]
    assert len(orders["oneOf"]) == len(ORDER_TYPES)


def untyped(schema, place):
    """The places in a schema that would take any value, or any object or list."""
    if not isinstance(schema, dict) or not schema.keys() & {
        "type",
        "$ref",
        "anyOf",
        "oneOf",
        "enum",
        "const",
    }:
        yield place
        return
    inner = {f"{place}.{name}": field for name, field in schema.get("properties", {}).items()}
    others = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("prefixItems", ())]
    others += schema.get("patternProperties", {}).values()
    others += [
        schema[key] for key in ("items", "additionalProperties") if schema.get(key, False) is not False
    ]
    inner |= {f"{place}[{index}]": each for index, each in enumerate(others)}
    if schema.get("type") in ("object", "array") and not inner:
        yield place
    for name, each in inner.items():
        yield from untyped(each, name)


def test_nothing_is_a_bare_object(schema):
    assert list(untyped({"type": "object", "properties": {"a": {"type": "object"}, "b": {}}}, "")) == [
        ".a",
        ".b",
    ]
    components = schema["components"]["schemas"]
    assert [place for name, each in components.items() for place in untyped(each, name)] == []


def test_every_routes_real_answer_fits_it(schema, db):
    game = make_game(humans=1, computers=["random", "random"], schedule="0 18 * * fri")
    send(game, LONG_GUN)
    past = play(game, 12)
    player, keeper = bearing(seat(game).user), bearing(gm(game))

    for (method, name), route in ROUTES.items():
        # A month that has been played has more in it to read.
        turn = {"turn": past.pk} if method == "GET" else {}
        response = call(keeper if route.audience == For.GM else player, game, (method, name), **turn)
        answers = schema["paths"][PATHS[method, name]][method.lower()]["responses"]
        described = answers["4XX" if response.status_code >= 400 else str(response.status_code)]
        if response.get("Content-Type") == "application/json":
            body = described["content"]["application/json"]["schema"]
            Draft202012Validator(body | {"components": schema["components"]}).validate(response.json())
        if method == "GET" and response.status_code == 200:
            assert response["ETag"], name


def test_the_docs_page_works_offline_and_within_the_policy(live_server, page):
    fetched, complaints = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    page.goto(f"{live_server.url}/api/v1/docs/")
    page.locator(".opblock").first.wait_for()
    route = page.get_by_text("/api/v1/games/{game}/turns/{turn}/ready/")
    # With this many routes, Swagger UI draws only those that are in view.
    for _ in range(100):
        if route.count():
            break
        page.mouse.wheel(0, 400)
        page.wait_for_timeout(50)
    route.click()

    expect(page.get_by_text("Say whether you are ready")).to_be_visible(timeout=60_000)
    assert complaints == []
    assert [url for url in fetched if not url.startswith((live_server.url, "data:"))] == []
