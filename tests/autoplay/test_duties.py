"""Computer players bombard, blockade and supply by sea, and answer those who do it to them."""

from newdawn.autoplay.bots import player_for
from newdawn.core.syntax import write_order
from tests.cases.referee import laid_out
from tests.military.test_duties import BEACHHEAD, STRAIT


def orders_of(table, faction="f1"):
    orders = player_for("conqueror", "hard")(table.briefing(faction), table.rules)
    return [write_order(each) for each in orders]


def test_a_fleet_shells_structures_and_a_ship_that_cannot_hurt_them_blockades():
    position = f"{STRAIT} Blue structure Factory at G9; Red batch 9 Gunboat at G8"
    assert "bombard G9 with B1" in orders_of(laid_out(position))
    assert "blockade G9 with B1" in orders_of(laid_out(f"rule bombardment.hits = 1; {position}"))


def test_ships_keep_clear_of_guns_that_would_sink_them():
    table = laid_out(f"{STRAIT} Blue batch 40 Artillery at G9; Red batch 1 Gunboat at G8")
    assert not [each for each in orders_of(table) if each.startswith("bombard")]


def test_bombers_with_no_troops_to_attack_bomb_structures():
    airfield = "Red structure Airfield at G4; Red batch 6 Bomber at G4"
    table = laid_out(f"{STRAIT} {airfield}; Red batch 1 Transport at G8; Blue structure Factory at G9")
    assert "bombard G9 with B1" in orders_of(table)


def test_one_transport_supplies_a_beachhead_and_stays_at_it():
    table = laid_out(f"{BEACHHEAD} Red batch 1 Militia at G8; Red batch 3 Transport at G6")
    given = [each for each in orders_of(table) if "B2" in each]
    assert "supply G8 with B2" in given
    table.play("\n".join(given))
    assert (table.nation.forces.batches["B2"].units, table.nation.forces.cut_off) == (1, [])
    assert not [each for each in orders_of(table) if "B2" in each]


def test_a_bombed_hex_is_guarded():
    airfield = "Red structure Airfield at G4; Red batch 6 Bomber at G4"
    table = laid_out(f"{STRAIT} {airfield}; Red batch 1 Transport at G8; Blue batch 6 Anti-Air at G11")
    assert "move B1 to G9" in orders_of(table.play("bombard G9 with B1"), "f2")


def test_a_blockade_is_attacked_with_the_odds():
    table = laid_out(f"{STRAIT} Red batch 1 Gunboat at G8; Blue batch 6 Gunboat at G6")
    assert "move B1 to G8" in orders_of(table.play("blockade G9 with B1"), "f2")
