from playwright.sync_api import expect

from tests.hosted import as_gm, as_player, gm, make_game, make_war, play, send
from tests.web.browser.test_accessibility import faults_in_both_looks
from tests.web.gazette.doors import EVERYTHING, make_public

STORY = "The river froze early this year, and the ferrymen say that they **never** saw the like. " * 4


def test_the_gazettes_pages_fit_their_window_and_a_visitor_can_zoom_the_map(window):
    game = make_game(world=make_war())
    play(game)
    send(game, "propose Green alliance\npropose Green trade")
    send(game, "propose Red alliance\npropose Red trade", "f3")
    as_player(game, "f3").post("proclamations/", {"title": "We want no war", "text": "Our gates are *open*."})
    as_player(game).put("profile/factbook/", {"text": "A land of rivers."})
    play(game)
    as_gm(game).put("editions/2/lead-story/", {"title": "The Long Winter", "text": "\n\n".join([STORY] * 3)})
    make_public(game, **EVERYTHING)

    page = window(gm(game))
    urls = [
        f"/games/{game.pk}/{path}"
        for path in ("gm/gazette/?month=2", "gm/gazette/public/", "play/f1/gazette/?edition=1")
    ]
    urls += [f"/watch/{game.pk}/{path}" for path in ("", "nations/", "nations/f1/", "map/")]
    faults = {url: faults_in_both_looks(page, url) for url in urls}
    assert {url: found for url, found in faults.items() if found} == {}

    chart = page.locator("svg.chart")
    whole = chart.get_attribute("viewBox")
    page.get_by_role("button", name="Zoom in").click()
    expect(chart).not_to_have_attribute("viewBox", whole)
