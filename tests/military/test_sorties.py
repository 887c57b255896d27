"""What the check of a move says of a sortie, and that the month bears it out."""

import pytest

from tests.cases.referee import laid_out

FRONT = """
    war Red Blue
    Red structure Airfield at G4
    Red structure Airfield at G3
    Red batch 2 Bomber at G4
    Red batch 2 Fighter at G4
    Red batch 1 "Scout Car" at G8 stance evade
"""


def warnings(table, text):
    return " ".join(each.message for each in table.check(text).problems)


def test_a_sortie_is_said_to_repeat_and_a_flight_to_a_runway_is_not():
    table = laid_out(FRONT)
    assert "there and back every month" in warnings(table, "move B1 to G7")
    assert warnings(table, "move B1 to G3") == ""


def test_a_strike_with_bombs_says_how_to_attack():
    assert "move it to the hex" in warnings(laid_out(FRONT), "strike B1 at G9")


@pytest.mark.parametrize(
    ("enemy", "orders", "said"),
    [
        ("", "move B1 to G9", "cannot hit the unarmed structures at G9"),
        ("Blue batch 9 Truck at G7", "move B1 to G7", None),
        (
            "Blue batch 9 Truck at G7",
            "move B2 to G7",
            "From the high layer Fighter (B2) cannot hit the enemies seen",
        ),
        ("Blue batch 9 Truck at G7", "stance B2 attack layer low\nmove B2 to G7", None),
        ("Blue batch 9 Truck at G7", "stance B1 evade\nmove B1 to G7", "will not fire"),
    ],
)
def test_it_warns_exactly_when_the_sortie_will_bring_no_battle(enemy, orders, said):
    table = laid_out(FRONT + enemy)
    told = warnings(table, orders)
    assert said in told if said else "cannot" not in told and "will not" not in told
    assert bool(table.play(orders).outcome.battles) == (said is None)
