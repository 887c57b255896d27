"""Deleting an account."""

import zipfile
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from newdawn.accounts.models import User
from newdawn.engine.orders.parsing import read_text
from newdawn.games.access import access_to
from newdawn.games.models import Game, Token
from newdawn.hosting.gm import read_log
from newdawn.hosting.gm.hand_rolls import Throw, roll_by_hand
from newdawn.hosting.models import Topic
from newdawn.hosting.notify.notices import announce
from newdawn.hosting.player import disputes, drafts, interventions, orders
from newdawn.hosting.seats import joining, seating
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import open_game
from newdawn.hosting.setup.starting import start_solo
from newdawn.hosting.transfer.archive.exporting import export_game
from newdawn.hosting.transfer.archive.importing import import_game
from newdawn.hosting.turns import audit_log
from newdawn.hosting.users import deletion
from tests.accounts.helpers import PASSWORD, everything_stored, sign_up
from tests.hosted import LONG_GUN, Api, gm, logged, make_game, make_user, news, play, race, seat
from tests.letters import subscribe
from tests.site import Site, player_site

pytestmark = pytest.mark.django_db

NAME = "marguerite"


@pytest.fixture
def user():
    user = User.objects.create_user(NAME, f"{NAME}@example.org", PASSWORD, first_name=NAME)
    subscribe(user, mail=list(Topic))
    return user


@pytest.fixture
def operator():
    return Site(User.objects.create_superuser("root"), "/admin/accounts/user/")


def live_a_full_life(game, user):
    """Has the server write the user's name in every way that it can."""
    by, red, blue = gm(game), seat(game), seat(game, "f2")
    subscribe(blue.user, mail=list(Topic))
    Game.objects.filter(pk=game.pk).update(admission="application")
    seating.vacate(red, by=by)
    joining.decline(joining.join(game, user, message=f"I am {user}"), by=by)
    seating.add_spectator(game, user, by=by)
    seating.remove_spectator(game, user, by=by)
    seating.name_referee(game, user, by=by)
    disputes.give_finding(disputes.raise_dispute(play(game), blue, "Unfair"), "Fair", by=user)
    seating.name_referee(game, None, by=by)
    seating.add_co_player(blue, user, by=by)
    seating.remove_co_player(blue, user, by=by)
    seating.seat_player(red, user, by=by, bot=True)
    seating.add_gm(game, user, by=by)
    seating.seat_player(red, make_user(), by=by)
    seating.add_co_player(blue, user, by=by)
    seating.remove_co_player(blue, user, by=by)
    seating.seat_player(red, user, by=by)

    turn, lines = game.current_turn(), ["mobilise industry 5", 'action "Dig."']
    read_log.note_seat(access_to(game.pk, user), user, blue)
    audit_log.note_proclamation(blue, user, "Hear ye")
    for text in (lines, lines[::-1], []):
        orders.submit_orders(turn, blue, read_text("\n".join(text)), by=user)
    drafts.save_draft(blue, read_text(LONG_GUN).orders[0], by=user)
    drafts.discard_draft(blue, "Long Gun", by=user)
    interventions.note_changes(game, blue, user, ["added: x"] * (interventions.MAX_LISTED + 1))
    orders.set_ready(turn, blue, True, by=user)
    roll_by_hand(turn, Throw(dice="3d6", purpose="Luck"), by=user)
    joining.invite(game, by=user)


def by_the_user(user, operator):
    page = Site(user, "/settings/").open().follow('a[href$="/delete/"]')
    assert "Your account has been deleted" in page.press("Delete my account", password=PASSWORD).text("body")


def submit(operator, path, **form):
    token = operator.open(path).html.select_one("[name=csrfmiddlewaretoken]")["value"]
    operator.client.post(operator.root + path, form | {"csrfmiddlewaretoken": token}, follow=True)


def in_the_admin(user, operator):
    assert "will be free" in operator.open(f"{user.pk}/delete/").text("#content")
    submit(operator, f"{user.pk}/delete/", post="yes")


def by_the_admins_action(user, operator):
    submit(operator, "", action="delete_selected", _selected_action=user.pk, post="yes")


def by_the_command(user, operator):
    call_command("deleteuser", user.username, "--yes")


@pytest.mark.parametrize("delete", [by_the_user, in_the_admin, by_the_admins_action, by_the_command])
def test_the_name_is_nowhere_and_the_game_keeps_its_history(transactional_db, game, user, operator, delete):
    live_a_full_life(game, user)
    bot, elsewhere = Api(game, user), Client()
    elsewhere.post("/accounts/login/", {"login": NAME, "password": PASSWORD})
    history = logged(game)
    assert (bot.get().status_code, elsewhere.get("/").status_code) == (200, 200)

    delete(user, operator)

    sessions = str([each.get_decoded() for each in Session.objects.all()])
    assert NAME not in everything_stored() + sessions
    assert (bot.get().status_code, elsewhere.get("/").status_code) == (401, 302)
    stand_in = User.objects.get(is_active=False)
    assert logged(game)[: len(history)] == [text.replace(NAME, stand_in.username) for text in history]
    assert game.current_turn().hand_rolls.get().author == stand_in
    assert (seat(game).user, game.gms.count(), game.invitations.count()) == (None, 1, 0)
    assert f"The seat of {seat(game).name} is free." in " ".join(news(game, "f2"))
    assert play(game).state == "published"
    assert sign_up(NAME, f"{NAME}@example.org").text("h1") == "The lobby"
    assert EmailAddress.objects.get(user__username=NAME).set_verified()


