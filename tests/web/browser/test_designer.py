"""The designer with its scripts running."""

from playwright.sync_api import expect

from tests.hosted import make_game, seat


def test_parts_that_are_pressed_in_haste_are_all_fitted_and_typing_is_kept(live_server, window):
    game = make_game()
    page = window(seat(game).user)
    page.goto(f"/games/{game.pk}/play/f1/designer/designs/")
    page.get_by_label("Name", exact=True).fill("Lion")
    for part in ("Treads", "Turret Ring", "Cannon", "Heavy Plate"):
        page.locator(f'button[name=add][value="{part}"]').dispatch_event("click")
    fitted = page.locator("#fitted strong")
    expect(fitted).to_have_text(["Treads", "Turret Ring", "Cannon", "Heavy Plate"])
    expect(page.locator("#effect-tungsten")).to_contain_text("Armor")

    # The same press on the same form is a new change, and no repeat of the last.
    for _ in range(2):
        page.get_by_role("button", name="Remove Heavy Plate").press("Enter")
        expect(fitted).to_have_count(3)
        page.get_by_role("button", name="Add Heavy Plate").press("Enter")
        expect(fitted).to_have_count(4)

    with page.expect_navigation():
        page.get_by_label("Name", exact=True).press("Enter")
    expect(fitted).to_have_count(4)
    page.get_by_role("button", name="Adopt it").click()
    expect(page.locator("#saved")).to_contain_text('design "Lion"')
