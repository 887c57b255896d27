"""What format 1 promised. If one of these fails, mend the code and leave the fixtures alone."""

import json
import tomllib
from pathlib import Path

import pytest

from newdawn.engine.orders.parsing import read_json, read_text
from newdawn.engine.orders.registry import dump_orders
from newdawn.engine.rulesets.loading import house_rules
from newdawn.games.models import Game
from newdawn.hosting.turns.lifecycle import release_turn
from tests.compatibility.openapi import breaks
from tests.hosted import as_player, play, work
from tests.hosting.test_commands import document
from tests.site import gm_site, player_site

FIXTURES = Path(__file__).with_name("format1")


def fixture(name):
    return (FIXTURES / name).read_text("utf-8")


def as_played(game):
    """What the first seat's bot can read of each turn."""
    api = as_player(game)
    return [
        {
            route: api.get(f"turns/{turn.pk}/{route}/").json()
            for route in ("briefing", "orders", *(["dice"] if turn.state == "published" else []))
        }
        for turn in game.turns.standing()
    ]


def within(new, old):
    """The new document without the fields that have been added since the old."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(new[key], old[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_the_saved_game_opens_with_its_history_and_plays_on(db):
    game = Game.objects.get(pk=document("import", FIXTURES / "game.zip")["game"])
    saved = json.loads(fixture("game.json"))
    assert within(as_played(game), saved) == saved
    assert game.creator == game.gms.get()
    found = document("verify", FIXTURES / "game.zip")
    assert (found["status"], found["replayed"]) == ("verified", [1, 2])
    assert player_site(game).open().status == 200
    assert gm_site(game).open("replay/").status == 200

    release_turn(play(game))
    work()

    assert game.current_turn().number == len(saved) + 1


def test_the_ruleset_keeps_every_value():
    saved = tomllib.loads(fixture("ruleset.toml"))
    assert within(house_rules(fixture("ruleset.toml")).model_dump(mode="json"), saved) == saved


@pytest.mark.parametrize(("name", "read"), [("orders.txt", read_text), ("orders.json", read_json)])
def test_orders_mean_what_they_did(name, read):
    saved = json.loads(fixture("orders.json"))
    assert len(saved["orders"]) == len(fixture("orders.txt").splitlines())
    assert within(json.loads(dump_orders(read(fixture(name)).orders)), saved) == saved


def test_the_api_has_only_grown(client):
    assert breaks(json.loads(fixture("openapi.json")), client.get("/api/v1/schema/").json()) == []


def api(sent, read):
    def body(schema):
        return {"content": {"application/json": {"schema": schema}}}

    operation = {"operationId": "act", "requestBody": body(sent), "responses": {"200": body(read)}}
    return {"paths": {"/act/": {"post": operation}}, "components": {"schemas": {}}}


def record(*required, **properties):
    return {"type": "object", "properties": properties, "required": required}


NUMBER, WORD, NULL = {"type": "integer"}, {"type": "string"}, {"type": "null"}
GIVE, WAR = record(type={"const": "give"}), record(type={"const": "war"})


@pytest.mark.parametrize(
    ("old", "new", "breaks_senders", "breaks_readers"),
    [
        (record(a=NUMBER), record(a=NUMBER, b=WORD), False, False),
        (record(a=NUMBER), record("b", a=NUMBER, b=WORD), True, False),
        (record("a", a=NUMBER), record(a=NUMBER), False, True),
        (record(a=NUMBER), record(b=NUMBER), True, True),
        (record(a=NUMBER), record(a=WORD), True, True),
        (NUMBER, {"anyOf": [NUMBER, NULL]}, False, True),
        (NUMBER | {"maximum": 9}, NUMBER | {"maximum": 10}, False, False),
        (NUMBER | {"maximum": 9}, NUMBER | {"maximum": 8}, True, False),
        (NUMBER, NUMBER | {"minimum": 0}, True, False),
        (WORD | {"enum": ["a"]}, WORD | {"enum": ["a", "b"]}, False, False),
        (WORD | {"enum": ["a", "b"]}, WORD | {"enum": ["a"]}, True, True),
        ({"oneOf": [GIVE]}, {"oneOf": [WAR, GIVE]}, False, False),
        ({"oneOf": [GIVE, WAR]}, {"oneOf": [GIVE]}, True, True),
        ({"type": "array", "items": NUMBER}, {"type": "array", "items": WORD}, True, True),
    ],
)
def test_an_addition_is_allowed_and_a_break_is_not(old, new, breaks_senders, breaks_readers):
    assert bool(breaks(api(old, old), api(new, old))) == breaks_senders
    assert bool(breaks(api(old, old), api(old, new))) == breaks_readers


def test_a_break_deep_in_the_real_schema_is_found():
    old, new = json.loads(fixture("openapi.json")), json.loads(fixture("openapi.json"))
    del new["components"]["schemas"]["Nation"]["properties"]["citizens"]
    del new["paths"]["/api/v1/me/"]
    found = "\n".join(breaks(old, new))
    assert "briefing/: nation: citizens: it is gone" in found
    assert "GET /api/v1/me/: it is gone" in found


def test_no_trait_is_dearer_and_no_preset_buys_more():
    """Otherwise house rules with presets, points or prices of their own could stop loading."""
    saved, rules = tomllib.loads(fixture("ruleset.toml")), house_rules("")
    assert [key for key, trait in saved["traits"].items() if rules.traits[key].cost > trait["cost"]] == []
    for key, preset in saved["presets"].items():
        assert (list(rules.presets[key].traits), rules.presets[key].raises) == (
            preset["traits"],
            preset["raises"],
        )
