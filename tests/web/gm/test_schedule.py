from datetime import timedelta

import pytest

from newdawn.games.models import Game
from newdawn.hosting.setup import new_game
from newdawn.hosting.setup.choices import Choices
from tests.hosted import gm, make_game
from tests.site import Site, gm_site

pytestmark = pytest.mark.django_db

SLIP = "* 18 * * fri"


@pytest.mark.parametrize(("path", "button"), [("schedule/", "Save"), ("setup/schedule/", "Next")])
def test_a_likely_slip_is_taken_only_once_that_very_schedule_is_confirmed(game, path, button):
    user = gm(game)
    if button == "Next":
        game = new_game.open_game(Game(name="New"), user, Choices())
    page = Site(user, f"/games/{game.pk}/gm/").open(path).press(button, timetable="cron", cron=SLIP)
    assert "Should turns close every minute from 18:00 to 18:59 on Friday?" in page.text(".errorlist")
    ticked = page.html.select_one("[name=meant]")["value"]

    assert page.press(button).text(".errorlist")
    assert page.press(button, meant=ticked, cron="* 19 * * fri").text(".errorlist")
    assert Game.objects.get(pk=game.pk).schedule == ""

    page.press(button, meant=ticked)
    assert Game.objects.get(pk=game.pk).schedule == SLIP
    assert not Site(user, f"/games/{game.pk}/gm/").open(path).press(button, grace="1").text(".errorlist")


def test_the_page_brings_a_deadline_forward_only_with_the_tick():
    game = make_game(schedule="0 18 * * *")
    page = gm_site(game).open("schedule/").press("Extend", hours="336")
    extended = game.current_turn().deadline

    page = page.press("Save", zone="Asia/Tokyo")
    assert game.current_turn().deadline == extended

    page = page.press("Save", move_deadline="on")
    assert game.current_turn().deadline < extended - timedelta(days=12)
    assert "move_deadline" not in page.fields()
