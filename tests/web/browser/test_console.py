from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.worker.sweep import sweep
from tests.hosted import gm, hidden_flaws, make_game, make_leap, seat, send, work
from tests.web.browser.test_accessibility import faults_in_both_looks
from tests.web.gm.console import LOBBY_PAGES, NOT_PAGES, addresses, busy_game, lobby


def test_every_page_fits_its_window_and_axe_finds_nothing_serious(window):
    game = busy_game()
    waiting = lobby(user=gm(game))
    page = window(gm(game))
    urls = [url for name, url in addresses(game).items() if name not in NOT_PAGES]
    urls += ["/new/", *(f"/games/{waiting.pk}/gm/{path}" for path in LOBBY_PAGES)]

    faults = {url: faults_in_both_looks(page, url) for url in urls}

    assert {url: found for url, found in faults.items() if found} == {}


def tab_to(page, target):
    """As somebody with no mouse would get there."""
    expect(target).to_be_visible()
    page.wait_for_load_state()
    element = target.element_handle()
    for _ in range(150):
        if element.evaluate("each => each === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reaches {target}.")


def test_a_held_turn_goes_from_deadline_to_publication_by_keyboard(window):
    game = make_game(world=make_leap(), review=True, interval=timedelta(days=1))
    send(game, 'action "Dig for gems."')
    page, player = window(gm(game)), window(seat(game).user)

    def use(role, name):
        tab_to(page, page.get_by_role(role, name=name).first)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    def type_in(label, text):
        tab_to(page, page.get_by_label(label, exact=True).first)
        page.keyboard.type(text)

    game.turns.update(deadline=timezone.now())
    sweep()
    page.goto(f"/games/{game.pk}/gm/")
    expect(page.get_by_text("Resolving")).to_be_visible()
    work()
    expect(page.get_by_text("Held for your review")).to_be_visible()

    use("link", "Every roll")
    use("link", "Flaw roll 1 of 1 for Long Gun")
    type_in("Dice", "6 6 6")
    type_in("Reason", "It was rushed.")
    use("button", "Override")
    work()
    expect(page.locator("#digest")).to_contain_text("Long Gun has a hidden flaw")

    use("link", "Actions that await you")
    use("link", "Rule on A1")
    type_in("Ruling", "Only mud.")
    use("button", "Rule")
    use("link", "Turn")
    type_in("Text", "The thaw comes early.")
    use("button", "Add to the month")
    # The map and the table of figures have links of the same name.
    tab_to(page, page.locator("a[href*=held]", has_text=seat(game).name))
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Only mud.")
    player.goto(f"/games/{game.pk}/")
    expect(player.get_by_text("the result is held for review").first).to_be_visible()
    expect(player.locator("main")).not_to_contain_text("thaw")

    page.go_back()
    use("button", "Publish")
    work()

    expect(page.get_by_text("Open for orders")).to_be_visible()
    player.goto(f"/games/{game.pk}/")
    for words in ("The thaw comes early.", "Only mud."):
        expect(player.locator("main")).to_contain_text(words)
    assert hidden_flaws(world_before(game.current_turn()))
    assert "hidden flaw" not in player.locator("main").inner_text()
