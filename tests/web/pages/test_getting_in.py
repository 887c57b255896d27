"""From a stranger to a player with a first turn behind them."""

import re
from datetime import UTC, datetime

import pytest
from django.core.cache import cache
from django.test import Client
from icalendar import Calendar

from newdawn.games.models import Game
from newdawn.hosting.notify.preferences import preferences_of
from newdawn.hosting.seats import joining
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import open_game
from tests.hosted import gm, make_user, seat, work
from tests.letters import deliver
from tests.site import Site, player_site

pytestmark = pytest.mark.django_db

PASSWORD = "a long walk north"


@pytest.fixture
def stranger():
    # allauth counts sign-ups and resets there, by address.
    cache.clear()
    return Site(None, "/")


def sign_up(form, **others):
    return form.press("Sign Up", username="ida", password1=PASSWORD, password2=PASSWORD, **others)


def lobby_game(**settings):
    return open_game(Game(name="Thaw", **settings), make_user("gm"), Choices(factions=2))


def test_a_stranger_signs_up_plays_solo_and_is_led_through_the_first_turn(stranger):
    lobby = sign_up(stranger.open().follow().follow('a[href*="signup"]'))
    room = lobby.follow('a[href="/solo/"]').press("Begin").follow(".opening a")
    assert len(room.html.select("#guide li")) == 6
    assert not room.html.select("#guide .done")

    room = room.follow("#guide a").press("Create the faction")
    assert room.text("#guide .done strong") == "Create your faction"
    room.follow('#guide a[href$="#queue"]').order("build", count=1, design="Farm")
    room = stranger.open(room.path)
    assert room.text("#guide .done strong") == "Create your faction Build something"

    room.press("Ready")
    work()
    room = stranger.open(room.path)
    assert "February, year 1" in room.text("header")
    assert not room.html.select("#guide")
    assert stranger.open(f"{room.path}founding/").status == 302
    assert "Create your faction" not in stranger.open(f"{room.path}orders/").text()


def test_a_faction_is_priced_as_it_is_made_and_cannot_overspend():
    site = Site(make_user(), "/")
    form = site.open("/solo/").press("Begin").follow(".opening a").follow("#guide a")
    dearest = {name: "2" for name in form.fields() if name.startswith("raises-")}
    assert form.change("form.split", "quote", **dearest).html.select(".lead.bad")
    refused = form.press("Create the faction", **dearest)
    assert refused.status == 400
    assert {refused.typed(name)[0] for name in dearest} == {"2"}


def test_a_forgotten_password_is_reset_by_mail(stranger, mailoutbox):
    sign_up(stranger.open("/accounts/signup/"), email="ida@example.org")
    deliver()
    stranger.open(re.search(r"/accounts/confirm-email/\S+", mailoutbox[-1].body)[0]).press("Confirm")
    forgetful = Site(None, "/")
    form = forgetful.open("/accounts/login/").follow('a[href*="reset"]')
    form.press("Reset my password", email="ida@example.org")
    deliver()

    link = re.search(r"/accounts/password/reset/key/\S+", mailoutbox[-1].body)[0]
    new = dict.fromkeys(["password1", "password2"], "a short walk south")
    assert forgetful.open(link).follow().press("Change Password", **new).status == 200
    assert forgetful.open().text("h1") == "The lobby"
    assert Client().login(username="ida", password=new["password1"])


def test_an_invitation_lets_one_stranger_into_a_closed_server(stranger, settings):
    settings.NEWDAWN_SIGNUP = "invited"
    game = lobby_game()
    link = f"/invitations/{joining.invite(game, by=gm(game)).code}/"
    assert not stranger.open("/accounts/signup/").html.select("[name=password1]")

    table = sign_up(stranger.open(link).follow('main a[href*="signup"]')).press("Accept as ida")

    assert "Reed Fen ida" in table.press("Save the name", name="Reed Fen").text("#seats")
    assert table.press("Save the name", name=seat(game, "f2").name).status == 400
    assert Site(make_user(), link).open().status == 404


def test_a_listed_game_is_joined_applied_for_and_left():
    walk_in, by_leave = lobby_game(admission="open"), lobby_game(admission=Game.Admission.APPLICATION)
    site = Site(user := make_user(), "/")
    lobby = site.open().follow(f'a[href*="{by_leave.pk}"]').press("Apply", message="Please")
    assert "Applied" in lobby.text("#joinable")
    assert "Applied" not in lobby.press("Withdraw").text("#joinable")

    table = lobby.follow(f'a[href*="{walk_in.pk}"]').press("Take a seat")
    assert seat(walk_in).user == user
    assert "You have left Thaw" in table.press("Leave the game").text()
    assert site.open(table.path).status == 404


def test_two_who_share_a_seat_cannot_overwrite_each_other(game):
    holder = player_site(game)
    table = holder.open(f"/games/{game.pk}/table/").press("Make a link")
    link = table.html.select_one("input[readonly]")["value"].removeprefix("http://testserver")
    friend = Site(user := make_user(), holder.root)
    friend.open(link).press(f"Accept as {user.username}")

    mine, theirs = holder.open("orders/text/"), friend.open("orders/text/")
    assert theirs.press("Save orders", text="mobilise industry 7").status == 200
    assert mine.press("Save orders", text="mobilise industry 9").status == 409
    assert "mobilise industry 7" in holder.open("orders/").text("#saved")


def test_the_deadline_is_in_the_players_zone_and_in_their_calendar(game):
    deadline = datetime(2099, 7, 1, 16, tzinfo=UTC)
    game.turns.update(deadline=deadline)
    site = player_site(game)
    page = site.open("/settings/").press("Save", zone="Asia/Tokyo")
    assert "Thu 2 Jul, 01:00 JST" in site.open().text(".clock")

    feed = page.html.select_one("#feed")["value"]
    (event,) = Calendar.from_ical(Client().get(feed).content).events
    assert (event.start, event["summary"]) == (deadline, "Test game: orders for January, year 1 close")
    page.press("New address")
    assert Client().get(feed).status_code == 404


def test_notices_are_chosen_and_a_webhook_must_be_discords():
    page = Site(user := make_user(), "/settings/").open()
    assert page.press("Save", discord="message", webhook="https://example.org/api/webhooks/1/a").status == 400
    assert not preferences_of(user).discord
    page.press("Save", discord="message", webhook="https://discord.com/api/webhooks/1/a")
    assert list(preferences_of(user).discord) == ["message"]
