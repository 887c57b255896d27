"""Routes are taken from the URLconf, so a new one is tested without being listed."""

import pytest
from django.test import Client
from django.urls import reverse

from newdawn.games.models import Game
from newdawn.hosting.gm.endings import end_game
from newdawn.hosting.models import OrderSheet
from newdawn.hosting.player import messages
from newdawn.web.play import urls as play_urls
from tests.hosted import FRONT, gm, make_game, make_user, play, seat
from tests.site import Site, gm_site, player_site
from tests.writing.posts import a_proclamation, an_action


def address(game, urls, route):
    known = {"verb": "build", "line": 1, "label": FRONT, "turn": game.current_turn().pk}
    known |= {"key": "B1", "name": "stocks", "subject": "D1"}
    if route.name == "conversation":
        known["key"] = messages.start(seat(game), messages.Opening(to=("f3",), text="Hello"))
    if route.name == "proclamation":
        known |= a_proclamation(game)
    if route.name == "action":
        known |= an_action(game)
    if route.name == "leader":
        known["key"] = "L1"
    path = {name: known[name] for name in route.pattern.converters}
    seated = {"faction": "f1"} if urls is play_urls else {}
    return reverse(f"{urls.app_name}:{route.name}", kwargs={"game": game.pk, **seated, **path})


def statuses(user, url):
    client = Client()
    client.force_login(user)
    return {client.get(url).status_code, client.post(url).status_code}


def outsiders(game):
    staff = make_user()
    staff.is_staff = staff.is_superuser = True
    staff.save()
    return [make_user(), staff, gm(make_game()), seat(game, "f2").user]


@pytest.mark.parametrize("route", play_urls.urlpatterns, ids=lambda route: route.name)
def test_a_seats_pages_are_its_players_and_the_gms(war, route, client):
    game = war
    play(game)
    if route.name == "ending":
        end_game(game.current_turn(), "Enough.", by=gm(game))
    if route.name == "stop_running":
        Game.objects.filter(pk=game.pk).update(sandbox=True)
    url = address(game, play_urls, route)
    sheets = list(OrderSheet.objects.values())
    for user in outsiders(game):
        assert statuses(user, url) <= {404, 405}
        assert 404 in statuses(user, url)
    assert list(OrderSheet.objects.values()) == sheets
    for user in (seat(game).user, gm(game)):
        assert statuses(user, url) & {200, 302}
    assert "/accounts/login/" in (client.get(url).get("Location") or client.post(url)["Location"])


def test_the_front_page_lists_my_games_and_no_others(game):
    make_game(name="Another table")
    assert player_site(game).open("/").text("h3") == game.name
    assert "GM's console" in gm_site(game).open("/").text()
    assert "GM's console" not in player_site(game).open("/").text()
    assert "no game yet" in Site(make_user(), "/").open().text()


def test_a_games_address_leads_each_to_their_own_page(game):
    for site in (player_site(game, "f2"), gm_site(game)):
        assert site.client.get(f"/games/{game.pk}/")["Location"] == site.root


def test_a_stranger_cannot_watch_a_turn(game):
    url = f"/games/{game.pk}/pulse/{game.current_turn().pk}/open/"
    assert Site(make_user(), url).open().status == 404
    assert player_site(game).open(url).status == 204


def test_a_form_from_another_site_is_refused_in_the_sites_own_words(game):
    site = player_site(game)
    response = site.client.post(site.root + "ready/", {"turn": game.current_turn().pk, "ready": "yes"})
    assert response.status_code == 403
    assert b"The page had expired" in response.content
