import re

from playwright.sync_api import expect

from newdawn.core.dice import SEALED
from newdawn.engine.orders.parsing import write_text
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.hosting.gm.secrets import world_before
from newdawn.hosting.player.orders import saved_orders
from newdawn.web.ui.maps.geometry import line
from tests.hosted import FRONT, gm, hidden_flaws, make_game, make_war, play, seat, work
from tests.site import PLAYER_PAGES
from tests.web.browser.test_accessibility import faults_on

PASSWORD = "a long walk north"
CAPS = {"Range": 3, "Firepower": 2, "Autoloader": 1, "Compact": 2}


def test_a_rushed_metacap_gets_a_flaw_that_only_the_gm_sees(window):
    game = make_game(humans=1, computers=["idle"])
    user = seat(game).user
    user.set_password(PASSWORD)
    user.save()

    player = window()
    player.goto("/")
    player.get_by_label("Username").fill(user.username)
    player.get_by_label("Password").fill(PASSWORD)
    player.keyboard.press("Enter")
    player.get_by_role("link", name="Play Ashford Compact").click()
    home = player.url
    player.get_by_role("link", name="Designer").click()
    player.get_by_label("Name", exact=True).fill("Long Gun")
    for kind, cap in (("armor", "Armor"), ("projectile", "Range")):
        player.get_by_label("Meta-Cap type").select_option(kind)
        expect(player.get_by_role("button", name=f"More {cap}")).to_be_visible()
    for cap, level in CAPS.items():
        for _ in range(level):
            player.get_by_role("button", name=f"More {cap}").click()
    player.get_by_label("Doublings").fill("2")
    expect(player.locator("#paces tr", has_text="2 Chosen").get_by_role("cell").first).to_have_text("2")
    player.get_by_role("button", name="Research it").click()
    player.get_by_role("link", name="Review").click()
    expect(player.locator("#saved")).to_contain_text("rush 2: range 3, firepower 2, autoloader 1, compact 2")
    expect(player.locator("#forecast")).to_contain_text("50% done")
    player.get_by_role("row", name="Wealth").locator("summary").press("Enter")
    expect(player.locator("#forecast").get_by_text("Rushed research")).to_be_visible()

    master = window(gm(game))
    master.goto(f"/games/{game.pk}/")
    for month in ("February", "March"):
        # With this seed, one of the flaw rolls fails.
        game.current_turn().streams.filter(name=SEALED).update(seed=bytes(32))
        master.get_by_role("button", name="Run now").click()
        expect(master.get_by_text("Resolving")).to_be_visible()
        work()
        expect(master.locator(".clock")).to_contain_text(month)

    flaw = standard_ruleset().flaws[hidden_flaws(world_before(game.current_turn()))[0]].name
    master.get_by_role("link", name="Secret rolls").click()
    expect(master.get_by_text(f"Long Gun has a hidden flaw: {flaw}")).to_be_visible()
    master.get_by_role("link", name="Flaws").click()
    expect(master.locator("#register")).to_contain_text(f"Hidden {flaw}")

    player.goto(home)
    expect(player.get_by_text("Research on Long Gun is finished.")).to_be_visible()
    for path in PLAYER_PAGES:
        answer = player.request.get(home + path)
        assert answer.ok
        assert flaw not in answer.text()


def press(page, role, name, key="Enter"):
    """Tabbing away and back shows that it is in the tab order, and is far quicker than walking there."""
    target = page.get_by_role(role, name=name).first
    # A control is drawn before its page's scripts have run.
    target.wait_for()
    page.wait_for_load_state()
    target.press("Shift+Tab")
    page.keyboard.press("Tab")
    expect(target).to_be_focused()
    page.keyboard.press(key)


def saved(game):
    return write_text(saved_orders(game.current_turn(), seat(game))).splitlines()


def test_a_turn_is_played_by_keyboard_on_a_phone(window):
    world = make_war()
    # One that was formed this month takes no orders.
    world.nations["f1"].forces.batches["B2"].formed -= 1
    game = make_game(1, ["idle", "idle"], world, runs_when_ready=True)
    page = window(seat(game).user, viewport={"width": 390, "height": 800})
    page.goto(f"/games/{game.pk}/")

    press(page, "link", "Economy")
    expect(page.locator("#forecast")).to_be_visible()
    before = page.locator("#forecast").inner_text()
    press(page, "slider", "Industry slider", "End")
    expect(page.locator("#plan-state")).to_contain_text("Saved")
    assert page.locator("#forecast").inner_text() != before
    press(page, "link", re.compile("^Build$"))
    page.get_by_role("dialog").get_by_label("Design").select_option("Farm")
    assert faults_on(page) == []
    with page.expect_navigation():
        press(page, "button", "Save order")
    expect(page.locator("#saved")).to_contain_text("Farm")

    press(page, "link", "Map")
    press(page, "link", "Select B2")
    expect(page.locator("#march")).to_contain_text("Pick a hex")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#march")).to_contain_text("1 month to G4")
    expect(page.locator("#preview-marks .route.planned")).to_have_attribute("points", line(["G3", "G4"]))
    press(page, "button", "Order the march")
    expect(page.get_by_role("status").filter(has_text="Saved")).to_contain_text("move B2 to G4")
    assert [order.split()[0] for order in saved(game)] == ["mobilise", "build", "move"]

    press(page, "button", "Ready")
    expect(page.locator(".clock")).to_contain_text("being played")
    work()
    expect(page.locator(".clock")).to_contain_text("February")
    expect(page.locator("#last-month")).to_contain_text(f"battle of {FRONT}")


def test_the_map_is_zoomed_overlaid_replayed_and_saved_as_a_picture(window):
    game = make_game(world=make_war())
    play(game)
    page = window(seat(game).user)
    page.goto(f"/games/{game.pk}/play/f1/map/")
    chart = page.locator(".chart-frame svg.chart")

    def view():
        return [float(each) for each in chart.get_attribute("viewBox").split()]

    page.locator('[data-hex="G4"]').click()
    expect(page.locator("#picked h2")).to_contain_text("G4")
    wide = view()
    page.get_by_role("button", name="Zoom in").click()
    near = view()
    assert near[2] < wide[2]
    chart.drag_to(chart, source_position={"x": 300, "y": 200}, target_position={"x": 200, "y": 200})
    assert view()[0] > near[0]
    for overlay in ("Resources", "Supply"):
        layer = chart.locator(f"g.{overlay.lower()}")
        expect(layer).to_be_hidden()
        page.get_by_label(overlay, exact=True).check()
        expect(layer).to_be_visible()

    expect(chart.locator(".sign.battle")).to_have_count(1)
    page.get_by_role("slider", name="Replay").press("ArrowLeft")
    expect(page.locator("#replayed")).to_have_text("January, year 1")
    expect(chart.locator(".sign.battle")).to_have_count(0)

    page.get_by_role("link", name="For the forum").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
