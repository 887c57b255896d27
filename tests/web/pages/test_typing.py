"""What is typed is never lost or cut. The cases that need a script are in browser/test_typing.py."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from newdawn.engine.orders.parsing import write_text
from newdawn.factions.models import Article
from newdawn.games.models import Game
from newdawn.hosting.gm.rollback import roll_back
from newdawn.hosting.models import UnsentText
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.player.unsent import MAX_UNSENT
from tests.cases.referee import laid_out
from tests.hosted import make_game, make_user, play, seat, send
from tests.site import Site, gm_site, htmx, player_site
from tests.web.gm.console import lobby

MILITIA = 'build 3 "Militia"'


@pytest.fixture
def site(game):
    return player_site(game)


def saved(game):
    return write_text(saved_orders(game.current_turn(), seat(game))).splitlines()


def type_in(editor, text):
    return editor.change("form:has(#text)", "verdict", text=text)


def reload(site, typed):
    return site.open(typed.headers["HX-Replace-Url"])


def a_file(text):
    return SimpleUploadedFile("orders.txt", text.encode())


def test_each_tab_keeps_its_own_text_whatever_the_other_does(game, site):
    first, second = site.open("orders/text/"), site.open("orders/text/")
    typed = type_in(first, "cash 1 gold")
    type_in(second, "cash 2 gold")
    second.press("Save orders", text="cash 2 gold")

    assert saved(game) == ["cash 2 gold"]
    assert reload(site, typed).typed("text") == ["cash 1 gold"]
    assert "not saved" in site.open("orders/").text(".warning")
    assert site.open("orders/text/").text("#unsent code") == "cash 1 gold"


def test_text_that_was_opened_again_is_forgotten_once_saved_unless_its_tab_typed_on(game, site):
    first = site.open("orders/text/")
    reload(site, type_in(first, "cash 1 gol")).press("Save orders", text="cash 1 gold")
    assert not UnsentText.objects.exists()

    first = site.open("orders/text/")
    second = reload(site, type_in(first, "cash 2 gold"))
    type_in(first, "cash 2 gold\ncash 3 gold")
    second.press("Save orders")
    assert site.open("orders/text/").text("#unsent code") == "cash 3 gold"


@pytest.mark.parametrize("way_back", ["reload", "list", "Save orders", "Check only"])
def test_text_from_last_month_names_it_and_brings_only_what_was_not_carried_out(game, site, way_back):
    send(game, MILITIA)
    editor, text = site.open("orders/text/"), f"build 3 militia\nmobilise indus\n{MILITIA}"
    play(game)
    typed = type_in(editor, text)
    assert "has changed since you opened this page" in typed.text("*")
    send(game, "cash 1 gold")

    if way_back == "reload":
        page = reload(site, typed)
    elif way_back == "list":
        assert "For January, year 1" in site.open("orders/text/").text("#unsent")
        page = site.open("orders/text/").follow("#unsent a")
    else:
        page = editor.press(way_back, text=text)

    assert page.typed("text") == [f"cash 1 gold\nmobilise indus\n{MILITIA}"]
    assert "that you typed for January, year 1" in page.text(".warning")
    assert page.press("Back to the saved list").typed("text")[0].strip() == "cash 1 gold"
    assert not UnsentText.objects.exists()


def test_a_check_that_arrives_after_its_text_was_saved_keeps_nothing(game, site):
    editor, text = site.open("orders/text/"), "Build 3 Militia # for the border"
    editor.press("Save orders", text=text)
    type_in(editor, text)
    assert not UnsentText.objects.exists()


def test_an_order_that_was_typed_with_a_places_name_is_not_offered_again_once_carried_out(db):
    game = make_game(world=laid_out("place G3 Marlow").world)
    site, line = player_site(game), "build 3 Militia at Marlow"
    type_in(site.open("orders/text/"), f"{line}\ncash 1 gold")
    send(game, line)
    play(game)
    assert [each.text for each in site.open("orders/text/").html.select("#unsent code")] == ["cash 1 gold"]


def test_text_for_a_month_that_was_reopened_comes_back_whole(game, site):
    send(game, MILITIA)
    typed = type_in(site.open("orders/text/"), f"cash 1 gold\n{MILITIA}")
    roll_back(play(game), "Again", reopen=True)
    assert reload(site, typed).typed("text") == [f"cash 1 gold\n{MILITIA}"]


def test_text_kept_by_an_earlier_release_is_offered_and_can_be_discarded(game, site):
    send(game, MILITIA)
    play(game)
    UnsentText.objects.create(seat=seat(game), user=seat(game).user, text=f"{MILITIA}\ncash 1 gold")
    page = site.open("orders/text/")
    assert page.follow("#unsent a").typed("text") == ["cash 1 gold"]
    assert page.press("Discard").text("#unsent") == ""


def test_the_latest_texts_are_kept(game, site):
    for number in range(MAX_UNSENT + 1):
        type_in(site.open("orders/text/"), f"#{number}")
    assert {each.text for each in UnsentText.objects.all()} == {f"#{n}" for n in range(1, MAX_UNSENT + 1)}


@pytest.mark.parametrize(
    ("change", "cause"), [(lambda game: send(game, "cash 2 gold"), "have changed"), (play, "has closed")]
)
def test_load_makes_both_checks_of_freshness(game, site, change, cause):
    editor = site.open("orders/text/")
    change(game)
    page = editor.press("Load", file=a_file(MILITIA))
    assert (page.status, cause in page.text(".error")) == (409, True)
    assert MILITIA not in page.typed("text")[0]


def test_load_keeps_what_was_typed(game, site):
    page = site.open("orders/text/").press("Load", text="cash 1 gold", file=a_file(MILITIA))
    assert (page.typed("text"), page.text("#unsent code"), saved(game)) == ([MILITIA], "cash 1 gold", [])


def test_save_saves_what_was_typed_and_says_that_a_chosen_file_was_not_used(game, site):
    page = site.open("orders/text/").press("Save orders", text="cash 1 gold", file=a_file(MILITIA))
    assert saved(game) == ["cash 1 gold"]
    assert "orders.txt was not used" in page.text(".warning")


def test_a_past_months_text_is_only_for_reading(game, site):
    send(game, MILITIA)
    play(game)
    page = site.open("orders/text/?month=1")
    assert (page.text("textarea[readonly]"), page.text("main button")) == (MILITIA, "")


def test_a_long_proclamation_is_refused_whole_and_not_cut(game, site):
    text = "x" * 57_969
    page = site.open("proclamations/")
    assert not page.html.select("[maxlength]")
    page = page.press("Print it", title="Hear", text=text)
    assert (page.status, page.typed("text"), Article.objects.count()) == (400, [text], 0)
    assert "at most 50000 characters" in page.text(".errorlist").replace(",", "")


def test_an_expired_sign_in_is_a_401_to_a_script_and_leads_a_form_back_to_its_page(game, site):
    page = site.open("orders/")
    del site.client.cookies["sessionid"]
    fields = {"csrfmiddlewaretoken": page.html.select_one("[name=csrfmiddlewaretoken]")["value"]}
    script = site.client.post(site.root + "orders/text/", fields, headers=htmx("verdict"))
    form = site.client.post(
        site.root + "ready/", fields, headers={"Referer": f"http://testserver{page.path}"}
    )
    assert (script.status_code, script.content) == (401, b"")
    assert form["Location"] == f"/accounts/login/?next={page.path}"


def test_nobody_else_is_offered_my_text(game, site):
    typed = type_in(site.open("orders/text/"), "cash 1 gold")
    seat(game).co_players.add(other := make_user())
    assert "cash 1 gold" not in reload(Site(other, site.root), typed).text()


def test_a_second_narrative_is_added_to_the_first(game):
    page = gm_site(game).open()
    for text in ("The rains came.", "They stayed."):
        page = page.press("Add to the month", words__text=text)
    assert game.current_turn().narratives.get().text == "The rains came.\n\nThey stayed."
    for _ in range(5):
        page = page.press("Add to the month", words__text="x" * 10_000)
    assert "can have 50,000 characters" in page.text(".errorlist")
    assert page.typed("words-text") == ["x" * 10_000]


def test_a_word_given_on_joining_an_open_game_reaches_its_gm(db):
    game = lobby()
    Game.objects.update(admission="open")
    page = Site(make_user(), f"/games/{game.pk}/join/").open()
    page.press(page.text("main form button"), message="I am away in May.")
    assert game.seats.exclude(user=None).count() == 1
    assert "I am away in May." in gm_site(game).open("seats/").text()


def test_the_import_remembers_its_first_month(db):
    site = gm_site(lobby())
    workbook = SimpleUploadedFile("a.xlsx", site.client.get(site.root + "setup/sheets/template/").content)
    page = site.open("setup/sheets/").press("Upload and preview", sheets=workbook, month="12", year="2")
    assert (page.status, page.typed("month"), page.typed("year")) == (200, ["12"], ["2"])
