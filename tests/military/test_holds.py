"""Cargo always fits its carrier, and no batch is left with no way out."""

from newdawn.atlas.hexes import neighbours
from newdawn.engine.gm.edits import apply_edit
from newdawn.engine.gm.edits.forces import ChangeBatch, DirectBatch
from tests.cases.referee import laid_out
from tests.invariants import inconsistencies


def position(*lines):
    return laid_out("\n".join(lines))


def batches(table):
    return table.nation.forces.batches


def test_nothing_boards_a_carrier_that_is_losing_its_hold():
    table = position("Red batch 2 Militia at G3", "Red batch 1 Truck at G3")
    orders = 'mobilise industry 20\nrefit B2 to "Scout Car"\nboard B1 B2'
    assert table.errors(orders) == [
        "Militia (B1) has a bulk of 2, and Truck (B2) has room for 0 during its refit."
    ]
    table.play(orders)
    assert (batches(table)["B2"].design, batches(table)["B1"].carrier) == (table.design("Scout Car").id, None)


def test_a_stored_game_with_cargo_on_a_carrier_with_no_hold_plays_on():
    table = position(
        "war Red Blue",
        "Red batch 2 Militia at G6 carrier B2",
        'Red batch 1 "Scout Car" at G6 retreat_at 100',
        "Blue batch 30 Tank at G6 stance attack",
    )
    table.play(dice={"*/fire/*": 3, "*/dodge/*": 18})
    assert table.told("unloaded") == ["B2 has no room for B1, which got off at G6."]
    assert "B2" not in batches(table)
    assert list(inconsistencies(table.play().world, table.rules)) == []


def test_cargo_that_an_edit_leaves_no_room_for_is_put_on_the_nearest_shore():
    table = position(
        "hex G5 shallow_water",
        "Red batch 2 Transport at G5",
        "Red batch 16 Militia at G5 carrier B1",
        "Red batch 16 Militia at G5 carrier B1",
    )
    table.world = apply_edit(table.world, ChangeBatch(faction="Red", batch="B1", units=1), table.rules)
    _, kept, landed = batches(table.play()).values()
    assert (kept.carrier, landed.carrier, landed.units) == ("B1", None, 16)
    assert landed.hex in neighbours("G5")
    assert list(inconsistencies(table.world, table.rules)) == []


def ringed(*lines):
    """Blue holds all the land round G7."""
    return position(*(f"hex {label} owner Blue" for label in neighbours("G7")), *lines)


def test_a_batch_that_a_change_of_treaties_cuts_off_can_disband():
    table = ringed("alliance Red Blue", "Red batch 2 Truck at G7")
    assert table.errors("disband B1") == [
        "Truck (B1) has a way home, and must be in your territory to disband."
    ]
    table.play("renounce Blue alliance")
    assert "knows no way" in table.errors("move B1 to G3")[0]
    assert batches(table.play("disband B1")) == {}


def test_troops_aboard_a_ship_that_is_shut_in_can_disband_and_then_the_ship():
    table = ringed(
        "hex G7 shallow_water", "Red batch 1 Transport at G7", "Red batch 4 Militia at G7 carrier B1"
    )
    assert "must get off or disband first" in table.errors("disband B1")[0]
    assert batches(table.play("disband B2").play("disband B1")) == {}


def test_a_batch_that_can_neither_move_nor_be_repaired_can_disband():
    table = position("Red batch 0 Tank at G13 disabled 3")
    assert batches(table.play("disband B1")) == {}


def test_the_gms_orders_for_a_broken_batch_end_with_the_batch():
    table = position("Red batch 2 Militia at G3 morale 0")
    for edit in (DirectBatch(faction="Red", batch="B1"), ChangeBatch(faction="Red", batch="B1", remove=True)):
        table.world = apply_edit(table.world, edit, table.rules)
    assert list(inconsistencies(table.world, table.rules)) == []
