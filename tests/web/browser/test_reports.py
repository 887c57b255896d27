from playwright.sync_api import expect

from newdawn.hosting.gm import endings
from newdawn.hosting.store.indexing import index_game
from tests.cases.referee import laid_out
from tests.hosted import gm, make_game, play, seat
from tests.web.browser.test_accessibility import faults_in_both_looks

DUEL = """war Red Blue; rule combat.rounds = 3; rule nerve.rout = 99; hex G6 open forest
    Red flaw Rifles jamming; Blue flaw Cannon jamming
    Red batch 30 Militia at G6 retreat_at 100; Blue batch 30 Militia at G6 retreat_at 100"""


def test_a_battle_and_the_maps_history_are_stepped_through_by_keyboard_on_a_phone(window):
    game = make_game(world=laid_out(DUEL).world)
    play(game, 2)
    index_game(game)
    endings.unseal(endings.end_game(game.current_turn(), "Enough.", by=gm(game)), by=gm(game))
    root, page = f"/games/{game.pk}/play/f1/", window(seat(game).user, viewport={"width": 390, "height": 800})

    page.goto(f"{root}forces/battles/G6/?month=2")
    shown = page.locator(".battle-round:visible h3")
    expect(shown).to_contain_text("Round 1")
    page.get_by_role("button", name="Next round").press("Enter")
    expect(shown).to_contain_text("Round 2")
    page.get_by_role("slider", name="Round").press("Home")
    expect(shown).to_contain_text("Round 1")

    page.goto(f"{root}ending/")
    page.get_by_role("slider", name="Month").focus()
    for month in ("February", "January"):
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#map-history h2")).to_contain_text(month)

    assert [faults_in_both_looks(page, root + each) for each in ("ending/", "?month=2")] == [[], []]
