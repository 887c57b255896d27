"""Notes, portraits and treaties' terms: who may read each."""

import zipfile
from io import BytesIO

import pytest
from django.contrib import admin
from django.utils import timezone

from newdawn.engine.gm.edits.leaders import ChangeLeader
from newdawn.games.models import Game, Seat
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.models import Notebook
from newdawn.hosting.nations.notes import notes_of
from newdawn.hosting.nations.portraits import portraits_of
from newdawn.hosting.nations.profiles import profile_of
from newdawn.hosting.transfer.archive.exporting import export_game, export_unsealed
from newdawn.hosting.transfer.archive.importing import import_game
from newdawn.hosting.users.deletion import close_account
from tests.hosted import Api, as_gm, as_player, gm, make_game, make_user, play, seat
from tests.site import Site, gm_site, player_site
from tests.web.nations.helpers import a_png, world_with_a_prisoner

pytestmark = pytest.mark.django_db

SECRET = "Betray them in June."


@pytest.mark.parametrize(("path", "route"), [("notes/", "seat/notes/"), ("nations/f1/write/", "nations/f1/")])
def test_a_second_tab_loses_neither_text(game, path, route):
    def saved():
        document = as_player(game).get(route).json()
        return document.get("text") or document["factbook"]

    site = player_site(game)
    one, other = (site.open(f"/games/{game.pk}/{path}") for _ in range(2))
    one.press("Save", text="From one tab.")
    held = other.press("Save", text="From the other.")
    assert (held.status, held.typed("text"), saved()) == (409, ["From the other."], "From one tab.")
    assert held.text("#overtaken textarea") == "From one tab."
    held.press("Save", text="From both.")
    assert saved() == "From both."


def test_the_api_refuses_a_text_that_began_from_an_older_version(game):
    api = as_player(game)
    version = api.get("seat/notes/").json()["version"]
    statuses = [api.put("seat/notes/", {"text": each, "version": version}).status_code for each in "AAB"]
    assert statuses == [200, 200, 409]
    assert api.put("seat/notes/", {"text": ""}).json()["text"] == ""
    assert api.put("seat/notes/", {"text": "x" * 50_001}).status_code == 400


def test_notes_are_their_writers_alone(game):
    writer = seat(game).user
    as_player(game).put("seat/notes/", {"text": SECRET})
    seat(game).co_players.add(friend := make_user())
    assert Api(game, friend).get("seat/notes/").json()["text"] == ""
    assert as_gm(game).get("seat/notes/?faction=f1").status_code == 404
    assert gm_site(game).open(f"/games/{game.pk}/notes/").status == 404
    assert not admin.site.is_registered(Notebook)

    Seat.objects.filter(user=writer).update(user=gm(game))
    assert as_gm(game).get("seat/notes/").json()["text"] == ""
    close_account(writer)
    assert not Notebook.objects.exists()


def test_a_gms_notes_are_hidden_from_other_gms_and_from_their_own_seats_token(game):
    game.gms.add(playing := seat(game).user)
    Site(playing, "/").open(f"/games/{game.pk}/notes/gm/").press("Save", text=SECRET)
    assert Api(game, playing).get("notes/").json()["text"] == SECRET
    assert Api(game, game.gms.exclude(pk=playing.pk).get()).get("notes/").json()["text"] == ""
    bot = Api(game, playing, seat=seat(game))
    assert (bot.get("notes/").status_code, bot.get("seat/notes/").json()["text"]) == (404, "")
    assert player_site(game, "f2").open(f"/games/{game.pk}/notes/gm/").status == 404


def test_a_portrait_is_seen_at_home_by_the_gm_and_by_a_captor_while_it_holds_them():
    game = make_game(world=world_with_a_prisoner())
    red, blue, green = (player_site(game, each) for each in ("f1", "f2", "f3"))
    addresses = [
        red.open(f"leaders/{key}/").press("Upload", picture=a_png(colour)).html.select_one(".portrait")["src"]
        for key, colour in (("L1", "red"), ("L2", "blue"))
    ]

    def seen(site):
        return [site.client.get(each).status_code == 200 for each in addresses]

    assert [seen(each) for each in (red, gm_site(game))] == [[True, True]] * 2
    assert (seen(blue), seen(green)) == ([False, True], [False, False])
    assert [each["src"] for each in blue.open("leaders/").html.select(".portrait")] == addresses[1:]
    edit_world(game.current_turn(), ChangeLeader(faction="f1", leader="L2", captor="none"), "Freed", gm(game))
    assert seen(blue) == [False, False]


def test_terms_are_proposed_read_and_accepted_on_the_pages(game):
    red, blue, terms = player_site(game), player_site(game, "f2"), 'No **tolls**.\r\n\r\nThe "ferry" is ours.'
    red.open("orders/give/propose/").press(
        "Save order", faction=seat(game, "f2").name, treaty="trade", terms=terms
    )
    play(game)
    offer = blue.open("diplomacy/")
    assert offer.text("#offers .written") == 'No tolls . The "ferry" is ours.'
    assert "with its written terms" in offer.press("Accept").text("#offers")
    play(game)
    for site in (red, blue):
        assert site.open("diplomacy/").text("#relations .written") == offer.text("#offers .written")


@pytest.mark.django_db(transaction=True)
def test_the_operators_archive_has_everything_and_the_open_one_has_no_notes(tmp_path):
    game = make_game(world=world_with_a_prisoner())
    red = player_site(game)
    as_player(game).put("seat/notes/", {"text": SECRET})
    as_player(game).put("profile/factbook/", {"text": "A land of rivers."})
    red.open(f"/games/{game.pk}/nations/f1/flag/").press("Save", colour="#ffee00").press(
        "Upload", picture=a_png()
    )
    red.open("leaders/L1/").press("Upload", picture=a_png("blue"))

    with (path := tmp_path / "game.zip").open("wb") as file:
        export_game(game, file)
    copy = Game.objects.get(pk=import_game(path).game)
    assert profile_of(copy.pk, "f1") == profile_of(game.pk, "f1")
    assert portraits_of(copy.pk, "f1") == portraits_of(game.pk, "f1") != {}
    assert notes_of(seat(copy).user, copy, as_gm=False).text == SECRET

    game.unsealed = timezone.now()
    export_unsealed(game, file := BytesIO())
    with zipfile.ZipFile(file) as archive:
        contents = b"".join(map(archive.read, archive.namelist()))
    assert (SECRET.encode() in contents, b"A land of rivers." in contents) == (False, True)
