import pytest
from axe_playwright_python.sync_playwright import Axe

from newdawn.engine.edits import AddFlaw
from newdawn.hosting.edits import edit_world
from tests.hosted import FRONT, LONG_GUN, a_flaw, gm, make_game, make_war, play, send
from tests.site import GM_PAGES, PLAYER_PAGES


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1280)])
def test_every_page_fits_its_window_and_axe_finds_nothing_serious(window, scheme, width):
    game = make_game(world=make_war())
    send(game, f'{LONG_GUN}\naction "Send envoys."\nbuild 100 "Militia"')
    send(game, "propose Red trade", "f3")
    play(game)
    send(game, "mobilise industry 999\nmove B2 to D5")
    edit_world(game.current_turn(), AddFlaw(**a_flaw()), "To be listed", gm(game))
    page = window(gm(game), color_scheme=scheme, viewport={"width": width, "height": 800})
    urls = [
        *(f"/games/{game.pk}/play/f1/{path}" for path in [*PLAYER_PAGES, f"forces/battles/{FRONT}/"]),
        *(f"/games/{game.pk}/gm/{path}" for path in GM_PAGES),
        *("/", "/orders/", "/nowhere/", "/accounts/logout/"),
    ]

    faults = {url: faults_at(page, url) for url in urls}
    page.context.clear_cookies()
    faults["sign in"] = faults_at(page, "/accounts/login/")

    assert {url: found for url, found in faults.items() if found} == {}


def faults_at(page, url):
    page.goto(url)
    page.evaluate(
        "for (const each of document.querySelectorAll('details')) { each.name = ''; each.open = true }"
    )
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(each["id"], each["nodes"][0]["html"]) for each in serious] + ["too wide"] * overflows
