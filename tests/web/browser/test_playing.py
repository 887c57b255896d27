from playwright.sync_api import expect

from newdawn.core.dice import SEALED
from newdawn.engine.ruleset import standard_ruleset
from newdawn.hosting.truth import world_before
from tests.hosted import gm, hidden_flaws, make_game, seat, work
from tests.site import PLAYER_PAGES

PASSWORD = "a long walk north"
CAPS = {"Range": 3, "Firepower": 2, "Autoloader": 1, "Compact": 2}


def test_a_rushed_metacap_gets_a_flaw_that_only_the_gm_sees(window):
    game = make_game(humans=1, computers=["idle"])
    user = seat(game).user
    user.set_password(PASSWORD)
    user.save()

    player = window()
    player.goto("/")
    player.get_by_label("Login").fill(user.username)
    player.get_by_label("Password").fill(PASSWORD)
    player.keyboard.press("Enter")
    player.get_by_role("link", name="Play ").click()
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
        assert player.goto(home + path).ok
        assert flaw not in player.content()
