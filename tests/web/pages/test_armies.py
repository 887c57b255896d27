"""The order of battle, one order for several batches, and the odds of an attack."""

import pytest

from newdawn.engine.orders.parsing import write_text
from newdawn.hosting.player.orders import saved_orders
from tests.cases.referee import laid_out
from tests.hosted import as_player, make_game, seat, send
from tests.site import player_site

pytestmark = pytest.mark.django_db

FRONT = """
    war Red Blue
    Red batch 20 Militia at G4 army North
    Red batch 6 Tank at G5 army North name Fist
    Red batch 3 Militia at G3
    Red batch 3 Militia at G3
    Blue batch 5 Militia at G6
"""


def start(orders="", position=FRONT):
    game = make_game(world=laid_out(position).world)
    send(game, orders)
    return game, player_site(game)


def saved(game):
    return write_text(saved_orders(game.current_turn(), seat(game))).splitlines()


def order(site, verb, *batches, **typed):
    query = "".join(f"&batch={each}" for each in batches)
    return site.open(f"forces/order/?verb={verb}{query}").press("Save order", **typed)


def test_batches_are_listed_under_their_planned_armies():
    _, site = start("army South B4\nmove North to G6")
    north, south, loose = site.open("forces/").html.select(".army")
    assert [[row["id"] for row in each.select(".batch")] for each in (north, south, loose)] == [
        ["B1", "B2"],
        ["B4"],
        ["B3"],
    ]
    # Militia has Speed 13, and two hexes of open ground cost it 20.
    assert "26 units in 2 batches, bound for G6, about 2 months away" in " ".join(north.text.split())
    assert "Fist (B2)" in north.text
    assert ("Idle" in north.text, "Idle" in south.h3.text) == (False, True)


def test_ticked_batches_get_one_order_which_one_undo_takes_back():
    game, site = start()
    page = order(site, "stance", "B1", "B2", "B3", stance="attack")
    assert saved(game) == ['stance "North" attack', "stance B3 attack"]
    page.press("Undo")
    assert saved(game) == []


def test_an_armys_order_replaces_those_of_its_batches_and_not_the_other_way_round():
    game, site = start("move Fist to G4\nhalt B3")
    order(site, "move", "North", hex="G3", via="H4, H3")
    assert saved(game) == ["halt B3", 'move "North" to G3 via H4, H3']
    order(site, "halt", "B1")
    assert saved(game) == ["halt B3", 'move "North" to G3 via H4, H3', "halt B1"]


def test_a_change_of_mind_about_an_army_rewrites_the_saved_order():
    game, site = start("army South B3, B4")
    order(site, "army", "B4", name="north")
    assert saved(game) == ['army "South" B3', 'army "North" B4']
    order(site, "detach", "B4")
    assert saved(game) == ['army "South" B3']


def test_an_armys_orders_follow_it_to_a_new_name_and_go_when_it_is_dissolved():
    game, site = start("move North to G3\nrally join North")
    order(site, "army", "B1", "B2", name="Host")
    assert saved(game) == ['move "Host" to G3', 'rally join "Host"', 'army "Host" "North"']
    assert "Also removed" in order(site, "detach", "Host").text()
    assert saved(game) == ['rally join "Host"', 'detach "North"']


@pytest.mark.parametrize(
    ("verb", "batch", "typed", "cause"),
    [
        ("move", "B3", {"hex": "Atlantis"}, 'no place called "Atlantis"'),
        ("army", "B3", {"name": "fist"}, 'The name "Fist" is taken'),
        ("army", "B5", {"name": "South"}, "B5 is split off this month"),
        ("halt", "B3", {"batch": "Nort"}, 'Did you mean "North"?'),
        ("halt", "B3", {"batch": []}, "Pick at least one batch"),
        ("halt", "B3", {"verb": "disband"}, "Choose an order"),
    ],
)
def test_a_refusal_gives_its_cause_and_saves_nothing(verb, batch, typed, cause):
    game, site = start("split B4 1")
    page = site.open(f"forces/order/?verb={verb}&batch={batch}").press("Save order", **typed)
    assert (page.status, cause in page.text(), saved(game)) == (400, True, ["split B4 1"])


def test_a_stale_page_saves_nothing():
    game, site = start()
    page = site.open("forces/order/?verb=halt&batch=B3")
    send(game, "halt B4")
    assert (page.press("Save order").status, saved(game)) == (409, ["halt B4"])


def test_a_rally_point_is_shown_and_cleared():
    _, site = start("rally at G4 join North for Tank")
    page = site.open("forces/")
    assert "New Tank units join North at G4" in page.text("#rally-points")
    assert "wait where they are built" in page.press("Clear", "#rally-points").text("#rally-points")


def test_the_odds_are_one_press_from_an_army_that_is_bound_for_the_enemy():
    game, site = start("move North to G6")
    card = site.open("forces/").follow('[aria-label="Odds of North"]').text("#attack-odds")
    odds = as_player(game).get("turns/current/odds/?hex=g6&batch=north").json()
    likely = odds["odds"]["likely"]
    assert f"you win {100 * likely['attacker']['wins'] // likely['trials']}% of the time" in card
    assert "Seen this month 5 infantry squads" in card
    assert (odds["attackers"], odds["seen"]) == (["B1", "B2"], 1)


def test_the_odds_of_an_unknown_army_or_place_are_refused():
    game, site = start()
    answer = as_player(game).get("turns/current/odds/?hex=Atlantis&batch=West")
    assert (answer.status_code, len(answer.json()["problems"])) == (400, 2)
    assert 'no batch or army called "West"' in site.open("forces/odds/?hex=G6&batch=West").text()


def test_the_api_lists_what_the_saved_orders_leave_idle():
    game, _ = start("halt B3")
    idle = as_player(game).get("turns/current/idle/").json()["idle"]
    assert [(each["called"], each["hex"], each["batches"]) for each in idle] == [
        ("North", "G4", ["B1", "B2"]),
        ("B4", "G3", ["B4"]),
    ]


def test_names_stay_text():
    _, site = start('army "<b>Host</b>" North\nnickname B3 "<b>Few</b>"\nrally join "<b>Host</b>"')
    for path in ("forces/", "forces/odds/?hex=G6&batch=B3", "forces/order/?verb=army&batch=B3", "orders/"):
        source = site.open(path).source
        assert ("&lt;b&gt;" in source, "<b>Host" in source, "<b>Few" in source) == (True, False, False)
