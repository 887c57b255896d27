import pytest

from newdawn.engine.edits import AddFlaw, EditRefusedError, Ruling, WaiveFlaw
from newdawn.hosting.briefings import briefing_for
from newdawn.hosting.edits import edit_world
from newdawn.hosting.errors import TurnStateError
from newdawn.hosting.resolution import claim, compute, finish
from newdawn.hosting.truth import world_after, world_before
from newdawn.hosting.turns import release_turn, run_turn
from tests.hosted import a_flaw, gm, hidden_flaws, make_game, play, seat, send, work

pytestmark = pytest.mark.django_db


def edit(game, change):
    return edit_world(game.current_turn(), change, "As agreed", gm(game))


def test_an_edit_is_a_new_revision_that_keeps_the_report_and_the_orders(game):
    send(game, 'action "Send envoys."')
    play(game)
    before = game.current_turn()
    briefing = briefing_for(before, seat(game))
    send(game, "mobilise industry 3")

    turn = edit(game, Ruling(faction="f1", action=min(briefing.nation.actions), text="They are welcomed."))

    revised = briefing_for(turn, seat(game))
    assert (turn.start.parent, turn.start.author, turn.start.reason) == (before.start, gm(game), "As agreed")
    assert [action.ruling for action in revised.nation.actions.values()] == ["They are welcomed."]
    assert revised.report == briefing.report
    assert briefing_for(before, seat(game)) == briefing
    assert (turn, turn.state, turn.sheets.count()) == (before, "open", 1)


def test_a_refused_edit_changes_nothing(game):
    with pytest.raises(EditRefusedError):
        edit(game, WaiveFlaw(**a_flaw()))
    assert game.revisions.count() == 1


def test_the_past_cannot_be_edited(game):
    with pytest.raises(TurnStateError):
        edit_world(play(game), AddFlaw(**a_flaw()), "Too late", gm(game))


def test_a_worker_that_wakes_after_an_edit_is_ignored(game):
    stalled = claim(run_turn(game.current_turn()))
    result = compute(stalled)
    edit(game, AddFlaw(**a_flaw()))

    finish(stalled, result)
    assert game.current_turn().state == "resolving"

    work()
    assert game.current_turn().number == 2
    assert hidden_flaws(world_before(game.current_turn())) == ["jamming"]


def test_an_edit_remakes_a_held_result_and_withdraws_its_approval():
    game = make_game(review=True)
    release_turn(play(game))
    edit(game, AddFlaw(**a_flaw()))
    work()

    turn = game.current_turn()
    assert (turn.number, turn.state) == (1, "review")
    assert hidden_flaws(world_after(turn)) == ["jamming"]
