import pytest

from newdawn.atlas.old_world import OldMap, OldWorld
from tests.autoplay.war.positions import built, campaign, commanded, orders, position, sea

STRAIT = sea(5, 6)


def across_the_strait(text):
    """Red is alone in the north, and owns all of it."""
    table = position(f"{STRAIT}; {text}")
    for label, place in table.world.hexes.items():
        if int(label[1:]) < 5:
            place.owner = "f1"
        elif place.terrain == "deep_water":
            place.owner = None
    table.world.old_world = OldWorld(OldMap.of(table.world.hexes))
    table.world.month = 12
    return table.resurvey()


def southern_land(table):
    return [label for label in table.nation.territory if int(label[1:]) > 6]


def test_it_builds_a_transport_only_if_there_is_land_over_the_water():
    assert any(specs["transport"] for specs in built(across_the_strait(""), industry=40))
    table = position("")
    table.world.month = 12
    assert not any(specs["transport"] for specs in built(table, industry=40))


def test_settlers_cross_the_water():
    table = across_the_strait("Red batch 6 Militia at J4; Red batch 1 Transport at J5")
    assert "board" in campaign(table, 4)
    assert southern_land(table)


def test_an_army_invades_under_escort():
    table = across_the_strait(
        "war Red Blue; hex G7 owner Blue; Blue batch 1 Tank at G7"
        "; Red batch 8 Tank at G4; Red batch 2 Transport at G5; Red batch 1 Gunboat at G6"
    )
    campaign(table, 1)
    assert table.nation.forces.batches["B1"].carrier == "B2"
    escorts = [each.reason for each in commanded(table).advice if "escort B2" in each.reason]
    assert escorts
    campaign(table, 4)
    assert any(table.world.hexes[label].owner == "f1" for label in ("G7", "G9", "G10"))


def test_enemy_ships_bring_warships_which_hunt_them():
    fleet = "war Red Blue; Blue batch 2 Transport at G5"
    assert any("naval" in each.tags and each.weapons for each in built(across_the_strait(fleet), industry=60))
    assert "move B1 to G5" in orders(across_the_strait(f"{fleet}; Red batch 2 Gunboat at I5"))


def test_bombers_get_a_runway_first():
    table = position("Red batch 20 Tank at G3; Red stock aluminum 100")
    table.world.month = 3
    assert any(specs["runway"] for specs in built(table, "scientist", industry=200))
    assert any("flight" in specs.tags for specs in built(table.erect("Airfield"), "scientist", industry=200))


def test_bombers_join_the_armys_attack():
    table = position(
        "war Red Blue; Red structure Airfield at G3; Red batch 1 Bomber at G3; Red batch 12 Tank at G4"
        "; Blue batch 4 Tank at G5"
    )
    assert {"move B1 to G5", "move B2 to G5"} <= set(orders(table))


def test_fighters_hunt_aircraft():
    table = position(
        'war Red Blue; Blue knows metacap "Bag" gas bag; Blue knows design "Zeppelin" unit M: Bag, Bombs'
        "; Blue batch 1 Zeppelin at G5; Red structure Airfield at G3; Red batch 10 Fighter at G3"
    )
    assert "move B1 to G5" in orders(table)


@pytest.mark.parametrize(
    ("strategy", "support", "fires"),
    [("conqueror", 70, True), ("conqueror", 40, False), ("caretaker", 70, False)],
)
def test_warheads_are_fired_by_temperament_while_the_people_will_bear_it(strategy, support, fires):
    table = position(
        'war Red Blue; Red knows metacap "Shell" projectile: gas warhead 2; Red stock oil 100'
        f'; Red knows design "Mortar" unit M: Treads, Shell; Red batch 1 Mortar at G4; Red support {support}'
        "; hex G5 owner Blue; Blue batch 10 Tank at G5"
    )
    assert ("strike B1 at G5" in orders(table, strategy)) == fires