def test_an_archive_made_afterwards_lacks_the_name_and_can_be_imported(game, user, tmp_path):
    live_a_full_life(game, user)
    deletion.close_account(user)
    with (path := tmp_path / "game.zip").open("wb") as file:
        export_game(game, file)
    with zipfile.ZipFile(path) as archive:
        assert NAME.encode() not in b"".join(map(archive.read, archive.namelist()))
    assert logged(Game.objects.get(pk=import_game(path).game))[: len(logged(game))] == logged(game)


@pytest.mark.parametrize("name", ["The", "free", "Food", "Avalon", "i.a", "id"])
def test_a_name_that_is_also_a_word_is_replaced_only_where_it_means_the_user(game, name):
    game.seats.filter(faction="f1").update(name="Avalon")
    seating.seat_player(seat(game), User.objects.create_user("ida"), by=gm(game))
    seating.seat_player(seat(game), user := User.objects.create_user(name), by=gm(game))
    announce(game, "Food is short in Avalon.")
    deletion.close_account(user)
    stand_in = User.objects.get(is_active=False)
    assert news(game, "f2")[1:] == [
        f"{stand_in} now plays Avalon, in place of ida.",
        "Food is short in Avalon.",
        f"{stand_in} no longer plays Avalon. The seat of Avalon is free.",
    ]


def test_a_name_that_the_operator_changed_does_not_outlast_the_account(game, user, operator):
    seating.seat_player(seat(game), user, by=gm(game))
    joined = {"date_joined_0": "2026-01-01", "date_joined_1": "12:00", "is_active": "on"}
    submit(operator, f"{user.pk}/change/", username="daisy", **joined)
    assert logged(game)[-1].startswith("daisy now plays")
    deletion.close_account(user)
    assert "daisy" not in everything_stored()


def test_the_last_gm_leaves_a_game_that_plays_on_and_makes_no_player_its_gm(settings):
    settings.NEWDAWN_CONTACT = "the keeper"
    game = make_game(interval=timedelta(days=1), admission="open")
    assert deletion.consequences(gm(game)) == ["Test game will have no GM, unless another is added first."]

    deletion.close_account(gm(game))

    game.refresh_from_db()
    assert (gm(game).is_active, game.paused, game.admission) == (False, None, "invitation")
    assert "For a new GM, ask the keeper." in player_site(game).open().text()
    assert play(game).state == "published"


def test_a_game_with_nobody_left_in_it_is_paused_and_kept():
    game = make_game(humans=0, computers=["builder", "trader"], interval=timedelta(days=1))
    deletion.close_account(gm(game))
    assert Game.objects.get().paused


def test_only_games_that_are_nobody_elses_go_with_the_account(user):
    start_solo(user, Choices(factions=2), name="Solo")
    open_game(Game(name="Empty"), user, Choices(factions=2))
    joined = open_game(Game(name="Joined"), user, Choices(factions=2))
    seating.seat_player(seat(joined), make_user(), by=user)
    shared = open_game(Game(name="Shared"), user, Choices(factions=2))
    seating.add_gm(shared, partner := make_user(), by=user)

    page = Site(user, "/settings/delete/").open()
    assert sorted(line.text for line in page.html.select("#consequences p")) == [
        "Empty will be deleted.",
        "Joined will have no GM, unless another is added first.",
        "Solo will be deleted.",
    ]
    page.press("Delete my account", password=PASSWORD)
    assert (set(Game.objects.all()), gm(shared)) == ({joined, shared}, partner)


def test_a_referee_a_spectator_and_a_co_player_leave_and_the_holder_stays(game):
    referee, spectator, partner = users = [make_user() for _ in range(3)]
    holder = seat(game).user
    seating.name_referee(game, referee, by=gm(game))
    seating.add_spectator(game, spectator, by=gm(game))
    seating.add_co_player(seat(game), partner, by=gm(game))
    for user in users:
        deletion.close_account(user)
    assert "The game has no referee." in news(game)
    assert (seat(game).players, game.spectators.count()) == ([holder], 0)


def test_nothing_is_deleted_without_the_password_or_a_yes(transactional_db, user):
    page = Site(user, "/settings/delete/").open()
    assert page.press("Delete my account", password="a guess").status == 400
    with pytest.raises(CommandError, match="add --yes"):
        call_command("deleteuser", NAME)
    with pytest.raises(CommandError, match="There is no user nobody"):
        call_command("deleteuser", "nobody", "--yes")
    assert User.objects.get() == user


def test_a_failure_part_way_deletes_nothing(game, monkeypatch):
    user = seat(game).user
    Token.objects.issue(user, seat=seat(game))
    monkeypatch.setattr(deletion, "rename_in_history", lambda *names: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        deletion.close_account(user)
    assert (seat(game).user, user.tokens.count()) == (user, 1)


def test_a_double_press_deletes_once(transactional_db, game):
    user = seat(game).user
    assert race(*[lambda: deletion.close_account(user)] * 2) == [None, None]
    assert User.objects.filter(is_active=False).count() == 1
