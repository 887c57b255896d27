"""Who sees a picture, on the site and in the API."""

import pytest
from django.test import Client

from newdawn.hosting.player import pictures
from newdawn.hosting.seats import seating
from newdawn.hosting.turns.lifecycle import release_turn
from tests.hosted import Api, as_gm, as_player, gm, logged, make_game, make_user, news, play, seat, send, work
from tests.site import Site, gm_site, player_site
from tests.writing.pictures import opened, png
from tests.writing.posts import uploaded


def seers(game, key):
    """Returns those who are given the picture. The site and the API must agree."""
    watcher = game.spectators.first() or make_user()
    game.spectators.add(watcher)
    people = {each.faction: each.user for each in game.seats.exclude(user=None)}
    people |= {"gm": gm(game), "spectator": watcher, "stranger": make_user()}
    address, found = f"/games/{game.pk}/pictures/{key}/", set()
    assert Client().get(address).status_code == 404
    for name, user in people.items():
        status = Site(user, "").client.get(address).status_code
        assert status == Api(game, user).get(f"pictures/{key}/").status_code
        found |= {name} if status == 200 else set()
    return found


def test_a_picture_is_seen_by_those_who_may_read_its_post(game):
    red = as_player(game)
    key, shown = uploaded(red)
    assert seers(game, key) == {"f1", "gm"}
    red.post("conversations/", {"to": ["f2"], "text": shown})
    assert seers(game, key) == {"f1", "f2", "gm"}
    red.post("proclamations/", {"title": "Look", "text": shown})
    assert seers(game, key) == {"f1", "f2", "f3", "gm", "spectator"}
    red.put("proclamations/1-1/", {"title": "Look", "text": "Never mind."})
    assert seers(game, key) == {"f1", "f2", "gm"}
    image = opened(as_player(game, "f2").get(f"pictures/{key}/").content)
    assert (image.format, image.getpixel((0, 0))) == ("WEBP", (255, 0, 0))


@pytest.mark.parametrize(("owner", "allowed"), [(as_player, {"f1", "gm"}), (as_gm, {"gm"})])
def test_quoting_its_address_reveals_nothing(game, owner, allowed):
    key, shown = uploaded(owner(game))
    green = as_player(game, "f3")
    send(game, f'action "{shown}"', "f3")
    action = green.get("actions/").json()["actions"][0]["key"]
    answers = [
        green.post("conversations/", {"to": ["f2", "gm"], "text": shown}),
        green.post("proclamations/", {"title": "Look", "text": shown}),
        green.post("proclamations/1-1/answers/", {"text": shown}),
        green.post(f"actions/{action}/messages/", {"text": shown}),
    ]
    assert [each.status_code for each in answers] == [201, 204, 201, 201]
    play(game)
    ruling = {"faction": "f3", "action": "A1", "text": "No."}
    assert as_gm(game).post(f"turns/{game.current_turn().pk}/rulings/", ruling).status_code == 200
    assert seers(game, key) == allowed


def test_the_gms_pictures_come_and_go_with_the_month_that_shows_them(db):
    game = make_game(review=True)
    api = as_gm(game)
    (told, narrative), (ruled, ruling) = uploaded(api), uploaded(api, "blue")
    send(game, 'action "Look about."', "f2")
    turn = play(game)
    api.put(f"turns/{turn.pk}/narrative/", {"text": narrative, "faction": "f1"})
    api.post(f"turns/{turn.pk}/rulings/", {"faction": "f2", "action": "A1", "text": ruling, "at": "end"})
    assert seers(game, told) == seers(game, ruled) == {"gm"}
    release_turn(turn)
    work()
    assert (seers(game, told), seers(game, ruled)) == ({"gm", "f1"}, {"gm", "f2"})
    assert told in player_site(game).open().html.select_one(".ruling img")["src"]
    assert ruled in player_site(game, "f2").open().html.select_one(".ruling img")["src"]
    assert api.post(f"turns/{turn.pk}/rollback/", {"reason": "Again"}).status_code < 300
    assert seers(game, told) == seers(game, ruled) == {"gm"}


def test_a_former_player_and_a_deputy_who_is_kept_out_see_nothing(game):
    key, shown = uploaded(blue := as_player(game, "f2"))
    conversation = blue.post("conversations/", {"to": ["f1"], "text": shown}).json()["id"]
    red, deputy = seat(game), make_user()
    red.co_players.add(deputy)
    for let, status in ((True, 200), (False, 404)):
        game.seats.filter(pk=red.pk).update(away="deputy", deputy=deputy, deputy_reads_messages=let)
        routes = (f"pictures/{key}/", "pictures/", "conversations/", f"conversations/{conversation}/")
        assert {Api(game, deputy).get(route).status_code for route in routes} == {status}
        site = Site(deputy, player_site(game).root)
        assert site.open(f"messages/{conversation}/").status == status
        assert (conversation in site.open("messages/").source) == let
    former = player_site(game)
    seating.vacate(seat(game), by=gm(game))
    assert former.client.get(f"/games/{game.pk}/pictures/{key}/").status_code == 404


def test_each_owner_has_a_quota_and_can_make_room(game, monkeypatch):
    red = as_player(game)
    key, _ = uploaded(red)
    monkeypatch.setattr(pictures, "FACTION_QUOTA_BYTES", red.get("pictures/").json()["used"] + 10)
    assert uploaded(red)[0] == key
    refused = red.post("pictures/", png("blue"), content_type="image/png")
    assert (refused.status_code, "Delete some" in refused.json()["message"]) == (400, True)
    assert uploaded(as_player(game, "f2"))[0] != key
    player_site(game).open(f"/games/{game.pk}/pictures/?faction=f1").press("Delete", key=key)
    assert red.post("pictures/", png("blue"), content_type="image/png").status_code == 201


def test_an_upload_may_be_larger_than_any_other_body(game):
    upload = png() + bytes(3_000_000)
    for _ in range(2):
        answer = as_player(game).post(
            "pictures/", upload, content_type="image/png", **{"Idempotency-Key": "1"}
        )
        assert answer.status_code == 201
    assert game.pictures.count() == 1


def test_the_gm_takes_a_picture_down_even_from_a_browsers_cache(game):
    key, shown = uploaded(red := as_player(game))
    red.post("proclamations/", {"title": "Look", "text": shown})
    blue = as_player(game, "f2")
    cached = {"If-None-Match": blue.get(f"pictures/{key}/")["ETag"]}
    assert blue.get(f"pictures/{key}/", **cached).status_code == 304
    address = f"/games/{game.pk}/take-down/picture/{key}/"
    assert player_site(game).open(address).status == 404
    assert "take-down" not in player_site(game).open("proclamations/1-1/").source

    page = gm_site(game).open(player_site(game).root + "proclamations/1-1/").follow(f'a[href^="{address}"]')
    page.press("Take it down", reason="Too rude")

    assert blue.get(f"pictures/{key}/", **cached).status_code == 404
    assert seers(game, key) == set()
    assert logged(game)[-1] == f"Took down a picture, by {seat(game).name}. Reason: Too rude"
    assert news(game)[-1] == "The GM took down a picture. Reason: Too rude"
