from playwright.sync_api import expect

from newdawn.engine.orders.parsing import write_text
from newdawn.hosting.player.orders import saved_orders
from tests.cases.referee import laid_out
from tests.hosted import make_game, seat, send
from tests.web.browser.test_accessibility import faults_on, look
from tests.web.pages.test_armies import FRONT


def test_ticked_batches_take_one_order_on_a_phone(window):
    game = make_game(world=laid_out(FRONT).world)
    send(game, "move North to G6")
    page = window(seat(game).user)
    look(page, "dark", 390)
    page.goto(f"/games/{game.pk}/play/f1/forces/")
    bar = page.get_by_role("form", name="Order the ticked batches")
    expect(bar).to_be_hidden()

    page.get_by_label("Tick all of North").check()
    page.get_by_label("Tick all of the batches in no army").check()
    page.get_by_label("Tick Fist (B2)").uncheck()
    expect(bar).to_contain_text("3 batches ticked")
    assert faults_on(page) == []
    bar.get_by_role("button", name="Stance").click()
    page.locator("dialog select[name=stance]").select_option("evade")
    page.get_by_role("button", name="Save order").click()
    expect(page.locator(".toasts")).to_contain_text("Saved")
    assert write_text(saved_orders(game.current_turn(), seat(game))).splitlines()[1:] == [
        f"stance {key} evade" for key in ("B1", "B3", "B4")
    ]

    page.get_by_label("Odds of North").click()
    expect(page.locator("#attack-odds")).to_contain_text("On paper you win")
    assert faults_on(page) == []
