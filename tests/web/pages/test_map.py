"""The map page with no script: selecting, ordering, and what is drawn."""

import re
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from newdawn.atlas.hexes import around
from newdawn.engine.forecast.plan import Plan
from newdawn.hosting.store.briefings import briefing_for
from newdawn.military.rules.movement.routes import Move
from newdawn.military.rules.state import Contact, Forces, Observation
from newdawn.web.play.map.march import within_a_month
from newdawn.web.play.map.pieces import known_moves
from newdawn.web.ui.maps.geometry import at, centre, outline
from tests.cases.referee import laid_out
from tests.hosted import FRONT, make_game, make_war, play, seat, send
from tests.site import Page, fields_of, htmx, player_site
from tests.web.pages.test_plan import saved, start

pytestmark = pytest.mark.django_db

THREE = "Red batch 5 Militia at G4\nRed batch 2 Tank at G4\nRed batch 3 Militia at F4"


def selected(page):
    return [each["value"] for each in page.html.select("#picker [name=batch]")]


def link(page, words):
    [found] = [each for each in page.html.select("#survey a") if words in each.get("aria-label", each.text)]
    return page.follow(f'#survey a[href="{found["href"]}"]')


def hex_pressed(page, label):
    return page.follow(f"a[data-hex={label}]")


def test_batches_of_two_hexes_are_sent_by_a_waypoint_with_one_order():
    game, site = start(THREE)
    page = link(site.open("map/?hex=G4"), "Select all here")
    page = link(hex_pressed(page, "F4"), "Select B3")
    page = hex_pressed(link(hex_pressed(page, "H5"), "Waypoint"), "G6")
    assert page.text(".waypoint") == "1"

    page = page.press("Order the march")
    assert saved(game) == [f"move B{number} to G6 via H5" for number in (1, 2, 3)]
    assert not selected(page)
    lines = [each["points"] for each in page.html.select(".chart-frame .route.ordered")]
    assert len(lines) == 2
    assert all("{},{}".format(*centre("H5")) in each for each in lines)


def test_an_army_is_formed_shown_on_its_counter_and_ordered_as_one():
    game, site = start(THREE)
    page = site.open("map/?batch=B1&batch=B2").press("Put in army", name="<Iron> Fist")
    assert page.text("[data-counter=G4] .army") == "<Iron> Fist"
    assert page.text("[data-counter=G4] .on-counter") == "7"

    page = link(site.open("map/"), "<Iron> Fist")
    assert selected(page) == ["B1", "B2"]
    hex_pressed(page.press("Attack", ".stances"), "G6").press("Order the march")
    assert saved(game)[1:] == ['stance "<Iron> Fist" attack', 'move "<Iron> Fist" to G6']


def test_a_batch_that_cannot_go_is_named_and_does_not_stop_the_others():
    game, site = start("Red batch 5 Militia at G5\nRed batch 2 Fighter at G5")
    page = site.open("map/?batch=B1&batch=B2&hex=G6")
    assert "B2 will not go. Fighter (B2) must be back on a runway" in page.text("#march")
    page.press("Order the march")
    assert saved(game) == ["move B1 to G6"]


def test_an_army_marches_as_one_though_one_of_its_batches_cannot_go():
    game, site = start("Red batch 5 Militia at G5\nRed batch 2 Fighter at G5", "army North B1, B2")
    site.open("map/?army=north&hex=G6").press("Order the march")
    assert saved(game)[1:] == ['move "North" to G6']


def test_those_already_at_the_goal_keep_their_own_orders():
    game, site = start(THREE, "move B3 to F6")
    site.open("map/?batch=B1&batch=B3&hex=F4").press("Order the march")
    assert saved(game) == ["move B3 to F6", "move B1 to F4"]


def test_cargo_that_is_selected_with_its_carrier_stays_aboard():
    game, site = start("Red batch 5 Truck at G4\nRed batch 1 Militia at G4 carrier B1")
    site.open("map/?batch=B1&batch=B2&hex=G5").press("Order the march")
    assert saved(game) == ["move B1 to G5"]


def test_next_idle_goes_hex_by_hex_until_all_have_orders():
    _, site = start(THREE)
    first = site.open("map/?idle=")
    second = first.follow("#next-idle")
    assert (selected(first), selected(second)) == (["B1", "B2"], ["B3"])
    assert selected(second.follow("#next-idle")) == selected(first)

    page = second.press("Hold here")
    assert [
        each.find_parent(attrs={"data-counter": True})["data-counter"]
        for each in page.html.select(".counters .idle")
    ] == ["G4"]
    page = hex_pressed(page.follow("#next-idle"), "G5").press("Order the march")
    assert "None idle" in page.text(".dock")


def test_a_rally_point_is_set_with_one_press_and_marked():
    game, site = start()
    page = site.open("map/?hex=G5").press("Rally new units here")
    assert saved(game) == ["rally at G5"]
    assert page.html.select(".chart-frame .sign.rally")


