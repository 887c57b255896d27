"""Picking a nation or a spare start, on the pages and in the API."""

import pytest
from django.test import Client
from msgspec.structs import replace

from newdawn.games.models import Game, Token
from newdawn.hosting.seats import joining
from newdawn.hosting.setup import worlds
from newdawn.hosting.setup.lobby_scenario import change_scenario
from newdawn.hosting.setup.openings import opening_scenario
from newdawn.hosting.setup.starting import start_game
from newdawn.hosting.setup.vacancies import vacancies_of
from tests.hosted import gm, make_user, seat
from tests.site import Site, gm_site
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db


def invited(game):
    user = make_user()
    return user, Site(user, "").open(f"/invitations/{joining.invite(game, by=gm(game)).code}/")


def accept(user, page, faction):
    return page.press(f"Accept as {user.username}", faction=faction)


def alter(game, change):
    change_scenario(game, lambda scenario, rules: change(scenario), by=gm(game), note="Changed it.")


def test_the_second_to_pick_a_nation_is_told_and_keeps_their_invitation():
    game = lobby(3)
    first, second = invited(game), invited(game)
    assert f"{opening_scenario(game).factions['f2'].start}" in first[1].text("#vacancies")

    accept(*first, "f2")
    refused = accept(*second, "f2")

    assert (refused.status, refused.text(".error")) == (
        409,
        f"{seat(game, 'f2').name} has been taken. Choose another nation.",
    )
    assert [each["value"] for each in refused.html.select("[name=faction]")] == ["", "f1", "f3"]
    accept(second[0], refused, "f3")
    assert [each.user for each in game.seats.all()] == [None, first[0], second[0]]


def test_an_applicant_is_given_the_nation_that_they_asked_for():
    game, user = lobby(3), make_user()
    Game.objects.update(admission="application")
    Site(user, "").open(f"/games/{game.pk}/join/").press("Apply", faction="f3")
    page = gm_site(game).open("seats/")
    assert f"asks for {seat(game, 'f3').name}" in page.text()

    page.press("Approve")

    assert seat(game, "f3").user == user


def test_a_spare_start_goes_to_the_first_who_takes_it():
    game = lobby(3)
    spare = opening_scenario(game).factions["f3"].start
    worlds.reseat(game, 2, by=gm(game))
    tables = [accept(*invited(game), faction) for faction in ("f1", "f2")]

    tables[0].press("Start here")

    assert "That start is not free" in tables[1].press("Start here").text(".error")
    assert opening_scenario(game).factions["f1"].start == spare


def test_what_is_offered_shows_no_deposit_and_no_capital_under_fog_or_in_play():
    game = lobby()
    before = vacancies_of(game)
    alter(game, lambda scenario: replace(scenario, undiscovered={}))
    alter(game, lambda s: replace(s, hexes={at: replace(each, reserves={}) for at, each in s.hexes.items()}))
    assert vacancies_of(game) == before
    assert all(nation.capital for nation in before.nations)

    started = start_game(lobby(user=make_user()), by=gm(game))
    alter(game, lambda scenario: replace(scenario, known_geography=False))

    for each in (game, started):
        each.refresh_from_db()
        assert [nation.capital for nation in vacancies_of(each).nations] == [None, None]


def test_the_api_lists_and_picks_nations_and_starts():
    game, users = lobby(3), [make_user(), make_user()]
    worlds.reseat(game, 2, by=gm(game))
    Game.objects.update(admission="open")
    first, second = (
        Client(headers={"Authorization": f"Bearer {Token.objects.issue(each)}"}) for each in users
    )
    root = f"/api/v1/lobby/{game.pk}"
    offered = first.get(f"{root}/vacancies/").json()
    spare = offered["starts"][0]["hex"]

    joined, late = (
        each.post(f"{root}/join/", {"faction": "f2"}, "application/json") for each in (first, second)
    )
    moved = first.post(f"{root}/start/", {"hex": spare}, "application/json")

    assert [nation["faction"] for nation in offered["nations"]] == ["f1", "f2"]
    assert (joined.json()["seat"]["faction"], late.status_code, moved.status_code) == ("f2", 409, 204)
    assert opening_scenario(game).factions["f2"].start == spare
