"""A lobby game's scenario, saving a game as one, and a user's list."""

import base64
import json
from datetime import timedelta

import pytest
from django.http import Http404
from msgspec.structs import replace

from newdawn.core.storage import DamagedError
from newdawn.engine.scenario.document import Faction, Schedule
from newdawn.engine.scenario.files import read_scenario
from newdawn.engine.scenario.saving import scenario_from
from newdawn.games.access import access_to
from newdawn.games.models import Game, OpeningScenario, Stream
from newdawn.hosting.errors import RefusedError
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.player import messages
from newdawn.hosting.setup import saved_scenarios
from newdawn.hosting.setup.choices import Choices, choices_of
from newdawn.hosting.setup.lobby_scenario import (
    change_scenario,
    drop_scenario,
    has_scenario,
    replace_scenario,
)
from newdawn.hosting.setup.naming import found_faction
from newdawn.hosting.setup.new_game import change_choices, open_game
from newdawn.hosting.setup.openings import opening_scenario
from newdawn.hosting.setup.practice import Practice, open_sandbox
from newdawn.hosting.setup.saved_scenarios import as_file, find_scenario, keep_scenario, scenario_for_gm
from newdawn.hosting.setup.sheet_import import take_sheets
from newdawn.hosting.setup.starting import start_game
from newdawn.hosting.store.revisions import rules_of
from newdawn.hosting.transfer.archive.exporting import export_game
from newdawn.hosting.transfer.archive.importing import import_game
from tests.hosted import gm, logged, make_user, news, play, seat, send
from tests.scenarios import played_world, valley

pytestmark = pytest.mark.django_db

SEED = 7_311_842_906_554_127
WEEKLY = Schedule("0 18 * * fri", zone="Europe/Berlin", grace=3600, review=False)


def lobby(scenario=None, **choices):
    game = open_game(
        Game(name="Test game"), make_user("gm"), Choices(**{"factions": 3, "seed": SEED} | choices)
    )
    if scenario:
        replace_scenario(game, scenario, by=gm(game))
    return Game.objects.get(pk=game.pk)


def started(game):
    return start_game(game, by=gm(game))


def take(game, faction, user=None):
    game.seats.filter(faction=faction).update(user=user or make_user("player"))


def download(game):
    return as_file(scenario_for_gm(access_to(game.pk, gm(game)), gm(game)))[1]


def test_a_game_takes_its_seats_rules_victory_and_schedule_from_its_scenario():
    scenario = valley(house_rules="[map]\nsight = 3", schedule=WEEKLY)
    game = lobby(scenario)
    assert opening_scenario(game) == scenario
    assert [each.name for each in game.seats.all()] == ["West", "East"]
    turn = started(game).current_turn()
    assert (game.schedule, game.zone, game.grace) == ("0 18 * * fri", "Europe/Berlin", timedelta(hours=1))
    assert (rules_of(turn.start_id).map.sight, world_before(turn).victory.land_share) == (3, 55)
    assert "The river has run clear for a year." in news(game)
    assert not has_scenario(game)


def test_later_choices_and_players_names_are_laid_over_the_scenario():
    scenario = valley()
    scenario.factions["f3"] = Faction("Town", "minor", "F3")
    game = lobby(scenario)
    change_choices(game, choices_of(game).model_copy(update={"land_share": 70}), by=gm(game))
    found_faction(seat(game), "Town")
    world = world_before(started(game).current_turn())
    assert world.victory.land_share == 70
    assert [each.name for each in world.factions.values()] == ["Town", "East", "Town 2"]


@pytest.mark.parametrize(
    ("scenario", "why"),
    [
        (valley(), "holds the seat"),
        (valley(month=0), "month"),
        (valley(starts=(), factions={}, schedule=Schedule("every day")), "schedule: "),
        (valley(starts=(), factions={}, schedule=Schedule(interval=10**17)), "at most 366 days"),
    ],
)
def test_a_scenario_that_is_refused_changes_nothing(scenario, why):
    game = lobby()
    take(game, "f3")
    before = opening_scenario(game)
    with pytest.raises(RefusedError, match=why):
        replace_scenario(game, scenario, by=gm(game))
    assert opening_scenario(Game.objects.get(pk=game.pk)) == before


def test_a_bare_map_is_given_the_seats_and_cannot_start_until_they_have_starts():
    game = lobby(valley(starts=(), factions={}))
    with pytest.raises(RefusedError, match=f"{seat(game).name} has no start"):
        started(game)
    drop_scenario(game, by=gm(game))
    assert len(world_before(started(game).current_turn()).nations) == 4


def test_a_change_is_worked_out_again_if_another_was_saved_meanwhile():
    game, calls = lobby(valley()), []

    def rename(scenario, rules):
        if not calls:
            change_scenario(game, lambda s, _: replace(s, credit="The other tab"), by=gm(game), note="Two")
        calls.append(scenario.credit)
        return replace(scenario, title="This tab")

    change_scenario(game, rename, by=gm(game), note="One")
    kept = opening_scenario(game)
    assert (kept.title, kept.credit, len(calls)) == ("This tab", "The other tab", 2)


def test_a_lobby_from_before_scenarios_starts_and_keeps_its_fog():
    game = lobby()
    Game.objects.update(setup={"factions": 3, "seed": 5, "scavengers": False})
    world = world_before(started(game).current_turn())
    assert (len(world.nations), world.known_geography, world.calendar.year) == (3, False, 1)


