"""Running a solo game on until something needs its player."""

import pytest

from newdawn.core.events import Event
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.plot.editing import SavePlotItem
from newdawn.engine.plot.items import Item
from newdawn.engine.report import Report
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.factions.rules.population import HUNGER
from newdawn.factions.rules.state import Offer
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.player.running_on import MAX_MONTHS, RunOn, run_on
from newdawn.hosting.player.stops import stops
from newdawn.hosting.worker import resolution
from newdawn.hosting.worker.sweep import sweep
from newdawn.military.rules.state import Contact, Observation
from tests.hosted import (
    as_player,
    gm,
    make_game,
    make_world,
    news,
    play,
    race,
    seat,
    take_tasks,
    work,
)
from tests.plots import dilemma
from tests.site import player_site


def solo():
    return make_game(1, ["idle"], sandbox=True, runs_when_ready=True)


@pytest.fixture
def quiet(monkeypatch):
    """Only the plot stops the game, so that no price or rate decides how far it runs."""
    monkeypatch.setattr(resolution, "stops", lambda *a: [each for each in stops(*a) if each.kind == "plot"])


def months(game):
    return [(turn.number, turn.state) for turn in game.turns.standing()]


def played_to(month):
    return [*((number, "published") for number in range(1, month)), (month, "open")]


def test_it_runs_until_a_dilemma_and_a_second_press_plays_nothing(db, quiet):
    play(game := solo())
    item = Item.model_validate(dilemma(when={"turn": 4}))
    edit_world(game.current_turn(), SavePlotItem(item=item), "Plot", gm(game))
    room = player_site(game).open()
    assert "Running on" in room.press("Run on").text("#run")
    room.press("Run on", months="6")
    work()
    stopped = room.press("Run on", months="3")
    work()
    assert months(game) == played_to(5)
    assert (stopped.text("#run li"), stopped.text("#run a")) == (
        "The story goes on: Gates.",
        "February, year 1 March, year 1",
    )
    assert "March, year 1" in stopped.follow("#run a").text("header")
    assert sum("You sent nothing" in each for each in news(game)) == 1


def test_it_ends_at_its_limit_though_every_task_is_lost_and_then_sent_twice(db, quiet):
    api = as_player(game := solo())
    route = f"turns/{game.current_turn().pk}/run-on/"
    assert [api.post(route, {"months": n}).status_code for n in (0, MAX_MONTHS + 1, 2, 2)] == [
        400,
        400,
        202,
        409,
    ]
    take_tasks()
    sweep()
    sweep()
    work()
    assert months(game) == played_to(3)
    run = api.get("turns/current/run-on/").json()
    assert (run["first"], run["last"], run["running"], run["stops"]) == (1, 2, False, [])
    player_site(game).open().press("Ready")
    work()
    assert (months(game), api.get("turns/current/run-on/").status_code) == (played_to(4), 404)


def test_two_presses_at_once_start_one_run(transactional_db, quiet):
    turn = (game := solo()).current_turn()
    results = race(*[lambda: run_on(turn, seat(game), RunOn(months=2))] * 2)
    work()
    assert (sum(isinstance(each, TurnStateError) for each in results), months(game)) == (1, played_to(3))


def test_stop_ends_it_after_the_month_in_hand_and_stepping_back_ends_it_at_once(db, quiet):
    claimed = resolution.claim(run_on((game := solo()).current_turn(), seat(game), RunOn()))
    result = resolution.compute(claimed)
    assert "Stopping" in player_site(game).open().press("Stop").text("#run")
    resolution.finish(claimed, result)
    work()
    assert months(game) == played_to(2)
    roll_back(run_on(game.current_turn(), seat(game), RunOn()), "Back", reopen=True)
    work()
    assert (months(game), player_site(game).open().html.select("#run")) == (played_to(2), [])


def test_no_game_with_another_player_runs_on(game):
    route = f"turns/{game.current_turn().pk}/run-on/"
    assert as_player(game).post(route).status_code == 404
    game.sandbox = True
    game.save()
    assert (as_player(game).post(route).status_code, months(game)) == (409, played_to(1))


def kinds(change, events=(), *, already=False):
    """Returns the kinds of stop for a world that has changed in just this way."""
    rules, before, after = standard_ruleset(), make_world(), make_world()
    for world in (before, after) if already else (after,):
        change(world.nations["f1"])
    report = Report(month=1, events=[Event(kind, "") for kind in events])
    return {
        each.kind
        for each in stops(
            brief(before, "f1", rules, report if already else None),
            [],
            brief(after, "f1", rules, report),
            rules,
        )
    }


def offered(nation):
    nation.offers.append(Offer("f2", "f1", "trade", until=9))


def sighted(nation):
    nation.revise("f2", war=True)
    nation.forces.observations["A1"] = Observation(1, (Contact("tag", "f2", "unit_t", "walk", True, 5),), 0)


def starving(nation):
    nation.economy.stocks["food"], nation.economy.structures = 0, {}


@pytest.mark.parametrize("kind", ["battle", "flaw_found", "researched", "war", "hex_lost", "arrived"])
def test_an_event_that_leaves_something_to_decide_stops_it_and_routine_news_does_not(kind):
    assert kinds(lambda nation: None, [kind, "job_begun", "world_event", "built"]) == {kind}


@pytest.mark.parametrize(("change", "kind"), [(offered, "offer"), (sighted, "sighting")])
def test_an_offer_or_a_sighting_stops_it_once(change, kind):
    assert (kinds(change), kinds(change, already=True)) == ({kind}, set())


def test_a_raid_stops_it_as_it_begins_and_every_battle_does():
    found = [kinds(lambda nation: None, ["raided", "battle"], already=each) for each in (False, True)]
    assert found == [{"raided", "battle"}, {"battle"}]


def test_a_famine_stops_it_every_month():
    assert HUNGER in kinds(starving, already=True)
