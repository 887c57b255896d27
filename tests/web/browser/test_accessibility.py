from axe_playwright_python.sync_playwright import Axe

from newdawn.hosting.player import messages, proclamations
from newdawn.hosting.seats import joining
from newdawn.hosting.setup.choices import Choices
from newdawn.hosting.setup.starting import start_solo
from newdawn.hosting.store.indexing import index_game
from tests.hosted import FRONT, LONG_GUN, gm, make_game, make_war, play, seat, send
from tests.site import PLAYER_PAGES
from tests.web.gm.console import lobby

# Those of axe's rules whose verdict can change with the colours or the width.
OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "button-name", "link-name"]


def test_every_page_fits_its_window_and_axe_finds_nothing_serious(window):
    game = make_game(world=make_war())
    user = seat(game).user
    play(game)
    send(game, f'{LONG_GUN}\naction "Send envoys."\nbuild 100 "Militia"')
    send(game, "propose Red trade", "f3")
    play(game)
    index_game(game)
    send(game, "mobilise industry 999\nmove B2 to D5")
    thread = messages.start(seat(game, "f3"), messages.Opening(to=("f1",), text="Shall we trade?"))
    proclamations.proclaim(
        seat(game, "f3"), proclamations.Proclamation(title="Neutrality", text="We want no war.")
    )
    solo = start_solo(user, Choices(factions=2))
    own = [*PLAYER_PAGES, f"forces/battles/{FRONT}/?month=2", "leaders/L1/", f"messages/{thread}/"]
    urls = [
        *(f"/games/{game.pk}/play/f1/{path}" for path in own),
        *(f"/games/{solo.pk}/play/f1/{path}" for path in ("", "founding/", "opening/")),
        *(
            "/",
            "/settings/",
            "/bots/",
            "/solo/",
            "/scenarios/",
            f"/games/{game.pk}/table/",
            "/rules/",
            "/rules/traveller/",
        ),
    ]
    waiting = lobby()
    urls.append(f"/invitations/{joining.invite(waiting, by=gm(waiting)).code}/")
    page = window(user)

    faults = {url: faults_in_both_looks(page, url) for url in urls}
    page.context.clear_cookies()
    invitation = joining.invite(game, by=gm(game), role=joining.Role.SPECTATOR)
    for url in ("/accounts/login/", "/accounts/signup/", f"/invitations/{invitation.code}/"):
        faults[url] = faults_in_both_looks(page, url)

    assert {url: found for url, found in faults.items() if found} == {}


def faults_in_both_looks(page, url):
    look(page, "light", 390)
    faults = faults_at(page, url)
    look(page, "dark", 1280)
    return faults + faults_on(page, runOnly=OF_LOOKS)


def look(page, scheme, width):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})


def faults_at(page, url):
    assert page.goto(url).ok, url
    # Every total is drawn alike, and each that is open costs axe much time.
    page.evaluate("""() => {
        const folds = document.querySelectorAll('details:not(.total)')
        for (const each of folds) { each.name = ''; each.open = true }
        document.querySelector('main .total')?.setAttribute('open', '')
    }""")
    return faults_on(page)


def faults_on(page, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    serious = page.evaluate(
        """async (options) => (await axe.run({...options, resultTypes: ['violations']})).violations
            .filter((each) => ['serious', 'critical'].includes(each.impact))
            .map((each) => [each.id, each.nodes[0].html])""",
        options,
    )
    overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return serious + ["too wide"] * overflows
