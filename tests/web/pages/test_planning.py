"""The pages on which a month is thought out: the situation room, the economy, the designer and the map."""

import pytest

from newdawn.engine.orders.parsing import write_text
from newdawn.hosting.player.orders import saved_orders
from tests.hosted import FRONT, as_player, make_game, make_world, play, seat, send
from tests.site import player_site

GUN = {"name": "Long Gun", "caps__range": 3, "caps__firepower": 2, "caps__autoloader": 1}


@pytest.fixture
def site(game):
    return player_site(game)


def saved(game):
    return write_text(saved_orders(game.current_turn(), seat(game))).splitlines()


def test_each_need_links_to_the_place_that_mends_it(db):
    world = make_world()
    nation = world.nations["f1"]
    nation.economy.stocks.clear()
    nation.citizens *= 5
    game = make_game(world=world)
    send(game, f'propose "{nation.name}" trade', "f2")
    play(game)
    site = player_site(game)

    needs = {
        each.p.text: each.select_one("a.button")["href"] for each in site.open().html.select("#needs li")
    }

    for words, place in {
        "Famine": "economy/#chain",
        "idle": "research/",
        "offered": "diplomacy/#offers",
    }.items():
        assert [link for text, link in needs.items() if words in text] == [site.root + place]
    for path, _, anchor in (link.partition("#") for link in needs.values()):
        assert site.open(path).html.select(f"#{anchor or 'main'}")


def test_the_plan_saves_as_it_changes_and_the_forecast_follows(game, site):
    page = site.open("economy/")
    answer = page.change("#plan", "plan-state", industry=9, rank__people=2)
    assert saved(game) == ["mobilise industry 9", "priority people 2"]
    assert page.text("#forecast") != answer.text("#forecast") == site.open("economy/").text("#forecast")

    assert page.change("#plan", "plan-state", industry=3).status == 409
    assert "whole number" in site.open("economy/").change("#plan", "plan-state", industry="x").text("p")
    assert saved(game) == ["mobilise industry 9", "priority people 2"]
    site.open("orders/").press("Undo the last change")
    assert saved(game) == []


def test_a_form_previews_its_order_and_saves_nothing(game, site):
    form = site.open("orders/give/give/")
    typed = {"to": "f2", "amount": 5, "good": "iron"}
    assert "Iron \N{MINUS SIGN}5" in form.change("form:has(#preview)", "preview", **typed).text("*")
    assert saved(game) == []


def test_typing_is_kept_across_a_deadline_until_it_is_given_up(game, site):
    site.open("orders/text/").change("form:has(#text)", "verdict", text="mobilise indus")
    play(game)
    editor = site.open("orders/").follow('.warning a[href$="text/"]').follow("#unsent a")
    assert editor.typed("text") == ["mobilise indus"]
    assert editor.press("Back to the saved list").typed("text") == [""]


def test_the_designers_sheet_is_the_apis_and_two_can_be_compared(game, site):
    caps = {"range": 3, "firepower": 2, "autoloader": 1}
    wanted = as_player(game).post("metacaps/evaluate/", {"type": "projectile", "caps": caps}).json()
    page = site.open("designer/").press("Save draft", **GUN)
    assert page.text("#drafts li a") == "Long Gun"
    assert f"Size {wanted['size']} " in page.text("#figures")
    assert f"Months {wanted['months']} " in page.text("#estimate")
    assert saved(game) == []

    # Each level of Range takes a slot.
    sheet = page.change("#editor", "estimate", name="Longer", caps__range=4, against="Long Gun")
    assert sheet.text("#figures tbody tr:first-child td:last-child") == "+1"
    assert not page.press("Discard").html.select("#drafts li a")
    assert not player_site(game, "f2").open("designer/").html.select("#drafts li a")


def test_a_design_goes_from_the_catalogue_to_the_war_game_and_into_service(game, site):
    editor = site.open("designer/designs/?from=Tank")
    assert "slots" in editor.text("#slots")
    table = editor.press("Send to the war game", name="Tank II")
    assert table.html.select_one("select option[selected]").text == "Tank II"
    odds = table.press("Fight it out", defender__design="Militia", defender__units=5)
    assert "The attacker wins" in odds.text("#odds")

    editor.press("Adopt it", name="Tank II")
    assert saved(game)[0].startswith('design "Tank II"')


def test_the_map_replays_a_month_as_it_was_known_then(war):
    site = player_site(war)
    then = site.part(f"map/?hex={FRONT}", "atlas")
    play(war)
    replayed = site.part(f"map/?hex={FRONT}&month=1", "atlas")
    now = site.part(f"map/?hex={FRONT}", "atlas")
    assert now.text("svg") != then.text("svg") == replayed.text("svg")
    assert replayed.text("#replayed") == "January, year 1"
    assert not replayed.html.select("[data-pick]")


def test_a_picked_hex_shows_the_route_and_its_months_and_orders_the_march(war):
    play(war)
    panel = player_site(war).part("map/?batch=B2&hex=G4", "survey")
    assert (panel.text("#march .lead"), panel.text("#march .way")) == ("1 month to G4", "G3 → G4")
    panel.press("Order the march", "#march")
    assert saved(war) == ["move B2 to G4"]


def test_the_list_says_what_its_ids_stand_for(war):
    play(war)
    send(war, "propose f3 trade\nmove B2 to D5")
    listed = player_site(war).open("orders/").text("#saved")
    assert 'propose "Green" trade' in listed
    assert "move B2 to D5 B2 is Militia. Change Remove" in listed
