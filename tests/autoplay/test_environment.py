"""The offline environment, as a bot's author uses it."""

import subprocess
import sys

import pytest

from newdawn.autoplay.simulation import play_game
from newdawn.core.storage import digest
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.files import write_scenario
from newdawn.engine.scenario.shipped import shipped_scenario
from newdawn.offline import Environment
from newdawn_client.bots import governor
from tests.hosted import as_player, make_game, play, send

MOBILISE = {"type": "mobilise", "flow": "industry", "points": 3}


def started(seats=("you", "idle"), **options):
    game = Environment(seats, **options)
    game.reset(1)
    return game


def mobilised(briefing):
    return briefing["nation"]["economy"]["mobilised"].get("industry")


def test_it_plays_the_game_that_simulate_does():
    game = Environment(["you", "builder"], months=4)
    state = game.reset(5)
    while not state.done:
        state = game.step(governor.play(state.briefing))
    simulated = play_game(standard_ruleset(), 5, 4, [f"{governor.__name__}:play", "builder"], "reflex")
    assert (state.briefing["month"], digest(game.world)) == (5, simulated.digest)
    with pytest.raises(ValueError, match="over"):
        game.step()
    assert game.reset(5).briefing["month"] == 1


def test_its_json_is_the_apis(db):
    game, orders = Environment(["you", "idle"]), "mobilise industry 3\nfly away\nbuild 1 Nothing"
    state = game.reset(1)
    api = as_player(hosted := make_game(humans=2, world=game.world))
    checked = api.post("turns/current/check/", orders, content_type="text/plain").json()
    assert state.briefing == api.get("turns/current/briefing/").json()
    assert game.ruleset() == api.get("turns/current/ruleset/").json()
    assert game.check(orders) == checked

    state = game.step(orders)
    send(hosted, "mobilise industry 3")
    play(hosted)
    assert state.problems["f1"] == checked["problems"]
    assert state.briefing["report"].keys() == api.get("turns/current/briefing/").json()["report"].keys()


@pytest.mark.parametrize(
    "orders",
    [
        "\ufeff# a plan\r\nmobilize industry 3",
        ["mobilise industry 3"],
        [MOBILISE],
        MOBILISE,
        {"orders": [MOBILISE]},
        {"f1": [MOBILISE]},
    ],
)
def test_orders_are_taken_as_text_or_json(orders):
    state = started().step(orders)
    assert (mobilised(state.briefing), state.problems) == (3, {"f1": []})


def test_an_order_with_an_error_is_dropped_and_named_by_its_own_line():
    state = started().step([{"type": "fly"}, MOBILISE, {"type": "halt", "batch": "B99"}])
    assert [(each["line"], each["severity"]) for each in state.problems["f1"]] == [(1, "error"), (3, "error")]
    assert mobilised(state.briefing) == 3


def test_several_seats_each_get_their_own_briefing():
    state = started(["you", "idle", "you"]).step({"f1": [MOBILISE], "f3": "mobilise industry 4"})
    assert {key: mobilised(each) for key, each in state.briefings.items()} == {"f1": 3, "f3": 4}


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ("mobilise industry 3", "You play 2 seats"),
        ({"f2": ""}, "f2 is not a seat of yours"),
        ({"f1": [MOBILISE], "f3": ["cash 1 gold"] * 2001}, "2,000 orders"),
    ],
)
def test_a_step_that_is_refused_plays_nothing(orders, message):
    game = started(["you", "idle", "you"])
    with pytest.raises(ValueError, match=message):
        game.step(orders)
    assert game.step().briefings["f1"]["month"] == 2


def test_a_copy_goes_on_alone_with_the_same_dice_or_others():
    def later(game):
        return [game.step() for _ in range(6)]

    game = started(["you", "random"])
    game.step([MOBILISE])
    game.copy().step("mobilise industry 9").briefing.clear()
    same, other, other_again = (later(game.copy(dice)) for dice in (None, 1, 1))
    assert later(game) == same != other == other_again


def test_it_takes_house_rules_and_scenarios_as_files_or_by_name(tmp_path):
    (rules := tmp_path / "house.toml").write_text('name = "Ours"')
    (saved := tmp_path / "isles.json").write_bytes(write_scenario(shipped_scenario("archipelago", 1, 2)))
    named, filed = started(scenario="archipelago"), started(scenario=saved, ruleset=str(rules))
    assert named.world.hexes == filed.world.hexes != started().world.hexes
    assert filed.ruleset()["name"] == "Ours"


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: Environment("you"), "a list of"),
        (lambda: Environment(["you", "bilder"]), 'Did you mean "builder"'),
        (lambda: Environment(["you"], difficulty="brutal"), "easy, normal, hard"),
        (lambda: Environment(["you"]).step(), "Call reset"),
        (lambda: Environment(["you"]).check(""), "Call reset"),
    ],
)
def test_a_mistake_is_named(act, message):
    with pytest.raises(ValueError, match=message):
        act()


def test_it_needs_no_django():
    program = "import sys, newdawn.offline; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_seat_can_be_a_bots_own_function():
    months = []

    def play(briefing):
        months.append(briefing["month"])
        return ["mobilise industry 7"]

    game = Environment(["you", play])
    game.reset()
    game.step()
    game.step()
    assert months == [1, 2]
    assert game.world.nations["f2"].economy.mobilised["industry"] == 7
