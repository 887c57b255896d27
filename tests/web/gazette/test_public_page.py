"""The pages and routes that need no sign-in."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from newdawn.factions.models import EarlierVersion
from newdawn.games.models import Game
from newdawn.hosting.gazette import public_views
from newdawn.hosting.gazette.public_page import PublicPageSettings, settings_of
from newdawn.hosting.transfer.archive.exporting import export_game
from newdawn.hosting.transfer.archive.importing import import_game
from newdawn.web.gazette import drawing
from tests.hosted import as_gm, as_player, gm, make_game, news, play, seat, send
from tests.hosting.test_commands import document
from tests.site import gm_site, player_site
from tests.web.gazette.doors import EVERYTHING, all_that_is_public, make_public, public_addresses, visitor
from tests.web.large_map import large_world
from tests.writing.posts import uploaded


def answers(client, game_id):
    found = map(client.get, public_addresses(game_id))
    return [(each.status_code, each.content.replace(game_id.encode(), b"")) for each in found]


def test_until_it_is_turned_on_it_reads_like_a_game_that_does_not_exist(game, client):
    play(game)
    missing = answers(client, "nosuchgame")
    assert {status for status, _ in missing} == {404}
    assert answers(client, game.pk) == missing
    make_public(game, **EVERYTHING)
    assert {status for status, _ in answers(client, game.pk)} == {200}
    as_gm(game).put("public-page/", EVERYTHING | {"enabled": False})
    assert answers(client, game.pk) == missing


def test_the_gm_turns_it_on_and_the_players_are_told_once_what_it_shows(game):
    assert not player_site(game).open("gazette/").text("#public-page")
    page = gm_site(game).open("gazette/public/")
    for _ in range(2):
        page = page.press("Save", enabled="on", map="terrain", standings="scores", delay=2)
    told = (
        "This game has a public page. Anybody can read the gazette, the factbooks, the map's terrain "
        "and every nation's score there, 2 months late."
    )
    assert news(game).count(told) == 1
    assert told in player_site(game).open("gazette/").text("#public-page")
    assert player_site(game).open("gazette/").follow("#public-page a").status == 200
    chosen = {"enabled": True, "map": "terrain", "standings": "scores", "delay": 2}
    assert as_player(game).get("public-page/").json() == chosen
    assert (
        page.press("Save", delay=-1).status
        == as_gm(game).put("public-page/", {"delay": -1}).status_code
        == 400
    )


def test_it_has_no_map_or_standings_unless_they_are_chosen(game, client):
    make_public(game, **EVERYTHING)
    answers(client, game.pk)
    make_public(game)
    assert visitor(game).open().text("nav a") == "Gazette Nations"
    assert visitor(game).open("map/").status == client.get(f"/api/v1/watch/{game.pk}/map/").status_code == 404
    assert client.get(f"/api/v1/watch/{game.pk}/").json()["standings"] == []
    make_public(game, standings="ranks")
    assert visitor(game).open("nations/").text("thead") == "Rank Nation"


def test_it_names_no_user_and_is_the_same_for_somebody_who_is_signed_in(game):
    as_player(game).post("proclamations/", {"title": "Hear us", "text": "Peace"})
    as_gm(game).put("editions/1/lead-story/", {"title": "Dawn", "text": "It begins."})
    play(game)
    make_public(game, **EVERYTHING)
    shown = answers(Client(), game.pk)
    assert shown == answers(gm_site(game).client, game.pk)
    for user in (gm(game), *(each.user for each in game.seats.all())):
        assert not any(user.username.encode() in content for _, content in shown)
    assert not Client().get(f"/watch/{game.pk}/").cookies


def test_a_late_page_is_what_a_prompt_one_was_that_long_ago(game):
    def act(month):
        as_player(game).post("proclamations/", {"title": f"Words of {month}", "text": "Peace"})
        as_player(game).put("proclamations/1-1/", {"title": "Amended", "text": f"As of {month}"})
        as_player(game).put("profile/factbook/", {"text": f"Facts of {month}"})
        as_player(game).put("profile/flag/", {"pattern": ("cross", "band", "wedge", "canton")[month - 1]})
        as_gm(game).put(f"editions/{month}/lead-story/", {"title": f"Story of {month}", "text": "News"})

    def public(delay):
        make_public(game, **EVERYTHING, delay=delay)
        notes = (f'"delay":{delay}', f"These pages are {delay} months behind the game.")
        shown = all_that_is_public(game, months=(1, 2, 3))
        return {
            at: (status, text.replace(notes[0], "").replace(notes[1], ""))
            for at, (status, text) in shown.items()
        }

    act(1), play(game), act(2)
    then = public(delay=0)
    send(game, "war f2")
    play(game)
    send(game, 'name "Later"')
    act(3), play(game), act(4)
    assert public(delay=2) == then
    assert public(delay=0) != then


def test_a_late_page_has_the_pictures_of_a_proclamation_as_it_then_read(game, client):
    red = as_player(game)
    (first, old), (second, new) = uploaded(red), uploaded(red, "blue")
    red.post("proclamations/", {"title": "Hear us", "text": old})
    play(game)
    red.put("proclamations/1-1/", {"title": "Hear us", "text": new})

    def served(delay):
        make_public(game, delay=delay)
        return [client.get(f"/games/{game.pk}/pictures/{key}/").status_code for key in (first, second)]

    assert (served(delay=1), served(delay=0)) == ([200, 404], [404, 200])
    as_gm(game).post("take-downs/", {"kind": "proclamation", "key": "1-1", "reason": "Rude"})
    assert (served(delay=1), EarlierVersion.objects.count()) == ([404, 404], 0)


def test_a_game_that_is_younger_than_its_delay_shows_only_its_name(game):
    as_player(game).post("proclamations/", {"title": "Hear us", "text": "Peace"})
    play(game)
    make_public(game, **EVERYTHING, delay=2)
    assert "results are 2 months old" in visitor(game).open().text()
    for _, text in all_that_is_public(game).values():
        assert "Hear us" not in text
        assert seat(game).name not in text


def test_a_link_to_it_is_previewed_with_its_first_story(game, client):
    play(game)
    make_public(game)
    as_gm(game).put("editions/1/lead-story/", {"title": 'The "Thaw"', "text": "Ice **breaks** up."})
    page = visitor(game).open("?edition=1&from=forum")
    tags = {each["property"]: each["content"] for each in page.html.select("meta[property]")}
    assert (tags["og:title"], tags["og:description"]) == ('The "Thaw"', "January, year 1. Ice breaks up.")
    assert tags["og:url"] == f"http://testserver/watch/{game.pk}/?edition=1"
    assert client.get(tags["og:image"])["Content-Type"] == "image/png"


def test_each_visitor_has_a_limit_that_pages_and_routes_share(game, client, settings):
    make_public(game)
    settings.NEWDAWN_API_LIMITS = settings.NEWDAWN_API_LIMITS | {"public_pages": 2}
    page, route = f"/watch/{game.pk}/", f"/api/v1/watch/{game.pk}/"
    assert [client.get(each).status_code for each in (page, route, page, route)] == [200, 200, 429, 429]
    assert client.get(page, REMOTE_ADDR="192.0.2.7").status_code == 200
    assert client.get("/accounts/login/").status_code == 200


def test_a_second_visit_opens_no_world_and_draws_no_map(db, client, monkeypatch):
    game = make_game(world=large_world())
    play(game)
    make_public(game, **EVERYTHING)
    first = answers(client, game.pk)
    monkeypatch.delattr(public_views, "world_of")
    monkeypatch.delattr(drawing, "draw_ground")
    assert answers(client, game.pk) == first
    assert visitor(game).open("map/").html.select(".overview")
    tag = client.get(f"/watch/{game.pk}/map/")["ETag"]
    assert client.get(f"/watch/{game.pk}/map/", headers={"If-None-Match": tag}).status_code == 304


def test_it_makes_no_more_queries_as_the_game_grows(game, client):
    make_public(game, **EVERYTHING)

    def queries():
        for faction in ("f1", "f2"):
            as_player(game, faction).post("proclamations/", {"title": "Hear us", "text": "Peace"})
        answers(client, game.pk)
        with CaptureQueriesContext(connection) as made:
            answers(client, game.pk)
        return len(made)

    queries(), play(game)
    young = queries()
    play(game, 2)
    assert queries() <= young


def test_an_imported_game_keeps_its_stories_and_settings_and_is_not_public_yet(game, tmp_path):
    play(game)
    as_gm(game).put("editions/1/lead-story/", {"title": "Dawn", "text": "It begins."})
    make_public(game, **EVERYTHING, delay=3)
    with (path := tmp_path / "game.zip").open("wb") as file:
        export_game(game, file)
    copy = Game.objects.get(pk=import_game(path).game)
    assert settings_of(copy) == PublicPageSettings(enabled=False, **EVERYTHING, delay=3)
    assert "public page is off" in news(copy)[-1]
    assert as_player(copy).get("editions/1/").json()["lead"]["title"] == "Dawn"
    assert visitor(game).open().status == 200


def test_a_demo_is_public_only_if_asked(db, client):
    games = [document("demo", "--factions", "2", *asked)["game"] for asked in ([], ["--public"])]
    assert [client.get(f"/watch/{each}/").status_code for each in games] == [404, 200]
