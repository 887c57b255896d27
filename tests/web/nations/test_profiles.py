"""Colours, flags and factbooks, through the pages and the API."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from newdawn.core.colours import difference
from newdawn.engine.scenario.checking import ScenarioError
from newdawn.engine.scenario.factions import with_presentations
from newdawn.engine.scenario.files import read_scenario, write_scenario
from newdawn.factions.rules import colouring
from newdawn.factions.rules.colouring import nearest_free
from newdawn.factions.rules.profile import Flag, Presentation
from newdawn.games.models import Game
from newdawn.hosting.nations import editing
from newdawn.hosting.nations.profiles import presentations_of, profiles_of
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.lobby_scenario import replace_scenario
from newdawn.hosting.setup.new_game import open_game
from newdawn.hosting.setup.saved_scenarios import scenario_of
from newdawn.hosting.setup.starting import start_game, start_solo
from newdawn.web.ui import flags
from tests.hosted import as_gm, as_player, gm, logged, make_game, make_user, make_world, news, play, seat
from tests.site import Site, gm_site, player_site
from tests.web.nations.helpers import a_png

pytestmark = pytest.mark.django_db

YELLOW, LIKE_BLUE = "#ffee00", "#3079d1"


def page(site, game, path):
    return site.open(f"/games/{game.pk}/{path}")


def nation(game, faction="f1"):
    return as_player(game, "f3").get(f"nations/{faction}/").json()


def test_a_composed_flag_and_its_colour_are_drawn_for_everyone(game):
    red = player_site(game)
    page(red, game, "nations/f1/flag/").press(
        "Save", colour=YELLOW, pattern="cross", pattern_colour="#000080"
    )
    for site, path in (
        (red, ""),
        (player_site(game, "f2"), "diplomacy/"),
        (gm_site(game), "seats/"),
        (red, "/"),
    ):
        assert site.open(path).html.select(f'.emblem:has([fill="{YELLOW}"]) [fill="#000080"]')
    assert red.open("map/").html.select(f'.border[color="{YELLOW}"]')
    assert YELLOW in red.open("forum/map.svg").source


def test_the_preview_saves_nothing_and_warns_of_a_clash(game):
    query = f"colour={LIKE_BLUE[1:]}&pattern=band&pattern_colour=fff&device=star&device_colour=FFF"
    preview = player_site(game).part(f"/games/{game.pk}/nations/f1/flag/?{query}", "flag-preview")
    # A white star would not show on a white band.
    assert [each["fill"] for each in preview.html.select(".samples .emblem path")] == [
        LIKE_BLUE,
        "#ffffff",
        "#000000",
    ]
    assert f"too like that of {seat(game, 'f2').name}" in preview.text(".note")
    assert presentations_of(game.pk) == {}


def test_a_refused_colour_keeps_the_form_and_its_suggestion_can_be_taken(game):
    refused = page(player_site(game), game, "nations/f1/flag/").press("Save", colour=LIKE_BLUE, device="moon")
    assert (refused.status, presentations_of(game.pk)) == (400, {})
    suggested = refused.html.select_one("button[name=suggested]")["value"]
    refused.press("Save with that colour")
    assert (nation(game)["colour"], nation(game)["flag"]["device"]) == (suggested, "moon")


def test_the_sea_is_refused_with_a_colour_that_is_then_accepted(game):
    refusal = as_player(game).put("profile/colour/", {"colour": "#88B0C8"})
    assert (refusal.status_code, "too like the sea" in refusal.json()["message"]) == (409, True)
    [suggested] = re.findall(r"#\w{6}", refusal.json()["message"])
    assert as_player(game).put("profile/colour/", {"colour": suggested}).json()["colour"] == suggested


@pytest.mark.parametrize("colour", ["red", '#123456"', "#12345", "", 5])
def test_what_is_no_colour_is_refused(game, colour):
    assert as_player(game).put("profile/colour/", {"colour": colour}).status_code == 400


def test_a_refusal_depends_on_what_the_seat_has_seen_and_not_on_who_is_near(monkeypatch):
    # Three nations are held to a crowd's rule, in which only a neighbour must be far off.
    monkeypatch.setattr(colouring, "gap_among", lambda count: 0.001 if count > 2 else 0.08)

    def answer(*, near, seen):
        world = make_world()
        label = next(key for key, each in world.nations["f1"].chart.items() if each.owner is None)
        world.hexes[label].owner = "f2" if near else None
        if seen:
            chart = world.nations["f1"].chart
            chart[label] = replace(chart[label], owner="f2")
        return as_player(make_game(world=world)).put("profile/colour/", {"colour": "#3a82da"}).status_code

    assert answer(near=False, seen=False) == answer(near=True, seen=False) == 200
    assert answer(near=True, seen=True) == 409


def test_an_uploaded_flag_is_seen_in_the_game_until_it_is_taken_down(game):
    page(player_site(game), game, "nations/f1/flag/").press("Upload", picture=a_png())
    blue = player_site(game, "f2")
    address = blue.open("diplomacy/").html.select_one(".emblem image")["href"]
    assert blue.client.get(address).status_code == 200
    assert Client().get(address).status_code == Site(make_user(), "/").client.get(address).status_code == 404
    assert "<image" not in player_site(game).open("forum/map.svg").source

    page(gm_site(game), game, "nations/f1/").follow('a[href*="/flag/f1/"]').press(
        "Take it down", reason="Rude"
    )
    assert not blue.open("diplomacy/").html.select(".emblem image")
    assert blue.client.get(address).status_code == 404


def test_a_flag_whose_picture_is_deleted_is_the_composed_one_again(game):
    page(player_site(game), game, "nations/f1/flag/").press("Upload", picture=a_png())
    assert nation(game)["picture"]
    game.pictures.all().delete()
    assert nation(game)["picture"] is None


def test_anothers_picture_is_not_revealed_by_naming_it(game):
    theirs = seat(game, "f2").pictures.create(game=game, data=b"x", size=1, width=1, height=1)
    assert as_player(game).put("profile/flag/picture/", {"picture": theirs.key}).status_code == 404
    as_player(game).put("profile/factbook/", {"text": f"![Theirs]({theirs.address})"})
    assert player_site(game).client.get(f"/games/{game.pk}/pictures/{theirs.key}/").status_code == 404


def test_everyone_reads_a_factbook_and_only_its_nation_and_the_gm_write_it(game):
    page(player_site(game), game, "nations/f1/write/").press("Save", text="A land of **rivers**. <script>")
    game.spectators.add(spectator := make_user())
    for site in (player_site(game, "f2"), Site(spectator, "/")):
        listed = page(site, game, "nations/")
        assert "A land of rivers." in listed.text()
        assert listed.follow(".nations a").text(".written") == "A land of rivers . <script>"
        assert {page(site, game, f"nations/f1/{each}/").status for each in ("write", "flag")} == {404}
    assert page(Site(make_user(), "/"), game, "nations/f1/").status == 404

    page(gm_site(game), game, "nations/f1/write/").press("Save", text="A swamp.")
    assert logged(game)[-1] == f"Changed the factbook of {seat(game).name}."
    assert news(game)[-1] == f"{gm(game)} has changed the factbook of {seat(game).name}."


def test_each_month_keeps_its_factbook_until_it_is_taken_down(game):
    def by_month():
        return [profiles_of(game.pk, month)["f1"].factbook for month in (0, 1, 2)]

    as_player(game).put("profile/factbook/", {"text": "First"})
    play(game)
    as_player(game).put("profile/factbook/", {"text": "Second"})
    assert by_month() == ["", "First", "Second"]
    page(gm_site(game), game, "take-down/factbook/f1/").press("Take it down", reason="Rude")
    assert by_month() == ["", "", ""]


def test_the_list_takes_as_many_queries_however_many_have_profiles(game):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page(site, game, "nations/")
        return len(made)

    site = gm_site(game)
    queries()
    before = queries()
    for faction in ("f1", "f2", "f3"):
        as_gm(game).put(f"profile/factbook/?faction={faction}", {"text": "Ours"})
    assert queries() == before


def test_a_scenario_carries_colours_flags_and_factbooks_of_every_kind_of_faction():
    first = start_solo(user := make_user(), Choices(factions=2, seed=1, minors=1), nation="Avalon")
    assert seat(first).name == "Avalon"
    minor = first.seats.model.every.get(game=first, faction="f3")
    editing.set_colour(seat(first), editing.ColourChoice(colour=YELLOW), by=user)
    editing.compose_flag(seat(first), editing.FlagChoice(pattern="band"), by=user)
    editing.write_factbook(minor, "A free town.", None, by=user)
    expected = {"f1": Presentation(YELLOW, Flag("band")), "f3": Presentation(factbook="A free town.")}

    file = write_scenario(scenario_of(first))
    assert presentations_of(start_solo(user, Choices(), scenario=read_scenario(file)).pk) == expected
    waiting = open_game(Game(name="Again"), user, Choices(factions=2))
    replace_scenario(waiting, read_scenario(file), by=user)
    editing.write_factbook(seat(waiting, "f2"), "Written in the lobby.", None, by=user)
    start_game(waiting, by=user)
    assert presentations_of(waiting.pk) == expected | {"f2": Presentation(factbook="Written in the lobby.")}

    for good, bad in ((YELLOW, "yellow"), ("A free town.", "\\u0000")):
        with pytest.raises(ScenarioError, match="presentation"):
            read_scenario(file.replace(good.encode(), bad.encode()))


def test_a_player_renames_their_nation_from_its_page(game):
    site = player_site(game)
    assert page(site, game, "nations/f1/").order("name", name="Avalon").text("h1") == "Avalon"
    play(game)
    assert nation(game)["name"] == "Avalon"


def test_a_new_name_is_on_the_nations_page_at_once_for_its_player_alone(game):
    old, address = seat(game).name, f"/games/{game.pk}/nations/f1/"
    player_site(game).open(address).order("name", name="Hansa's Heirs")
    assert player_site(game).open(address).text(".factbook h2") == "Hansa's Heirs"
    assert player_site(game, "f2").open(address).text(".factbook h2") == old


def test_a_scenarios_colour_that_is_like_another_is_moved_and_the_gm_is_told():
    first = start_solo(user := make_user(), Choices(factions=2, seed=1))
    twins = with_presentations(scenario_of(first), dict.fromkeys(("f1", "f2"), Presentation(YELLOW)))
    game = start_solo(user, Choices(), scenario=twins)
    red, blue = (presentations_of(game.pk)[key].colour for key in ("f1", "f2"))
    assert (red, 0.08 <= difference(red, blue) < 0.1) == (YELLOW, True)
    assert game.notices.filter(seat=None, public=False, text__contains=f"has {blue} for {YELLOW}").exists()


def test_in_a_crowd_a_seats_pages_shade_a_like_neighbour_and_the_api_does_not(monkeypatch):
    world = make_world()
    chart = world.nations["f1"].chart
    border = world.nations["f1"].territory[-1]
    chart[border] = replace(chart[border], owner="f2")
    game = make_game(world=world)
    for faction in ("f1", "f2"):
        seat(game, faction).profiles.create(month=1, version=1, colour=YELLOW)
    shade = nearest_free(YELLOW, (), [YELLOW])
    assert shade not in player_site(game).open("diplomacy/").source
    monkeypatch.setattr(flags, "PLAINLY_APART", 2)
    shown = [shade in player_site(game, faction).open("diplomacy/").source for faction in ("f1", "f3")]
    assert (shown, as_player(game).get("nations/f2/").json()["colour"]) == ([True, False], YELLOW)
