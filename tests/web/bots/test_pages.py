import pytest

from newdawn.games.models import Game
from tests.hosted import Api, make_user, play, seat
from tests.site import Page, Site


@pytest.fixture
def site(db):
    return Site(make_user(), "/bots/")


def test_a_token_is_shown_once_and_works_until_it_is_revoked(game):
    site = Site(seat(game).user, "/bots/")
    made = site.open().press("Make token", name="<b>Mine</b>", game=game.pk, read_only="on")
    api = Api(game, None, secret := made.text("#secret"))
    assert api.get().status_code == 200
    assert api.put(f"turns/{game.current_turn().pk}/orders/", "").status_code == 403

    listed = site.open()
    assert secret not in listed.source
    assert "<b>Mine</b> Read only Your seat in Test game." in listed.text("#tokens")
    assert "You have none yet." in listed.press("Revoke").text("#tokens")
    assert api.get().status_code == 401


def test_a_bad_form_says_why_and_makes_nothing(site, game):
    assert "This field is required" in site.open().press("Make token", name=" ").text()
    assert site.open().press("Make token", name="Spy", game=game.pk).status == 400
    assert "less than or equal to 12" in site.open().press("Start practice game", factions="99").text()
    assert not game.tokens.exists()
    assert Game.objects.count() == 1


def test_a_real_game_has_no_such_controls(game):
    play(game)
    site = Site(game.gms.get(), f"/bots/practice/{game.pk}/")
    token = site.open("/bots/").html.find("input", {"name": "csrfmiddlewaretoken"})["value"]
    fields = {"csrfmiddlewaretoken": token, "turn": game.current_turn().pk}
    for action in ("back/", "delete/"):
        assert Page(site.client, site.client.post(site.root + action, fields)).status == 404
