import json

import pytest
from django.core.management import CommandError

from newdawn.engine.scenario.files import read_scenario, write_scenario
from newdawn.games.models import Game
from newdawn.hosting.gm.secrets import world_before
from tests.engine.scenario.geography.test_azgaar import export
from tests.hosted import news, play
from tests.hosting.test_commands import document, run
from tests.scenarios import valley

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "valley.json").write_bytes(write_scenario(valley(house_rules="[map]\nsight = 3")))
    return path


def test_a_demo_is_started_from_a_file_saved_and_started_again(file, tmp_path):
    demo = document("demo", "--scenario", file)
    assert [each["name"] for each in demo["factions"]] == ["West", "East"]
    play(game := Game.objects.get(pk=demo["game"]))

    saved = document("scenario", "save", game.pk, tmp_path / "saved.json")
    assert (saved["land"], saved["starts"]) == (90, ["B3", "Q3"])
    assert saved["places"] == [{"name": "Kraków", "hex": "B3"}, {"name": "Lviv", "hex": "Q3"}]
    assert "operator has saved this game" in news(game)[-1]

    again = Game.objects.get(pk=document("demo", "--scenario", tmp_path / "saved.json")["game"])
    assert world_before(again.current_turn()).hexes == world_before(game.current_turn()).hexes
    [result] = document("simulate", "--scenario", tmp_path / "saved.json", "--months", "2")["games"]
    assert [each["name"] for each in result["factions"]] == ["West", "East"]


def test_simulate_can_give_a_scenario_other_seats_and_lay_rules_over_its_own(file, tmp_path):
    (rules := tmp_path / "more.toml").write_text("[opening]\ncitizens = 12345")
    played = document("simulate", "--scenario", file, "--factions", "3", "--months", "0", "--ruleset", rules)
    [ours], [its_own] = played["games"], played["standard_games"]
    assert [each["citizens"] for each in ours["factions"]] == [12345] * 3
    assert its_own["factions"][0]["citizens"] != 12345


@pytest.mark.parametrize("command", ["demo", "simulate"])
@pytest.mark.parametrize(
    ("called", "why"), [("missing.json", "cannot be read"), ("atlantis", 'no scenario called "atlantis"')]
)
def test_a_scenario_that_is_not_there_makes_no_game(command, called, why):
    with pytest.raises(CommandError, match=why):
        run(command, "--scenario", called)
    assert not Game.objects.exists()


def test_a_part_of_the_earth_is_written_ready_to_play(tmp_path):
    arguments = ["--centre=54.3,-4", "--size-km", "900x1050", "--factions", "3", "--seed", "1"]
    summary = document("scenario", "earth", *arguments, tmp_path / "britain.json")
    assert {"London", "Dublin"} <= {each["name"] for each in summary["places"]}
    assert len(set(summary["starts"])) == 3
    assert read_scenario((tmp_path / "britain.json").read_bytes()).undiscovered
    assert len(document("demo", "--scenario", tmp_path / "britain.json")["factions"]) == 3


def test_azgaars_world_is_written_ready_to_play(tmp_path):
    (tmp_path / "full.json").write_text(json.dumps(export()))
    summary = document("scenario", "azgaar", tmp_path / "full.json", "--factions", "2", tmp_path / "out.json")
    assert {each["name"] for each in summary["places"]} >= {export()["pack"]["burgs"][1]["name"]}
    assert len(set(summary["starts"])) == 2
    assert len(document("demo", "--scenario", tmp_path / "out.json")["factions"]) == 2


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["earth", "--centre=120,30", "--size-km", "900x900"], "latitude first"),
        (["earth", "--centre=52", "--size-km", "900x900"], "such as 52,12"),
        (["earth", "--centre=52,12", "--size-km", "nanx900"], "Each side"),
        (["azgaar", "missing.json"], "cannot be read"),
        (["save", "nosuchgame"], "no game"),
    ],
)
def test_a_refusal_leaves_the_file_that_was_there(file, arguments, why):
    before = file.read_bytes()
    with pytest.raises(CommandError, match=why):
        run("scenario", *arguments, file)
    assert file.read_bytes() == before


def test_a_shipped_scenario_is_found_by_its_name_in_any_case():
    game = Game.objects.get(pk=document("demo", "--scenario", "Europe", "--factions", "3")["game"])
    world = world_before(game.current_turn())
    assert (game.seats.count(), world.calendar.year) == (3, 2061)
    assert "Paris" in {place.name for place in world.places.values()}
