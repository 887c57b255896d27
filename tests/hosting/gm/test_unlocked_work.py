"""Slow work is done with no lock held, and is not saved over a change that came meanwhile."""

import pytest
from django.db import connection

from newdawn.engine.gm.edits import Ruling
from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.games.models import Game
from newdawn.hosting.errors import RefusedError, TurnStateError
from newdawn.hosting.gm import edits, rollback
from newdawn.hosting.gm.edits import At, edit_world, undo_edit
from newdawn.hosting.gm.house_rules import change_rules
from newdawn.hosting.gm.rulings import rule
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.setup import new_game, openings
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.demos import create_demo
from newdawn.hosting.setup.naming import found_faction
from newdawn.hosting.setup.practice import Practice, open_sandbox
from newdawn.hosting.setup.starting import start_game
from newdawn.hosting.store import revisions
from tests.hosted import gm, make_game, make_user, play, seat, send
from tests.site import Site, gm_site


def gems(count):
    return ChangeStocks(faction="f1", goods={"gems": count})


def meanwhile(monkeypatch, module, name, change):
    """Makes the change in the middle of the first call of that function."""
    slow = getattr(module, name)

    def interrupted(*arguments, **options):
        monkeypatch.setattr(module, name, slow)
        change()
        return slow(*arguments, **options)

    monkeypatch.setattr(module, name, interrupted)


def test_no_world_is_made_or_read_whole_inside_a_transaction(transactional_db, monkeypatch):
    game, calls = make_game(review=True), []
    by = gm(game)
    send(game, 'action "Look about."')
    held = play(game)

    def watch(module, name):
        slow = getattr(module, name)

        def watched(*arguments, **options):
            calls.append((name, connection.in_atomic_block))
            return slow(*arguments, **options)

        monkeypatch.setattr(module, name, watched)

    for module, name in [
        (revisions, "pack"),
        (revisions, "world_of"),
        (openings, "new_world"),
        (rollback, "briefings_of"),
    ]:
        watch(module, name)

    rule(held, Ruling(faction="f1", action="A1", text="Nothing."), [], [gems(1)], by=by, at=At.END)
    first = game.current_turn().start_id
    edit_world(held, gems(2), "Why", by)
    undo_edit(held, held.edits.last(), "Why", by)
    change_rules(held, "[people]\nbirths = 7", "Why", by)
    rollback.differences_by_faction(first, game.current_turn().start_id)
    start_game(new_game.open_game(Game(name="New"), by, Choices(factions=2)), by=by)
    open_sandbox(by, Practice(factions=2))
    create_demo(Game(name="Demo"), factions=2, humans=1)
    assert set(calls) == {(name, False) for name in ("pack", "world_of", "new_world", "briefings_of")}


def test_two_gms_edits_both_count(game, monkeypatch):
    turn = game.current_turn()
    meanwhile(monkeypatch, edits, "apply_edits", lambda: edit_world(turn, gems(5), "Hers", gm(game)))
    edit_world(turn, gems(40), "His", gm(game))
    assert world_before(game.current_turn()).nations["f1"].economy.stocks["gems"] == 45


def test_an_edit_is_refused_if_its_turn_is_published_meanwhile(game, monkeypatch):
    turn = game.current_turn()
    meanwhile(monkeypatch, edits, "apply_edits", lambda: play(game))
    with pytest.raises(TurnStateError, match="has been published"):
        edit_world(turn, gems(40), "Too late", gm(game))
    assert game.revisions.count() == 2


def test_a_faction_that_is_renamed_as_the_game_starts_has_its_new_name(db, monkeypatch):
    by = make_user()
    game = new_game.open_game(Game(name="New"), by, Choices(factions=2))
    meanwhile(monkeypatch, revisions, "pack", lambda: found_faction(seat(game), "Last Minute"))
    start_game(game, by=by)
    assert world_before(game.current_turn()).nations["f1"].name == "Last Minute"


def test_a_game_that_is_started_twice_at_once_starts_once(db, monkeypatch):
    by = make_user()
    game = new_game.open_game(Game(name="New"), by, Choices(factions=2))
    meanwhile(monkeypatch, revisions, "pack", lambda: start_game(game, by=by))
    with pytest.raises(RefusedError, match="already started"):
        start_game(game, by=by)
    assert game.revisions.count() == 1


def test_a_user_runs_only_so_many_games_and_can_delete_one_from_the_lobby(db, monkeypatch):
    monkeypatch.setattr(new_game, "MAX_GAMES", 1)
    by = make_user()
    game = new_game.open_game(Game(name="First"), by, Choices(factions=2))

    def make_another():
        page = Site(by, "/").open("new/")
        return page.press(page.html.select_one("main button").text.strip(), "main", name="Second")

    assert "at most 1 games" in make_another().text()
    start = gm_site(game).open("setup/start/")
    assert start.press("Delete it").status == 400
    assert "First is deleted" in start.press("Delete it", sure="on").text()
    make_another()
    assert [each.name for each in by.games_created.all()] == ["Second"]
