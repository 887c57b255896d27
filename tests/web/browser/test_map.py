import pytest
from playwright.sync_api import expect

from tests.cases.referee import laid_out
from tests.hosted import make_game, seat, work
from tests.web.browser.test_accessibility import OF_LOOKS, faults_on, look
from tests.web.browser.test_playing import saved

FRONT = """war Red Blue
Red batch 9 Tank at G5
Red batch 5 Militia at G5
Red batch 3 Militia at F4
Blue batch 2 Militia at G6"""


@pytest.fixture
def front(transactional_db):
    return make_game(1, ["idle", "idle"], laid_out(FRONT).world, runs_when_ready=True)


def opened(window, game, **options):
    page = window(seat(game).user, **options)
    page.goto(f"/games/{game.pk}/play/f1/map/")
    return page


def view(page):
    return [
        round(float(each)) for each in page.locator(".chart-frame svg.chart").get_attribute("viewBox").split()
    ]


def test_a_month_of_war_is_played_by_touch_and_the_view_is_kept(window, front):
    page = opened(window, front, viewport={"width": 390, "height": 800}, has_touch=True)
    page.get_by_role("button", name="Zoom out").tap()
    before = view(page)

    page.locator("[data-counter=G5]").tap()
    page.locator("[data-counter=F4]").tap()
    expect(page.locator("#march h2")).to_contain_text("3 batches, 17 units")
    page.get_by_role("button", name="Put in army").tap()
    expect(page.locator("[data-counter=G5] .army")).to_have_text("First Army")
    page.locator("[data-counter=G6]").tap()
    page.get_by_role("link", name="Odds").tap()
    expect(page.get_by_role("dialog")).to_contain_text("% of the time")
    page.get_by_role("button", name="Close").tap()
    assert faults_on(page) == []
    page.get_by_role("button", name="Order the attack").tap()
    expect(page.locator(".chart-frame .route.ordered")).to_have_count(2)
    assert saved(front) == ['army "First Army" B1, B2, B3', 'move "First Army" to G6']

    page.get_by_role("button", name="Ready").tap()
    expect(page.locator(".clock")).to_contain_text("being played")
    work()
    expect(page.locator(".clock")).to_contain_text("February")
    expect(page.locator(".chart-frame .trail").first).to_be_attached()
    page.wait_for_load_state()
    assert view(page) == before


def test_a_box_selects_and_keys_that_outrun_the_server_order_the_hex_that_was_meant(window, front):
    page = opened(window, front)
    first, last = (page.locator(f"[data-counter={label}]").bounding_box() for label in ("F4", "G5"))
    before = view(page)
    page.keyboard.down("Shift")
    page.mouse.move(first["x"], first["y"])
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"], last["y"] + last["height"], steps=3)
    page.mouse.up()
    page.keyboard.up("Shift")
    expect(page.locator("#march h2")).to_contain_text("3 batches")
    assert view(page) == before

    page.keyboard.press("ArrowUp")
    expect(page.locator("#march .lead")).to_contain_text("to G4")
    look(page, "dark", 1280)
    assert faults_on(page, runOnly=OF_LOOKS) == []
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#told")).to_contain_text("Saved")
    assert saved(front) == [f"move B{number} to G3" for number in (1, 2, 3)]


def test_a_counter_pressed_while_an_order_is_on_its_way_starts_a_new_selection(window, front):
    page = opened(window, front)
    page.goto(f"{page.url}?batch=B3&hex=F3")
    held = []
    page.route("**/forces/order/", lambda route: held.append(route), times=1)
    with page.expect_request("**/forces/order/"):
        page.get_by_role("button", name="Order the march").click()
    page.locator("[data-counter=G5]").click()
    held[0].continue_()

    expect(page.locator("#march h2")).to_contain_text("2 batches")
    page.get_by_role("button", name="Hold here").click()
    expect(page.locator(".dock")).to_contain_text("None idle")
    assert saved(front) == ["move B3 to F3", "halt B1", "halt B2"]
