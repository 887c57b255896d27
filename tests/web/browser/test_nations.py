from playwright.sync_api import expect

from tests.hosted import make_game, seat
from tests.web.browser.test_accessibility import faults_in_both_looks


def test_a_flag_is_previewed_as_it_is_composed(window):
    game = make_game()
    page = window(seat(game).user)
    page.goto(f"/games/{game.pk}/nations/f1/flag/")
    page.get_by_label("Your nation's colour").fill("#3079d1")
    expect(page.locator("#flag-preview .note")).to_contain_text("too like")
    page.get_by_label("Your nation's colour").fill("#ffee00")
    page.get_by_label("Saltire").check()
    expect(page.locator("#flag-preview .emblem path")).to_have_count(3)
    expect(page.locator("#flag-preview .note")).to_have_count(0)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".nameplate .emblem path").first).to_have_attribute("fill", "#ffee00")


def test_the_pages_fit_their_window_and_axe_finds_nothing_serious(window):
    game = make_game()
    page = window(seat(game).user)
    for path in ("nations/", "nations/f1/", "nations/f1/flag/", "notes/"):
        assert faults_in_both_looks(page, f"/games/{game.pk}/{path}") == [], path
