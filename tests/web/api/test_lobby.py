import pytest

from newdawn.games.models import Game
from newdawn.hosting.seats import joining
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.new_game import open_game
from newdawn.hosting.setup.starting import start_game
from tests.hosted import Api, as_player, gm, make_user, seat
from tests.web.api.calls import Account


@pytest.fixture
def newcomer(db):
    return make_user()


def waiting(admission):
    return open_game(Game(name=admission, admission=admission), make_user("gm"), Choices(factions=2))


def test_a_bot_finds_a_game_joins_it_names_its_faction_and_waits_for_the_start(newcomer):
    game, account = waiting("open"), Account(newcomer)
    waiting("invitation")
    assert [each["id"] for each in account.get("lobby/").json()["games"]] == [game.pk]

    assert account.post(f"lobby/{game.pk}/join/", {"bot": True}).json()["seat"]["faction"] == "f1"
    api = Api(game, newcomer)
    assert api.put("seat/founding/", {"name": "Tin Men"}).status_code == 204
    assert account.get("lobby/").json()["games"] == []
    for early in (api.get(), api.get("turns/current/briefing/"), api.post("proclamations/")):
        assert (early.status_code, early.json()["code"]) == (409, "not_started")

    start_game(game, by=gm(game))
    assert api.get("turns/current/briefing/").json()["nation"]["name"] == "Tin Men"
    assert [each["bot"] for each in api.get().json()["seats"]] == [True, False]

    assert account.post(f"lobby/{game.pk}/leave/").status_code == 204
    assert api.get().status_code == 404


def test_an_application_is_made_and_withdrawn(newcomer):
    game, account = waiting("application"), Account(newcomer)
    applied = account.post(f"lobby/{game.pk}/join/", {"message": "May I?"}).json()
    assert (applied["seat"], applied["application"]) == (None, "pending")
    assert game.applications.get().message == "May I?"
    account.post(f"lobby/{game.pk}/leave/")
    assert account.get(f"lobby/{game.pk}/").json()["application"] == "withdrawn"


def test_a_private_game_is_found_only_by_its_invitation(newcomer):
    game, account = waiting("invitation"), Account(newcomer)
    assert account.get(f"lobby/{game.pk}/").content == account.get("lobby/nosuchgame/").content
    assert [account.post(f"lobby/{game.pk}/{verb}/").status_code for verb in ("join", "leave")] == [404, 404]

    route = f"invitations/{joining.invite(game, by=gm(game)).code}/"
    assert account.get(route).json()["game"]["id"] == game.pk
    assert account.post(route, {"bot": True}).json()["seat"]["faction"] == "f1"
    assert seat(game).bot
    assert Account(make_user()).post(route).status_code == 404


def test_a_seat_is_shared_and_taken_back(game, newcomer):
    holder, guest = as_player(game), Api(game, newcomer)
    code = holder.post("seat/invitations/").json()["code"]
    assert [each["code"] for each in holder.get("seat/").json()["invitations"]] == [code]
    Account(newcomer).post(f"invitations/{code}/")
    assert guest.get("seat/").json()["players"] == [seat(game).user.username, newcomer.username]

    removal = f"{holder.root}seat/co-players/{newcomer.username}/"
    assert (guest.client.delete(removal).status_code, holder.client.delete(removal).status_code) == (409, 204)
    assert guest.get("seat/").status_code == 404
