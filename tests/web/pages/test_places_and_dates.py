"""A game that starts in November 2061, on a map with names."""

import pytest

from newdawn.atlas.state import Place
from newdawn.core.calendar import Calendar
from newdawn.engine.forecast.tech_odds import year_end_odds
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.orders.parsing import write_text
from newdawn.engine.rulesets.loading import standard_ruleset
from newdawn.hosting.player.orders import saved_orders
from tests.builders import Table
from tests.hosted import FRONT, make_game, make_war, news, play, seat, send
from tests.site import gm_site, player_site

NAME = "<b>Kraków</b>"


@pytest.fixture
def game(db):
    world = make_war()
    world.nations["f1"].forces.batches["B1"].formed = 0
    world.calendar, world.known_geography = Calendar(11, 2061), True
    world.places = {FRONT: Place(NAME), "G3": Place("Łódź"), "M7": Place("Far Away")}
    update_map_knowledge(world, standard_ruleset())
    return make_game(world=world)


@pytest.mark.parametrize(
    ("calendar", "month", "date"),
    [
        (Calendar(), 1, "January, year 1"),
        (Calendar(), 24, "December, year 2"),
        (Calendar(3, 2061), 1, "March 2061"),
        (Calendar(3, 2061), 10, "December 2061"),
        (Calendar(3, 2061), 11, "January 2062"),
    ],
)
def test_a_month_has_its_date(calendar, month, date):
    assert calendar.date_name(month) == date


def test_the_year_ends_in_the_real_december_and_a_short_one_loses_no_research():
    table = Table()
    table.world.calendar = Calendar(11, 2061)
    table.play("mobilise research 2\ncommit 1")
    assert year_end_odds(table.briefing(), [], table.rules).point_months.value == 2
    assert "not fall until January" in table.errors("commit 0")[0]
    table.play()
    assert (table.briefing().date, table.errors("commit 0")) == ("January 2062", [])
    assert table.nation.research.point_months == 2


def test_no_page_or_notice_falls_back_on_year_1(game):
    play(game, 2)
    player, gm = player_site(game), gm_site(game)
    pages = [player.open(path) for path in ("", "dice/", "forces/battles/", "map/", "research/", "gazette/")]
    pages += [gm.open(path) for path in ("", "rolls/", "audit/", "battles/")]
    for text in [*(page.text("body") for page in pages), *news(game)]:
        assert "year 1" not in text
    assert all("January 2062" in page.text("body") for page in pages)
    assert any("December 2061" in text for text in news(game))


def test_a_battle_has_its_places_name_as_text(game):
    play(game)
    for page in (player_site(game).open(f"forces/battles/{FRONT}/"), gm_site(game).open("battles/")):
        assert f"The battle of {NAME} ({FRONT}), November 2061" in page.text()


def test_a_form_takes_a_name_and_replaces_the_order_that_gave_its_label(game):
    send(game, "rename G3 to Dusk\nmove B1 to G4")
    player_site(game).open("orders/").order("move", batch="B1", hex="lodz")
    assert write_text(saved_orders(game.current_turn(), seat(game))) == 'rename G3 to "Dusk"\nmove B1 to G3\n'


def test_the_map_tells_what_the_old_map_has_of_an_unseen_place(game):
    text = player_site(game).open("map/?hex=far+away").text("#picked")
    assert all(words in text for words in ("Far Away (M7)", "Open", "from the old maps"))
    assert "Owner" not in text


def test_saved_orders_and_routes_name_their_places(game):
    send(game, "move B1 to lodz")
    player = player_site(game)
    assert "move B1 to G3 B1 is Tank. G3 is Łódź." in player.open("orders/").text("#saved")
    assert player.open("map/?batch=B1&hex=G3").text("#march .way").endswith("→ Łódź (G3)")
