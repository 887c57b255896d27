import json

from newdawn.engine.scenario.files import read_scenario, write_scenario
from newdawn.games.models import Game
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import open_game
from tests.hosted import as_gm, gm
from tests.scenarios import valley

LIST = "/api/v1/scenarios/"


def test_a_running_game_is_saved_downloaded_and_chosen_for_another(game):
    api = as_gm(game)
    saved = api.post("scenario/save/", {"title": "Month one"}).json()
    assert (saved["title"], saved["under_way"], saved["seats"]) == ("Month one", True, game.seats.count())
    assert api.client.get(LIST).json()["own"] == [saved]
    assert read_scenario(api.client.get(f"{LIST}{saved['id']}/").content).state

    other = as_gm(open_game(Game(name="Again"), gm(game), Choices()))
    assert other.post("scenario/choose/", {"scenario": saved["id"]}).json() == {"to_do": []}
    assert api.client.delete(f"{LIST}{saved['id']}/").status_code == 204
    assert other.get("scenario/").json()["title"] == "Month one"
    assert api.put("scenario/", write_scenario(valley())).status_code == 409


def test_an_upload_may_be_larger_than_other_bodies_and_says_what_is_left_to_do(game, settings):
    api = as_gm(open_game(Game(name="New"), gm(game), Choices(factions=1)))
    data = write_scenario(valley(factions={})) + b"\n" * settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    assert api.put("scenario/", data).json() == {"to_do": ["Ashford Compact has no start."]}
    assert (
        api.client.post(LIST, data, "application/json", headers={"Idempotency-Key": "a"}).status_code == 201
    )


def test_a_bad_upload_lists_its_problems(game):
    body = json.dumps({"hexes": {"A1": {"terrain": "lava"}}})
    answer = as_gm(game).client.post(LIST, body, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "scenario_refused")
    assert answer.json()["problems"][0]["message"] == 'hexes/A1/terrain: There is no terrain "lava".'
