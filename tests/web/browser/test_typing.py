"""Double clicks, two tabs, a lost network and an expired sign-in, with the pages' scripts running."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from newdawn.engine.orders.parsing import write_text
from newdawn.factions.models import Article
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.player.orders import saved_orders
from tests.hosted import gm, make_game, make_user, play, seat, send

PASSWORD = "a long walk north"
SPEECH = "Citizens, the harvest is in.\nLet us be thankful."


@pytest.fixture
def game(live_server):
    return make_game()


@pytest.fixture
def page(window, game):
    user = seat(game).user
    user.set_password(PASSWORD)
    user.save()
    return window(user)


def home(game):
    return f"/games/{game.pk}/play/f1/"


def saved(game):
    return write_text(saved_orders(game.current_turn(), seat(game))).splitlines()


def sign_in(page, user):
    page.locator("[name=login]").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_a_second_click_whose_first_answer_was_dropped_saves_once_and_shows_no_error(page, game):
    page.goto(home(game) + "designer/")
    page.get_by_label("Name", exact=True).fill("Long Gun")
    # The first type has the same buttons, which stay until the new ones arrive.
    before = page.get_by_role("button", name="More Range").element_handle()
    page.get_by_label("Meta-Cap type").select_option("projectile")
    before.wait_for_element_state("hidden")
    page.wait_for_function("!document.querySelector('.htmx-settling')")
    page.get_by_role("button", name="More Range").click()
    expect(page.locator("#estimate")).to_contain_text("Range 1")

    def send_twice(route):
        route.fetch(max_redirects=0)
        route.continue_()

    page.route("**/designer/", send_twice, times=1)
    page.get_by_role("button", name="Research it").click()
    expect(page.locator(".toasts")).to_contain_text("Saved")
    expect(page.locator(".error")).to_have_count(0)
    assert len(saved(game)) == 1


def test_enter_in_the_dice_field_rolls_and_a_reload_does_not_roll_again(window, game):
    send(game, 'action "Send envoys."')
    play(game)
    page = window(gm(game))
    page.goto(f"/games/{game.pk}/gm/actions/f1/A1/")
    page.get_by_label("Ruling").fill("They are turned away.")
    page.locator("[name=roll-dice]").fill("3d6")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.reload()

    expect(page.get_by_label("Ruling")).to_have_value("They are turned away.")
    assert game.current_turn().hand_rolls.count() == 1
    assert world_before(game.current_turn()).nations["f1"].actions["A1"].ruling is None


def test_two_tabs_keep_their_own_text(page, game):
    other = page.context.new_page()
    for tab, text in ((page, "cash 1 gold"), (other, "cash 2 gold")):
        tab.goto(home(game) + "orders/text/")
        tab.get_by_label("Orders as text").fill(text)
        expect(tab.locator("#verdict")).to_contain_text("not saved yet")
    other.get_by_role("button", name="Save orders").click()
    expect(other.locator(".toasts")).to_contain_text("Your orders are saved")

    page.reload()
    expect(page.get_by_label("Orders as text")).to_have_value("cash 1 gold")
    assert saved(game) == ["cash 2 gold"]


def test_saved_is_shown_only_for_what_the_server_has(page, game):
    page.goto(home(game) + "economy/")
    box, state = page.get_by_role("spinbutton", name="Industry"), page.locator("#plan-state")
    start = box.input_value()
    for points in ("7", start, "7"):
        box.fill(points)
        expect(state).to_have_text("Saved")
        assert saved(game) == ([] if points == start else ["mobilise industry 7"])
    for typed in ("", "2.5"):
        box.fill(typed)
        expect(state).to_contain_text("Not saved: Industry needs a whole number")

    page.context.set_offline(True)
    box.fill("9")
    expect(state).to_have_text("Not saved.")
    assert saved(game) == ["mobilise industry 7"]
    page.context.set_offline(False)
    page.get_by_role("button", name="Save the plan").click()
    expect(state).to_have_text("Saved")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert saved(game) == ["mobilise industry 9"]


def test_an_expired_sign_in_is_said_in_words_and_only_unsaved_orders_come_back_a_month_later(page, game):
    send(game, 'build 3 "Militia"')
    page.goto(home(game) + "orders/text/")
    Session.objects.all().delete()
    page.get_by_label("Orders as text").fill('build 3 "Militia"\ncash 1 gold')
    expect(page.get_by_role("alert")).to_contain_text("Your sign-in has expired")
    expect(page.get_by_label("Password")).to_have_count(0)

    play(game)
    page.get_by_role("link", name="Sign in again").click()
    sign_in(page, seat(game).user)
    expect(page.locator("form .warning")).to_contain_text("for January, year 1")
    page.get_by_role("button", name="Put it back").click()
    expect(page.get_by_label("Orders as text")).to_have_value("cash 1 gold")


def test_a_line_whose_save_was_refused_by_a_new_month_is_offered_once(page, game):
    send(game, 'build 3 "Militia"')
    page.goto(home(game) + "orders/text/")
    play(game)
    page.get_by_label("Orders as text").fill('build 3 "Militia"\ncash 1 gold')
    with page.expect_navigation():
        page.get_by_role("button", name="Save orders").click()
    expect(page.get_by_label("Orders as text")).to_have_value("cash 1 gold")
    expect(page.get_by_role("button", name="Put it back")).to_have_count(0)

    page.goto(home(game) + "orders/text/")
    expect(page.locator("#unsent code")).to_have_text(["cash 1 gold"])
    expect(page.get_by_role("button", name="Put it back")).to_have_count(0)


def proclaim_while_signed_out(page, game):
    page.goto(home(game) + "proclamations/")
    page.get_by_role("textbox", name="Headline").fill("Hear")
    page.get_by_role("textbox", name="Text").fill(SPEECH)
    Session.objects.all().delete()
    page.get_by_role("button", name="Print it").click()


def test_a_form_sent_after_the_sign_in_expired_is_offered_back_until_it_is_taken(page, game):
    proclaim_while_signed_out(page, game)
    sign_in(page, seat(game).user)
    page.get_by_role("button", name="Put it back").click()
    page.get_by_role("textbox", name="Headline").fill("Hear")
    with page.expect_navigation():
        page.get_by_role("button", name="Print it").click()

    assert Article.objects.get().text == SPEECH
    assert "harvest" not in page.evaluate("sessionStorage.typing")


def test_whoever_signs_in_next_finds_nothing_of_it(page, game):
    other = make_user()
    other.set_password(PASSWORD)
    other.save()
    proclaim_while_signed_out(page, game)
    assert "harvest" in page.evaluate("sessionStorage.typing")
    sign_in(page, other)
    assert "harvest" not in page.evaluate("sessionStorage.typing")


def test_a_long_paste_is_not_cut(page, game):
    page.goto(home(game) + "proclamations/")
    page.get_by_role("textbox", name="Headline").fill("Hear")
    page.get_by_role("textbox", name="Text").focus()
    page.keyboard.insert_text("x" * 57_969)
    page.get_by_role("button", name="Print it").click()
    expect(page.locator(".errorlist")).to_contain_text("at most")
    expect(page.get_by_role("textbox", name="Text")).to_have_value("x" * 57_969)
