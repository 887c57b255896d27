"""Any order that puts a batch in danger can be refused."""

import pytest

from newdawn.core.checks import passes
from newdawn.engine.orders.registry import ORDER_TYPES
from newdawn.military.rules.batches import BatchOrder
from newdawn.military.rules.obedience import obedience
from newdawn.military.rules.state import Batch
from tests.builders import rules_with
from tests.cases.referee import laid_out

FRONT = """
    war Red Blue; Red knows metacap Gas missile: gas warhead 1; Red knows design One unit M: Half-Tracks, Gas
    Red stock oil 99; hex G4 fallout 1; Blue batch 9 Tank at G5 stance evade
    Red batch 4 One at G4 morale 1; Red batch 9 Truck at G4; Red batch 1 One at G4
"""

# By type of order: what sets the scene, the order, and whether it was carried out.
DANGEROUS = {
    "move": ("", "move B1 to G5", lambda batches, table: batches["B1"].moved),
    "split": ("", "split B1 1 to G5", lambda batches, table: batches["B4"].moved),
    "strike": ("", "strike B1 at G5", lambda batches, table: table.told("strike")),
    "stance": ("", "stance B1 attack", lambda batches, table: batches["B1"].stance == "attack"),
    "halt": ("B1 G3", "halt B1", lambda batches, table: batches["B1"].hex == "G4"),
    "board": ("B2 G5", "board B1 B2", lambda batches, table: batches["B1"].carrier),
}
SAFE = {"merge": "merge B1 into B3", "disband": "disband B1", "train": "train B1 exercise"}
# B2 is at G7, and G8 is the water beside Blue's shore.
AT_SEA = {
    "bombard": "bombard G9 with B2",
    "blockade": "blockade G9 with B2",
    "supply": "supply G9 with B2",
}


def test_every_order_to_a_batch_is_listed_here():
    kinds = {each.model_fields["type"].default for each in ORDER_TYPES if issubclass(each, BatchOrder)}
    assert kinds == DANGEROUS.keys() | SAFE.keys() | AT_SEA.keys()


@pytest.mark.parametrize("kind", AT_SEA)
@pytest.mark.parametrize(("roll", "obeyed"), [(10, True), (11, False)])
def test_a_shaken_ship_sails_into_danger_for_a_duty_on_10_or_less(kind, roll, obeyed):
    design = "Transport" if kind == "supply" else "Gunboat"
    table = laid_out(
        "war Red Blue; hex G7 deep_water; hex G8 deep_water; hex G8 fallout 1; Red batch 1 Militia at H8;"
        f"Red batch 1 {design} at G7 morale 1"
    )
    table.play(AT_SEA[kind], dice={"*/obey*": roll})
    assert not table.told("order_skipped")
    assert table.nation.forces.batches["B2"].moved == obeyed


@pytest.mark.parametrize("kind", DANGEROUS)
@pytest.mark.parametrize(("roll", "obeyed"), [(10, True), (11, False)])
def test_a_shaken_batch_obeys_a_dangerous_order_on_10_or_less(kind, roll, obeyed):
    bound, order, done = DANGEROUS[kind]
    table = laid_out(FRONT)
    if bound:
        key, label = bound.split()
        marching = table.nation.forces.batches[key]
        marching.destination, marching.route = label, (label,)
    table.play(order, dice={"f1/obey/B2": 18, "*/obey*": roll})
    assert not table.told("order_skipped")
    assert bool(done(table.nation.forces.batches, table)) == obeyed


@pytest.mark.parametrize(
    "order", [*SAFE.values(), "stance B1 evade", "halt B1", "board B1 B2", "move B1 to G3"]
)
def test_an_order_with_no_danger_in_it_is_never_refused(order):
    table = laid_out(FRONT).play(order)
    assert not table.told("order_skipped")
    assert table.rolls("*/obey*") == []


@pytest.mark.parametrize("toml", ["", "morale.obedience = 11"])
@pytest.mark.parametrize("experience", [0, 1, 2, 5, 30])
def test_better_morale_is_better_odds_at_any_experience(toml, experience):
    batches = [Batch("B1", "D1", "G3", 1, morale, 50, 0, veterancy=experience) for morale in (20, 50, 90)]
    low, usual, high = (passes(obedience(each, rules_with(toml).morale).value) for each in batches)
    assert low < usual < high
