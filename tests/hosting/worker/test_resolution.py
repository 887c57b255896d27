from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from newdawn.autoplay.players import PLAYERS
from newdawn.core.dice import Dice
from newdawn.core.storage import digest
from newdawn.engine.month.month import resolve
from newdawn.engine.orders.parsing import read_text
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.games.access import access_to
from newdawn.games.models import Game
from newdawn.hosting import isolation
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.gm.secrets import secret_log, world_after, world_before
from newdawn.hosting.notify import notices
from newdawn.hosting.notify.notices import notices_for
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for
from newdawn.hosting.turns.lifecycle import release_turn, run_turn
from newdawn.hosting.worker import resolution
from newdawn.hosting.worker.resolution import claim, compute, fail, finish
from newdawn.hosting.worker.sweep import forget_workers, sweep
from tests.hosted import LONG_GUN, gm, make_game, make_world, play, seat, send, take_tasks, work

pytestmark = pytest.mark.django_db


def told(game, user):
    return [(notice.kind, notice.text) for notice in notices_for(access_to(game.pk, user))]


def lose_worker(game):
    game.turns.update(busy_until=timezone.now() - timedelta(seconds=1))


def break_rules(monkeypatch, error, factions=3):
    def resolve_or_raise(world, *rest):
        if len(world.nations) == factions:
            raise error
        return resolve(world, *rest)

    monkeypatch.setattr(resolution, "play_month", resolve_or_raise)


def test_a_hosted_turn_is_the_engines_month(game):
    orders = {"f1": send(game, f"mobilise industry 10\n{LONG_GUN}").orders}
    turn = play(game)

    dice = Dice({stream.name: stream.seed for stream in turn.streams.all()})
    outcome = resolve(make_world(), orders, standard_ruleset(), dice)
    assert digest(world_before(game.current_turn())) == digest(outcome.world)
    assert set(secret_log(turn).rolls) == set(outcome.rolls)
    assert secret_log(turn).events == outcome.events


def test_a_held_result_waits_for_the_gm():
    game = make_game(review=True)
    turn = play(game)
    sweep()
    work()

    assert (game.current_turn(), game.current_turn().state) == (turn, "review")
    assert world_after(turn).month == 2
    assert told(game, seat(game).user) == []
    assert told(game, gm(game)) == [("held", "The results of January, year 1 await review.")]

    release_turn(turn)
    work()
    assert game.current_turn().start_id == turn.result_id


def test_only_a_held_turn_can_be_published_and_a_past_one_cannot_be_run(game):
    with pytest.raises(TurnStateError, match="is still open"):
        release_turn(game.current_turn())
    with pytest.raises(TurnStateError, match="has been published"):
        run_turn(play(game))


def test_an_exception_in_the_rules_stops_one_game_and_tells_its_gm(game, monkeypatch):
    break_rules(monkeypatch, ZeroDivisionError("no\0 citizens"))
    other = make_game(humans=2)
    run_turn(other.current_turn())
    turn = play(game)
    sweep()

    assert (turn.state, turn.failure) == ("failed", "ZeroDivisionError: no citizens")
    assert game.revisions.count() == 1
    assert "newdawn.resolve" not in dict(take_tasks())
    assert "ZeroDivisionError" in told(game, gm(game))[0][1]
    assert told(game, seat(game).user) == []
    assert other.current_turn().number == 2

    monkeypatch.undo()
    assert (play(game), game.current_turn().number) == (turn, 2)


def test_a_lost_database_is_not_the_games_failure(game, monkeypatch):
    break_rules(monkeypatch, OperationalError("connection lost"))
    with pytest.raises(OperationalError):
        play(game)
    monkeypatch.undo()

    lose_worker(game)
    sweep()
    work()
    assert game.current_turn().number == 2