def test_a_damaged_scenario_is_never_started_from_and_can_be_replaced():
    game = lobby(valley())
    data = bytes(game.opening_scenario.document)
    OpeningScenario.objects.update(document=data[:-9] + bytes([data[-9] ^ 1]) + data[-8:])
    with pytest.raises(DamagedError, match="scenario"):
        started(game)
    replace_scenario(game, valley(), by=gm(game))
    assert started(game).started


def test_a_lobbys_scenario_travels_in_its_archive(tmp_path, transactional_db):
    game = lobby(valley(schedule=WEEKLY))
    with (tmp_path / "game.zip").open("wb") as file:
        export_game(game, file)
    copy = Game.objects.get(pk=import_game(tmp_path / "game.zip").game)
    assert opening_scenario(copy) == valley(schedule=WEEKLY)


def test_sheets_that_give_only_a_map_keep_its_names_and_leave_the_point_buy_to_the_players():
    game = lobby(valley())
    hexes = "Hex,Terrain,Owner,Name\nC3,Open,Red,Kraków\nC4,Open,,krakÓw\nC5,Open,Blue,Lviv\n"
    files = {"factions.csv": b"Faction,Capital\nRed,C3\nBlue,C5\n", "hexes.csv": hexes.encode()}
    [remark] = take_sheets(game, files, 1, by=gm(game)).remarks
    assert (remark.cell, remark.severity) == ("D3", "warning")
    world = world_before(started(game).current_turn())
    assert {label: each.name for label, each in world.places.items()} == {"C3": "Kraków", "C5": "Lviv"}
    assert world.nations["f1"].creation_points


def test_a_running_games_file_has_its_secrets_but_no_person_message_or_seed():
    game = lobby(valley(house_rules="[map]\nsight = 3", schedule=WEEKLY))
    take(game, "f1")
    game = started(game)
    send(game, 'action "Bribe the ferryman."')
    messages.start(seat(game), messages.Opening(to=("f2",), text="Meet me at dawn."))
    play(game)
    world, data = world_before(game.current_turn()), download(game)
    assert "ferryman" in str(world.nations["f1"].actions)
    seeds = [bytes(each.seed) for each in Stream.objects.all()]
    private = [gm(game).username, seat(game).user.username, "ferryman", "at dawn", game.pk, str(SEED)]
    private += [world.secrets.salt, *(each.hex() for each in seeds)]
    private += [base64.b64encode(each).decode() for each in seeds]
    assert [text for text in private if text.encode() in data] == []
    assert json.loads(data)["undiscovered"]["J3"] == {"gold": 40}

    again = started(lobby(read_scenario(data), seed=1))
    turn = again.current_turn()
    assert (turn.number, again.schedule, rules_of(turn.start_id).map.sight) == (2, "0 18 * * fri", 3)
    assert world_before(turn).nations["f1"].economy == world.nations["f1"].economy
    assert play(again).state == "published"


def test_a_lobbys_file_does_not_hold_the_seed_of_its_map():
    assert str(SEED).encode() not in download(lobby())


def test_only_a_gm_can_save_a_game_and_one_who_plays_is_seen_to():
    game = lobby(valley())
    take(game, "f1")
    take(game, "f2", gm(game))
    game, player = started(game), seat(game).user
    with pytest.raises(Http404):
        scenario_for_gm(access_to(game.pk, player), player)
    download(game)
    assert "to save it as a scenario" in news(game)[-1]
    assert "while playing East" in logged(game)[-1]


def test_a_saved_game_whose_seats_are_not_the_first_factions_starts_with_those_seats():
    scenario = scenario_from(played_world())
    scenario.factions["f2"] = replace(scenario.factions["f2"], role="minor")
    game = started(lobby(scenario))
    assert [each.faction for each in game.seats.all()] == ["f1", "f3"]
    assert play(game).state == "published"


def test_a_list_is_its_owners_alone_and_has_a_limit(monkeypatch):
    monkeypatch.setattr(saved_scenarios, "MAX_SAVED", 1)
    owner = make_user()
    saved = keep_scenario(owner, valley())
    assert keep_scenario(owner, valley()) == saved
    assert find_scenario(owner, saved.pk) == valley()
    with pytest.raises(RefusedError, match="at most 1"):
        keep_scenario(owner, valley(title="Another"))
    with pytest.raises(Http404):
        find_scenario(make_user(), saved.pk)


def test_a_practice_game_starts_from_a_saved_scenario_without_its_deadlines():
    owner = make_user()
    game = open_sandbox(owner, Practice(scenario=keep_scenario(owner, valley(schedule=WEEKLY)).pk))
    assert [(each.name, each.user) for each in game.seats.all()] == [("West", owner), ("East", None)]
    assert game.current_turn().deadline is None


def test_a_game_that_has_outgrown_its_limits_is_saved_with_room_for_what_it_holds(monkeypatch):
    game = started(lobby(valley()))
    world, rules = world_before(game.current_turn()), rules_of(game.current_turn().start_id)
    designs = len(world.nations["f1"].research.designs)
    tight = rules.model_copy(update={"designs": rules.designs.model_copy(update={"max_designs": 2})})
    monkeypatch.setattr(saved_scenarios.revisions, "rules_of", lambda revision: tight)
    monkeypatch.setattr("newdawn.engine.scenario.document.MAX_PLACES", 1)
    saved = read_scenario(download(game))
    assert (saved.house_rules, len(saved.places)) == (f"[designs]\nmax_designs = {designs}\n", 2)
