"""Drawing up a design by pressing parts, and building from the list."""

from newdawn.core.syntax import write_order
from newdawn.hosting.player.orders import saved_orders
from tests.hosted import play, seat
from tests.site import player_site

BOARD = "designer/designs/"


def saved(game):
    return [write_order(each) for each in saved_orders(game.current_turn(), seat(game))]


def press(page, **button):
    """Presses a part's button as a browser with no scripts would."""
    return page.press("Work it out", **button)


def parts(page):
    return list(zip(page.typed("parts-part"), page.typed("parts-place"), strict=True))


def test_a_design_is_put_together_by_pressing_parts(game):
    page = player_site(game).open(BOARD)
    assert not page.html.select(".slots i:not(.free)")
    pictures = {str(page.html.select_one(".drawing"))}
    for part in ("Road Wheels", "Turret Ring", "Cannon", "Treads", "Heavy Plate"):
        page = press(page, add=part)
        pictures.add(str(page.html.select_one(".drawing")))
    assert len(pictures) == 6
    used, _, room = page.text("#slots").split()[:3]
    assert len(page.html.select(".slots i:not(.free)")) == int(used)
    assert len(page.html.select(".slots i")) == int(room)
    page.press("Adopt it", name="Lion")
    assert saved(game) == ['design "Lion" unit m: "Treads", "Turret Ring" ["Cannon"], "Heavy Plate"']


def test_a_weapon_goes_on_the_hull_if_the_turret_is_full_or_is_removed(game):
    tank = player_site(game).open(f"{BOARD}?from=Tank")
    assert parts(press(tank, add="Cannon"))[-1] == ("Cannon", "")
    turret = parts(tank).index(("Turret Ring", ""))
    assert parts(press(tank, remove=turret)) == [
        (name, "") for name, _ in parts(tank) if name != "Turret Ring"
    ]
    for nonsense in ("99", "-1", "two", ""):
        assert parts(press(tank, remove=nonsense)) == parts(tank)


def test_a_part_that_there_is_not_is_named_and_can_be_removed(game):
    page = press(player_site(game).open(f"{BOARD}?from=Truck"), add="<b>Laser")
    assert "<b>Laser" in page.text("#estimate")
    assert press(page, remove=len(parts(page)) - 1).html.select(".drawing")


def test_the_shelf_has_only_what_fits_the_template(game):
    def shelf(design):
        page = player_site(game).open(f"{BOARD}?from={design}")
        return {each["value"] for each in page.html.select("button[name=add]")}

    assert {"Treads", "Cannon"} <= shelf("Tank")
    assert not {"Workshops", "Boots"} & shelf("Tank")
    assert {"Workshops", "Cannon"} <= shelf("Factory")
    assert not {"Treads", "Flatbed"} & shelf("Factory")


def test_a_material_says_what_ticking_it_then_does(game):
    def armor(page):
        return page.text(".chief div:-soup-contains('Armor') dd")

    tank = player_site(game).open(f"{BOARD}?from=Tank")
    hardened = tank.change("#editor", "estimate", materials="tungsten")
    assert int(armor(hardened)) > int(armor(tank))
    for page in (tank, hardened):
        assert f"Armor {armor(tank)} → to {armor(hardened)}" in page.text("#effect-tungsten")
        assert "would do nothing" in page.text("#effect-gems")


def test_a_design_is_tried_against_the_forces_that_were_met(war):
    play(war)
    site = player_site(war)
    tried = site.open(f"{BOARD}?from=Tank").press("Try it against them")
    assert "Infantry squads Blue" in tried.text("#trials tbody th")
    assert "%" in tried.text("#trials td")
    afloat = site.open(f"{BOARD}?from=Submarine").press("Try it against them")
    assert "They cannot meet" in afloat.text("#trials")
    assert not site.open(f"{BOARD}?from=Truck").html.select("#trials")


def test_the_build_list_is_by_purpose_and_orders_a_repeated_build(game):
    page = player_site(game).open("economy/")
    assert "Tank" in page.text("#build-fighting-vehicles h4")
    assert "Farm" in page.text("#build-food-and-homes h4")
    assert page.text("#prices li:-soup-contains('Militia') dt") == "Damage Range Armor Health Speed"
    page = page.press("Build", "#prices li:-soup-contains('Militia')", count=3, repeat="on")
    assert saved(game) == ['build 3 "Militia" repeat']
    assert "Repeats" in page.text("#queue")
    assert page.text("#prices details[open] h3") == "Infantry"