def test_the_odds_are_one_press_from_an_attack_and_not_offered_for_a_plain_march():
    _, site = start("war Red Blue\nRed batch 20 Tank at G5\nBlue batch 1 Militia at G6")
    odds = link(site.open("map/?batch=B1&hex=G6"), "Odds").text("#attack-odds")
    assert all(each in odds for each in ("Odds at G6", "% of the time", "Tank"))
    assert "Odds" not in site.open("map/?batch=B1&hex=G4").text("#march")


def test_a_script_is_given_the_new_panel_after_an_order_and_a_dialog_after_a_refusal():
    game, site = start(THREE)
    form = site.open("map/?batch=B1&hex=G5").html.select_one("form.go")

    def sent(key):
        headers = htmx("survey") | {"Idempotency-Key": key}
        return Page(
            site.client, site.client.post(form["action"], fields_of(form), headers=headers, follow=True)
        )

    answer = sent("1")
    assert "Saved: move B1 to G5" in answer.text("#told")
    assert answer.text("#tab-orders .count") == "1"
    assert not answer.html.select("main")

    stale = sent("2")
    assert (stale.status, stale.headers["HX-Retarget"]) == (409, "#dialog")
    assert saved(game) == ["move B1 to G5"]


@pytest.mark.parametrize(
    "query",
    ["batch=B99&via=G5", "army=Nobody&hex=G5", "batch=B1&via=nowhere&via=", "batch=B1" + "&via=G5" * 40],
)
def test_an_old_or_mistyped_address_still_opens_the_map(query):
    _, site = start(THREE)
    assert site.open(f"map/?{query}").html.select("#picked")


def test_ready_comes_back_to_the_map():
    _, site = start()
    assert site.open("map/").press("Ready").path.endswith("/map/")


def test_the_hexes_shown_as_within_a_month_are_those_that_a_month_reaches():
    table = laid_out("hex G6 rough forest\nhex H5 broken\nhex F5 shallow_water\nRed batch 2 Tank at G5")
    game = make_game(world=table.world)
    briefing = briefing_for(game.current_turn(), seat(game))

    def arrives(label):
        plan = Plan(briefing, [Move(batch="B1", hex=label)], table.rules)
        return plan.checked.forecast.batches["B1"].hex == label

    shown = within_a_month([briefing.nation.forces.batches["B1"]], Plan(briefing, [], table.rules))
    charted = briefing.nation.chart.keys() & set(around("G5", 2))
    assert {label for label in charted if arrives(label)} == shown & charted != charted


def test_last_months_move_and_battle_are_marked_and_the_battle_is_linked():
    game = make_game(world=make_war())
    play(game)
    site = player_site(game)
    page = site.open("map/").follow(".chart-frame a:has(.sign.battle)")
    assert f"battle of {FRONT}" in page.text()

    send(game, "move B2 to G4")
    play(game)
    trails = [each["transform"] for each in site.open("map/").html.select(".chart-frame .trail")]
    assert f"translate({at('G3')})rotate(90)" in trails


def test_a_rivals_move_is_known_only_if_it_was_in_sight_in_both_months():
    game, _ = start()
    briefing = briefing_for(game.current_turn(), seat(game))
    briefing.month = 9

    def seen(month, *tags):
        return Observation(month, tuple(Contact(tag, "f2", "unit_t", "walk", True, 1) for tag in tags), 0)

    before = Forces(observations={"G5": seen(8, "moved", "vanished", "stayed"), "F5": seen(3, "long ago")})
    now = {"G6": seen(9, "moved"), "G5": seen(9, "stayed"), "H5": seen(9, "long ago", "new")}
    briefing.nation.forces.observations = now | {"A7": seen(2, "vanished")}
    assert list(known_moves(before, briefing)) == [("f2", "G5", "G6")]


def test_a_nation_is_named_on_its_own_land_and_only_once_it_has_been_seen():
    game, site = start("Red batch 1 Militia at G8")
    names = {each.text: each for each in site.open("map/").html.select(".names .nation .edge")}
    assert names.keys() == {"Red", "Blue"}
    chart = briefing_for(game.current_turn(), seat(game)).nation.chart
    for name, faction in (("Red", "f1"), ("Blue", "f2")):
        x, y = int(names[name]["x"]), int(names[name]["y"])
        land = [centre(label) for label, seen in chart.items() if seen.owner == faction]
        assert any(x == each[0] and abs(y - each[1]) < 45 for each in land)


@pytest.mark.parametrize("inset", [0, 2, 8])
def test_a_border_has_no_gaps_round_bays_and_holes(inset):
    land = set(around("G7", 2)) - {"G7", "G5", "H6"}
    ends = Counter(re.findall(r"-?\d+ -?\d+", outline(land, land, inset).replace("M", " ")))
    assert set(ends.values()) == {2}


def test_the_map_needs_no_more_queries_for_more_forces_and_months():
    def queries(site):
        with CaptureQueriesContext(connection) as made:
            site.open("map/?batch=B1&batch=B2&hex=G6")
        return len(made)

    game, site = start("\n".join([THREE] * 5))
    play(game, 3)
    _, young = start(THREE)
    assert queries(site) <= queries(young)
