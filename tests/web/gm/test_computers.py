"""Choosing the computer's level, and what players see of it."""

import pytest

from newdawn.autoplay.advisers.difficulty import DIFFICULTIES
from newdawn.games.models import Game, Seat
from newdawn.hosting.seats import seating
from tests.hosted import as_gm, as_player, gm, make_game, make_user, play, seat, send
from tests.hosting.test_commands import document
from tests.hosting.transfer.test_archive import exported
from tests.site import Site, gm_site, player_site
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db

SAVE = "Save the computer's seats"


def levels(game):
    return [(each.computer, each.level) for each in game.seats.all()]


def test_a_seat_can_hold_every_level():
    assert tuple(Seat.Difficulty.values) == DIFFICULTIES


def test_the_wizard_sets_each_seat_and_the_game_starts_so():
    game = lobby(3)
    page = gm_site(game).open("setup/start/")
    page = page.press(SAVE, computers__f2__strategy="trader")
    page.press("Start the game", computers__f3__strategy="builder", computers__f3__difficulty="hard")
    assert Game.objects.get().started
    assert levels(game) == [("", None), ("trader", "normal"), ("builder", "hard")]


def test_a_stale_page_of_seats_undoes_nothing_and_unseats_nobody():
    game, player = make_game(humans=1, computers=["builder", "trader"]), make_user()
    stale, fresh = gm_site(game).open("seats/"), gm_site(game).open("seats/")
    fresh.press(SAVE, computers__f2__strategy="conqueror")
    seating.seat_player(seat(game, "f3"), player, by=gm(game))
    stale.press(SAVE, computers__f2__difficulty="easy", computers__f3__difficulty="easy")
    assert levels(game) == [("", None), ("conqueror", "easy"), ("", None)]
    assert seat(game, "f3").user == player


def test_the_api_sets_a_level_which_players_see_and_an_archive_keeps(tmp_path):
    game = make_game(humans=1, computers=["builder", "trader"])
    assert (
        as_gm(game).put("seats/f2/computer/", {"strategy": "conqueror", "difficulty": "hard"}).status_code
        == 200
    )
    assert (
        as_gm(game).put("seats/f2/computer/", {"strategy": "trader", "difficulty": "brutal"}).status_code
        == 400
    )
    assert [each["difficulty"] for each in as_player(game).get("").json()["seats"]] == [
        None,
        "hard",
        "normal",
    ]
    assert "conqueror, hard. Proud" in player_site(game).open("diplomacy/").text("#relations")
    assert levels(Game.objects.get(pk=document("import", exported(game, tmp_path))["game"])) == levels(game)


def test_solo_play_and_the_demo_take_a_level():
    Site(make_user(), "/").open("/solo/").press("Begin", difficulty="easy", scenario="duel")
    document("demo", "--factions", "2", "--computers", "1", "--difficulty", "hard")
    assert [levels(Game.objects.get(sandbox=solo))[1][1] for solo in (True, False)] == ["easy", "hard"]


def test_a_rivals_words_reach_the_report_the_diplomacy_page_and_the_api():
    game = make_game(humans=1, computers=["trader", "idle"])
    send(game, 'propose f2 trade terms "Pay us."\ntell f2 "<b>Well?</b>"')
    play(game, 2)
    words, site = "We cannot read written terms", player_site(game)
    assert words in site.open().text()
    assert words in site.open("diplomacy/").text("#relations")
    assert "<b>Well?</b>" in site.open("diplomacy/").text("#relations")
    assert words in as_player(game).get("turns/current/briefing/").json()["nation"]["remarks"][-1]["text"]
