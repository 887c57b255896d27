"""What the player's pages show, and what they must not."""

from collections import Counter
from decimal import Decimal
from itertools import product

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from newdawn.core.dice_record import DiceRecord, faults_in
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.engine.scenario.generated import new_world
from newdawn.games.models import Stream
from newdawn.hosting.player import messages, proclamations
from newdawn.hosting.store.briefings import briefing_for
from newdawn.hosting.store.indexing import index_game
from newdawn.hosting.worker import resolution
from tests.hosted import make_game, make_world, play, seat, send
from tests.site import DOWNLOADS, GM_PAGES, PLAYER_PAGES, gm_site, player_site

EVIL = "<script>alert(1)</script>"


def every_page(game, months=("",), paths=PLAYER_PAGES):
    site = player_site(game)
    pages = [site.open(f"{path}?month={month}") for path, month in product(paths, months)]
    assert {page.status for page in pages} == {200}
    return pages


def test_a_held_results_seeds_are_on_no_page(db):
    game = make_game(review=True)
    play(game)
    shown = "".join(page.source for page in every_page(game))
    assert not [stream for stream in Stream.objects.all() if stream.seed.hex() in shown]
    assert player_site(game).open("?month=2").status == 404


def test_why_a_turn_failed_is_on_the_gms_page_alone(game, monkeypatch):
    monkeypatch.setattr(resolution, "play_month", lambda *arguments: {}["a secret cause"])
    play(game)
    assert "a secret cause" in gm_site(game).open().text(".error")
    assert not [page for page in every_page(game) if "a secret cause" in page.source]


def test_names_that_look_like_markup_stay_text(db):
    world = new_world(standard_ruleset(), 1, [EVIL, f'"{EVIL}'])
    game = make_game(2, world=world, name=EVIL)
    send(game, f'action "{EVIL}"\nmetacap "{EVIL}" projectile: range 9\ndesign "{EVIL}" structure S: "Saws"')
    play(game)
    send(game, f'build 1 "{EVIL}"')
    console = gm_site(game)
    pages = [*every_page(game), *(console.open(path) for path in [*GM_PAGES, "/"])]
    for page in pages:
        assert EVIL in page.text("body")
        assert not page.html.select("script:not([src]), style, [style]")
    assert EVIL in player_site(game).open("map/").text("svg title")


def no_citizens(world, nation):
    nation.citizens = 0


def no_support(world, nation):
    nation.support = 0


def no_land(world, nation):
    for label in nation.territory:
        world.hexes[label].owner = None
    nation.economy.structures.clear()


def no_batches(world, nation):
    nation.forces.batches.clear()


def no_stocks(world, nation):
    nation.economy.stocks.clear()


RUINS = [no_citizens, no_support, no_land, no_batches, no_stocks]


@pytest.mark.parametrize(
    "ruins", [*([each] for each in RUINS), RUINS], ids=[*(e.__name__ for e in RUINS), "all"]
)
def test_every_page_loads_for_a_nation_with_nothing(db, ruins):
    world = make_world()
    for ruin in ruins:
        ruin(world, world.nations["f1"])
    update_map_knowledge(world, standard_ruleset())
    game = make_game(world=world)
    every_page(game)
    assert play(game).state == "published"
    every_page(game, paths=[*PLAYER_PAGES, *DOWNLOADS])
    assert {gm_site(game).open(path).status for path in GM_PAGES} == {200}


def test_the_nation_page_tells_the_month_and_keeps_earlier_months(game):
    send(game, 'action "Send envoys."\nbuild 100 "Militia"')
    play(game, 2)
    site = player_site(game)
    assert "You sent nothing for February" in site.open().text(".note")

    page = site.open("?month=2")

    told = page.text("#highlights")
    assert told.index("You finished building") < told.index("must wait")
    assert "must wait" in page.text("#highlights .bad")
    assert "went to the GM" in page.text(".report-lines")
    assert "Report for January, year 1" in page.text("h2")
    assert not page.html.select("form")


@pytest.mark.parametrize("month", ["0", "2", "-1", "May", "9" * 5000, "%00", "\N{SUPERSCRIPT TWO}"], ids=len)
def test_a_month_that_has_not_been_is_not_found(game, month):
    page = player_site(game).open(f"?month={month}")
    assert (page.status, page.text("h1")) == (404, "Off the map")


def test_every_total_opens_into_parts_that_add_up(game):
    play(game)

    def figure(cell):
        return Decimal(cell.text.replace(",", "").replace("\N{MINUS SIGN}", "-"))

    totals = [each for page in every_page(game) for each in page.html.select("details.total")]
    assert len(totals) > 100
    for total in totals:
        assert sum(map(figure, total.select("dd"))) == figure(total.summary)


def test_no_page_uses_an_id_twice(war):
    play(war)
    for page in every_page(war):
        ids = Counter(each["id"] for each in page.html.select("[id]"))
        assert [key for key, count in ids.items() if count > 1] == [], page.path


def test_the_map_has_the_chart_and_no_more(game):
    nation = briefing_for(game.current_turn(), seat(game)).nation
    unseen = next(label for label in make_world().hexes if label not in nation.chart)
    site = player_site(game)
    titles = site.open("map/").html.select(".chart-frame a title")
    charted = {title.text.split(":")[0] for title in titles if not title.text.endswith(": uncharted")}
    assert charted == nation.chart.keys()
    assert "Uncharted" in site.open(f"map/?hex={unseen}").text("h2")

    site.open(f"map/?hex={nation.territory[0]}").order("prospect")
    assert f"prospect {nation.territory[0]}" in site.open("orders/").text("#saved")


def test_the_dice_record_can_be_downloaded_and_verified(game):
    send(game, "commit 8")
    december = play(game, 12)
    site = player_site(game)
    assert "The rolls of December, year 1" in site.open("research/").text("h2")
    assert december.streams.get(name="f1").seed.hex() in site.open("dice/").text()

    record = msgspec.json.decode(site.open("dice/record/?month=12").source, type=DiceRecord)

    assert record.streams[0].rolls
    assert faults_in(record) == []


def test_no_page_makes_more_queries_as_the_game_grows(db):
    def queries(factions, months):
        game = make_game(factions)
        site = player_site(game)
        for _ in range(months):
            send(game, 'action "Send envoys."\nbuild 1 "Militia"')
            for rival in game.seats.exclude(faction="f1"):
                messages.start(rival, messages.Opening(to=("f1",), title="News", text="Hello"))
                proclamations.proclaim(rival, proclamations.Proclamation(title="News", text="Hello"))
            play(game)
        index_game(game)
        site.open()
        counts = {}
        for path in [*PLAYER_PAGES, *DOWNLOADS, "/", f"/games/{game.pk}/table/"]:
            with CaptureQueriesContext(connection) as made:
                site.open(path)
            counts[path.replace(game.pk, "")] = len(made)
        return counts

    assert queries(factions=2, months=2) == queries(factions=5, months=6)
