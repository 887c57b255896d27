from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from newdawn.engine.gm.edits.nations import ChangeStocks
from newdawn.games.models import Revision
from newdawn.hosting.gm import endings
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.hand_rolls import Throw, roll_by_hand
from newdawn.hosting.player import disputes
from newdawn.hosting.seats import joining
from newdawn.hosting.turns.lifecycle import release_turn
from tests.hosted import gm, make_game, make_user, play, seat, work
from tests.site import Site, gm_site
from tests.web.gm.console import NOT_PAGES, addresses, busy_game

EVIL = "<script>alert(1)</script>"


def reach(user, urls, method="get"):
    client = Client()
    client.force_login(user)
    return {name for name, url in urls.items() if getattr(client, method)(url).status_code != 404}


def test_each_role_finds_its_own_pages_and_no_others(db, client):
    game, staff = busy_game(), make_user()
    staff.is_staff = staff.is_superuser = True
    staff.save()
    urls, player, spectator = addresses(game), seat(game).user, game.spectators.get()
    logged, revisions = game.audit.count(), Revision.objects.count()

    for outsider in (staff, gm(make_game()), player, spectator):
        assert reach(outsider, urls) | reach(outsider, urls, "post") | reach(outsider, urls, "put") == set()
    assert reach(game.referee, urls) == {"inbox", "dispute"}
    assert reach(gm(game), urls) == reach(gm(game), urls, "post") == urls.keys()
    assert (game.audit.count(), game.revisions.count()) == (logged, revisions)
    assert all(client.get(url)["Location"].startswith("/accounts/login/") for url in urls.values())

    release_turn(game.current_turn())
    work()
    endings.unseal(endings.end_game(game.current_turn(), "The end.", by=gm(game)), by=gm(game))

    for member in (player, spectator):
        assert reach(member, urls) == {"replay", "archive", "rolls", "flaws", "battles", "audit"}
        assert reach(member, urls, "post") == set()
    assert reach(staff, urls) == set()
    assert "Hidden Jamming" in Site(spectator, "").open(urls["flaws"]).text("#register")


def test_words_that_look_like_markup_stay_text_and_no_page_shows_a_sealed_seed(db):
    game = busy_game(EVIL)
    site, urls = gm_site(game), addresses(game)
    pages = {name: site.open(url) for name, url in urls.items()}
    sources = "".join(page.source for page in pages.values())

    quoting = {name for name, page in pages.items() if EVIL in page.text()}
    assert quoting >= {
        "turn",
        "inbox",
        "mail",
        "discussion",
        "action",
        "rolls",
        "history",
        "seats",
        "dispute",
        "audit",
    }
    assert EVIL not in sources
    assert not any(stream.seed.hex() in sources for turn in game.turns.all() for stream in turn.streams.all())


def test_no_page_makes_more_queries_as_the_game_grows(db):
    game = busy_game()
    site, by = gm_site(game), gm(game)
    urls = {name: url for name, url in addresses(game).items() if name not in NOT_PAGES}

    def queries(url):
        with CaptureQueriesContext(connection) as made:
            assert site.client.get(url).status_code == 200
        return len(made)

    young = {name: queries(url) for name, url in urls.items()}
    del urls["leader"]  # The applicant will have gone home.
    for _ in range(2):
        release_turn(game.current_turn())
        work()
        edit_world(game.current_turn(), ChangeStocks(faction="f1", goods={"iron": 1}), "A gift", by)
        roll_by_hand(game.current_turn(), Throw(dice="d6", purpose="Omens", faction="f1"), by=by)
        disputes.raise_dispute(game.turns.filter(state="published").last(), seat(game), "No.")
        joining.join(game, make_user())
        joining.invite(game, by=by, seat=seat(game, "f3"))
        play(game)

    assert [name for name, url in urls.items() if queries(url) > young[name]] == []
