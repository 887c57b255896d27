"""What the pages show once orders are saved, and what they no longer offer."""

import pytest

from newdawn.core.syntax import write_order
from newdawn.hosting.player.orders import saved_orders
from tests.cases.referee import laid_out
from tests.hosted import as_player, make_game, play, seat, send
from tests.site import player_site

pytestmark = pytest.mark.django_db


def start(position="", orders=""):
    game = make_game(world=laid_out(position).world)
    send(game, orders)
    return game, player_site(game)


def saved(game):
    return [write_order(order) for order in saved_orders(game.current_turn(), seat(game))]


def test_the_map_takes_an_attack_in_the_month_that_war_is_declared():
    game, site = start("Red batch 5 Militia at G8")
    assert "You need a war" in site.open("map/?batch=B1&hex=G9").text("#march")

    send(game, "war Blue")
    assert "Blue War Write" in site.open("diplomacy/").text(".rival")
    assert 'Planned war "Blue"' in site.open("diplomacy/").text(".rival")
    page = site.open("map/?batch=B1&hex=G9").press("Order the march")
    assert saved(game) == ['war "Blue"', "move B1 to G9"]
    assert page.html.select(".route.ordered")


def test_removing_an_order_takes_those_that_needed_it_and_one_undo_restores_them():
    game, site = start("Red batch 5 Militia at G8", "war Blue\nmove B1 to G9\nproduce food 3")
    page = site.open("diplomacy/").press("Remove", ".planned")
    assert saved(game) == ["produce food 3"]
    assert "Also removed, because it could no longer be carried out: move B1 to G9" in page.text("body")
    page.press("Undo")
    assert saved(game) == ['war "Blue"', "move B1 to G9", "produce food 3"]


def test_a_new_job_is_moved_and_removed_in_the_queue():
    game, site = start(orders="build 1 Farm\nbuild 2 Militia\nbuild 3 Truck")
    page = site.open("economy/").press("To the front", "#J3")
    assert (
        page.text("#queue .job strong")
        == "3 \N{MULTIPLICATION SIGN} Truck 1 \N{MULTIPLICATION SIGN} Farm 2 \N{MULTIPLICATION SIGN} Militia"
    )

    page = page.press("Remove", "#J1")
    assert saved(game) == ['build 2 "Militia"', 'build 3 "Truck"', "queue J2 1"]
    assert (
        page.text("#queue .job strong") == "3 \N{MULTIPLICATION SIGN} Truck 2 \N{MULTIPLICATION SIGN} Militia"
    )


def test_a_new_design_is_under_build_and_its_job_follows_a_change_of_name():
    game, site = start(orders="design Hut structure S: Saws")
    site.open("economy/").follow('#prices a[href*="design=Hut"]').order("build")
    page = site.open("economy/").follow("#prices .planned a").order("design", name="Shed")
    assert saved(game) == ['design "Shed" structure s: "Saws"', 'build 1 "Shed"']
    assert "1 \N{MULTIPLICATION SIGN} Shed" in page.text("#queue")


def test_a_project_that_takes_one_month_is_under_way_and_a_new_limit_is_among_the_settings():
    _, site = start(orders="mobilise research 8\nmetacap Pop projectile: range 1\nproduce food 7")
    assert "Pop Done this month" in site.open("research/").text("#projects")
    settings = site.open("economy/").text("#settings")
    assert "Farming: at most 7 a month" in settings
    assert "Fuel from Coal: switched off" in settings


def test_a_change_from_a_stale_page_never_replaces_another_order():
    game, site = start(orders="build 1 Farm\nbuild 2 Militia")
    form = site.open("economy/").follow("#J1 .planned a")
    send(game, "build 2 Militia")
    refused = form.order("build", count=5)
    assert (refused.status, saved(game)) == (409, ['build 2 "Militia"'])
    refused.order("build")
    assert saved(game) == ['build 2 "Militia"', 'build 5 "Farm"']


@pytest.mark.parametrize("door", ["form", "text", "json"])
def test_a_treaty_is_declined_at_every_door(door):
    game, site = start()
    send(game, "propose Red trade", "f2")
    play(game)
    if door == "form":
        site.open("diplomacy/").press("Accept").press("Decline")
    elif door == "text":
        site.open("orders/text/").press("Save orders", text="decline Blue trade")
    else:
        body = {"orders": [{"type": "decline", "faction": "Blue", "treaty": "trade"}]}
        as_player(game).put(f"turns/{game.current_turn().pk}/orders/", body)
    assert saved(game) == ['decline "Blue" trade']
    play(game)
    assert "No offer is open" in site.open("diplomacy/").text("#offers")
    assert "Red declined your offer" in player_site(game, "f2").open().text()


def test_an_offer_that_a_declaration_of_war_ends_cannot_be_answered():
    game, site = start()
    send(game, "propose Red trade", "f2")
    play(game)
    send(game, "war Blue")
    page = site.open("diplomacy/")
    assert "Ended by your war" in page.text("#offers")
    assert not page.html.select("#offers button")


def test_a_broken_batch_is_offered_no_order():
    _, site = start("Red batch 5 Militia at G3 morale 0\nRed batch 5 Militia at G3")
    card = site.open("forces/batches/B1/")
    assert "Broken, and takes no orders" in card.text()
    assert not card.html.select('main a[href*="batch=B1"]')
    for path, verb in (("forces/", "Move"), ("map/?hex=G3", "Select")):
        offered = site.open(path).html.select(f'a[aria-label^="{verb} B"]')
        assert [each["aria-label"] for each in offered] == [f"{verb} B2"]
    assert [each["value"] for each in site.open("orders/give/move/").html.select("option")] == ["", "B2"]


def test_a_button_that_would_be_refused_says_why():
    _, site = start()
    assert "an aircraft a runway" in site.open("economy/").text("#prices button[disabled]")
    assert "You do not have a trade treaty" in site.open("orders/give/renounce/").text()


def test_a_month_that_is_over_offers_no_order():
    game, site = start("Red batch 5 Militia at G3", "build 1 Farm\nmove B1 to G4")
    play(game)
    for path in (
        "orders/",
        "orders/text/",
        "orders/give/build/",
        "economy/",
        "forces/",
        "forces/batches/B1/",
    ):
        page = site.open(f"{path}?month=1")
        offers = page.html.select(
            'main form button:not(fieldset[disabled] *), main a[href*="/give/"], .planned'
        )
        assert (page.status, offers) == (200, [])


BOMBER = """
    war Red Blue
    Red structure Airfield at G3
    Red batch 1 Bomber at G3
    Red batch 1 Militia at G6
"""


def test_a_bombers_page_says_how_it_attacks_and_that_its_sortie_repeats():
    game, site = start(BOMBER + "Blue batch 40 Militia at G7 stance evade")
    assert "there and back every month" in site.open("map/?batch=B1&hex=G7").text("#march")
    send(game, "move B1 to G7")
    play(game)
    page = site.open("forces/batches/B1/")
    assert "B1 will fly there and back every month until you halt it" in page.text(".warning")
    assert "A strike is only for firing a warhead" in page.text()
    assert not page.html.select('a[href*="/give/strike/"]')
