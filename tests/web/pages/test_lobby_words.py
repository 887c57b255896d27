"""The lobby, invitations and exports say what a user needs to know."""

from xml.etree import ElementTree

import pytest
from django.urls import reverse

from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.hosting.gm import endings
from newdawn.hosting.seats import joining
from newdawn.hosting.setup import naming
from newdawn.hosting.setup.choices import choices_of
from newdawn.hosting.setup.new_game import change_choices
from newdawn.hosting.setup.practice import Practice, open_sandbox
from tests.hosted import gm, make_user, seat
from tests.site import Site, gm_site, player_site
from tests.web.gm.console import lobby

pytestmark = pytest.mark.django_db

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("uses", [1, 2])
def test_an_invitation_tells_whoever_used_it_that_they_are_in(uses):
    game = lobby()
    link = reverse("invitation", args=[joining.invite(game, by=gm(game), uses=uses).code])
    site = Site(user := make_user(), "")
    site.open(link).press(f"Accept as {user}")

    again = site.open(link)

    assert (again.status, "You are already in this game" in again.text()) == (200, True)
    assert again.html.select_one("main a.button")["href"] == f"/games/{game.pk}/"
    assert Site(make_user(), "").open(link).status == (404 if uses == 1 else 200)


def test_a_gm_can_still_take_a_seat_by_a_link():
    game = lobby()
    link = reverse("invitation", args=[joining.invite(game, by=gm(game)).code])
    gm_site(game).open(link).press(f"Accept as {gm(game)}")
    assert seat(game).user == gm(game)


def test_a_word_to_the_gm_of_an_open_game_is_shown_to_the_gm_alone():
    game = lobby()
    game.admission = "open"
    game.save()
    table = (
        Site(make_user(), "").open(reverse("join", args=[game.pk])).press("Take a seat", message="I am new")
    )
    assert "I am new" in gm_site(game).open("seats/").text("#greetings")
    assert "I am new" not in table.text()


def test_solo_games_can_be_told_apart():
    user = make_user()
    for name in ("Practice game", "Practice game", "Tanks"):
        open_sandbox(user, Practice(name=name, factions=2))
    page = Site(user, "").open(reverse("games"))
    names = [each.text.strip() for each in page.html.select("#mine h3")]
    assert sorted(names) == ["Practice game", "Practice game 2", "Tanks"]
    assert page.text("#mine").count("Started") == 3


def test_a_new_seat_is_not_given_a_name_that_looks_like_a_players():
    game = lobby(factions=1)
    upcoming = faction_names(2)[1]
    naming.found_faction(seat(game), upcoming.replace(" ", ""), by=gm(game))
    change_choices(game, choices_of(game).model_copy(update={"factions": 3}), by=gm(game))
    assert " " in upcoming
    assert not game.seats.filter(name=upcoming).exists()


def test_an_unsealed_game_offers_its_archive_wherever_a_player_comes_in(game):
    site, archive = player_site(game), reverse("gm:archive", args=[game.pk])
    paths = ("", reverse("table", args=[game.pk]))
    endings.end_game(game.current_turn(), "Done", by=gm(game))
    assert not any(archive in site.open(path).source for path in paths)

    endings.unseal(game.current_turn(), by=gm(game))

    assert all(archive in site.open(path).source for path in paths)
    assert archive in site.open(reverse("games")).follow("#mine a.quiet").source
    assert site.client.get(archive).getvalue().startswith(b"PK")


def test_the_exported_map_has_a_key_and_keeps_clear_of_it_and_of_its_title(war):
    picture = ElementTree.fromstring(player_site(war).open("forum/map.svg").source)
    drawn, key = (picture.find(f"{SVG}g[@id='{part}']") for part in ("map", "key"))

    def down(element):
        return int(element.get("transform").removesuffix(")").split()[1])

    centres = [down(drawn) + down(each) for each in drawn.iter(f"{SVG}g") if each.get("data-hex")]
    assert min(centres) - 38 > int(picture.find(f"{SVG}text").get("y"))
    assert max(centres) + 38 < min(map(down, key)) - 15
    assert max(map(down, key)) + 15 < int(picture.get("height"))
    assert {"Red", "Own units", "Capital", "Open", "Uncharted"} <= {
        each.text for each in key.iter(f"{SVG}text")
    }