def test_a_fault_while_publishing_saves_nothing(game, monkeypatch):
    monkeypatch.setattr(notices, "tell_published", lambda *turns: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play(game)
    assert ([turn.state for turn in game.turns.all()], game.revisions.count()) == (["resolving"], 1)


def test_the_sweep_makes_up_for_lost_tasks():
    game = make_game(review=True)
    for press, state in [(run_turn, "review"), (release_turn, "open")]:
        press(game.current_turn())
        assert take_tasks()
        sweep()
        work()
        assert game.current_turn().state == state


@pytest.mark.parametrize("give_up", [lose_worker, lambda game: forget_workers()])
def test_a_turn_is_taken_from_a_worker_only_once_it_is_lost(game, give_up):
    claim(run_turn(game.current_turn()))
    sweep()
    work()
    assert game.current_turn().state == "resolving"

    give_up(game)
    sweep()
    work()
    assert game.current_turn().number == 2


def test_a_turn_that_kills_three_workers_fails(game):
    turn = run_turn(game.current_turn())
    for _ in range(3):
        assert claim(turn)
        lose_worker(game)
    work()
    assert game.current_turn().state == "failed"
    assert "3 workers" in game.current_turn().failure


@pytest.mark.parametrize(("reopen", "state"), [(True, "open"), (False, "resolving")])
def test_a_worker_that_wakes_after_a_rollback_is_ignored(game, reopen, state):
    stalled = claim(run_turn(game.current_turn()))
    result = compute(stalled)
    roll_back(stalled, "A mistake", reopen=reopen)

    finish(stalled, result)
    fail(stalled, "Too late")

    assert (game.current_turn().state, game.revisions.count()) == (state, 1)


def test_the_computer_plays_its_seats_unless_the_gm_has():
    game = make_game(humans=1, computers=["random", "random"])
    by_gm = send(game, "mobilise industry 3", "f3").orders
    turn = play(game)

    assert saved_orders(turn, seat(game, "f2"))
    assert saved_orders(turn, seat(game, "f3")) == list(by_gm)


def test_the_month_refuses_the_computer_what_it_would_refuse_a_player(monkeypatch):
    orders = read_text('give "Nobody At All" 5 iron\nmobilise industry 1').orders
    monkeypatch.setitem(PLAYERS, "cheat", lambda briefing, rules, skill: list(orders))
    game = make_game(humans=1, computers=["cheat"])
    play(game)
    briefing = briefing_for(game.current_turn(), seat(game, "f2"))
    [skipped] = [each.text for each in briefing.report.events if each.kind == "order_skipped"]
    assert "Nobody At All" in skipped
    assert briefing.nation.economy.mobilised["industry"] == 1


def test_one_users_turns_are_resolved_one_at_a_time_and_other_users_do_not_wait():
    first, second, other = (make_game() for _ in range(3))
    Game.objects.filter(pk=second.pk).update(creator=first.creator)
    in_hand = claim(run_turn(first.current_turn()))
    for game in (second, other):
        play(game)
    assert [game.current_turn().number for game in (second, other)] == [1, 2]

    lose_worker(first)
    resolution.resolve_turn(in_hand)
    work()
    assert [game.current_turn().number for game in (first, second)] == [2, 2]


def test_a_turn_whose_process_is_lost_is_tried_again_at_once(game, monkeypatch):
    def lost_once(*arguments):
        monkeypatch.undo()
        raise isolation.ProcessLostError

    monkeypatch.setattr(isolation, "run", lost_once)
    assert (play(game).state, game.turns.first().tries) == ("published", 2)


def test_a_turn_that_celery_killed_fails_unless_another_worker_has_taken_it(game):
    turn = claim(run_turn(game.current_turn()))
    resolution.time_out(turn)
    assert game.current_turn().state == "resolving"
    game.turns.update(busy_until=turn.busy_until - timedelta(seconds=65))
    resolution.time_out(game.current_turn())
    assert "stopped after 60 seconds" in game.current_turn().failure
