"""Names in place of ids, in orders and in what is said of them."""

import pytest

from newdawn.core.syntax import write_order
from newdawn.engine.forecast.plan import Plan
from newdawn.engine.orders.naming import titled, with_names
from newdawn.military.rules.movement.transport import Board
from tests.builders import orders_from
from tests.cases.referee import laid_out


@pytest.fixture
def table():
    return laid_out("Red batch 3 Militia at G3; Red batch 2 Tank at G3")


@pytest.mark.parametrize(
    ("by_id", "by_name"),
    [
        ("propose f2 trade", 'propose "Blue" trade'),
        ("build 2 {tank}", 'build 2 "Tank"'),
        ("fix {gun}", 'fix "Cannon"'),
        ("metacap X projectile from {gun}: range 2", 'metacap "X" projectile from "Cannon": range 2'),
        ("design X unit m: {gun}, Turret [{gun}]", 'design "X" unit m: "Cannon", "Turret" ["Cannon"]'),
        ('action "f2"', 'action "f2"'),
        ("build 2 D999", "build 2 D999"),
    ],
)
def test_an_order_is_given_a_name_wherever_one_serves(table, by_id, by_name):
    [order] = orders_from(by_id.format(tank=table.design("Tank").id, gun=table.metacap("Cannon").id))
    assert write_order(with_names(order, table.briefing())) == by_name


def test_a_problem_names_a_batch_by_its_design_or_its_nickname(table):
    assert table.errors("split B1 9") == ["Militia (B1) has 3 units, and must keep at least one."]
    table.play("nickname B1 Guard")
    assert table.errors("split Guard 9") == ["Guard (B1) has 3 units, and must keep at least one."]


def test_a_problem_names_a_structure_and_a_job(table):
    structure = next(iter(table.briefing().nation.economy.structures.values()))
    name = table.briefing().nation.research.designs[structure.design].name
    said = titled(f"{structure.id} stands.", orders_from(f"demolish {structure.id}"), table.briefing())
    assert said == f"{name} ({structure.id}) stands."
    table.play("build 400 Tank")
    assert "× Tank (J1)" in table.errors("cancel J1\nqueue J1 1")[0]


@pytest.mark.parametrize(
    ("order", "text", "expected"),
    [
        ("move B1 to B2", "B1 goes to B2, and B1 stays.", "Militia (B1) goes to B2, and B1 stays."),
        ("move B1 to B1", "You cannot see B1.", "You cannot see B1."),
        ("halt B1", "Militia (B1) halts. B1 rests.", "Militia (B1) halts. B1 rests."),
        ("halt B1", "B10 halts.", "B10 halts."),
    ],
)
def test_a_thing_is_named_once_and_never_in_place_of_a_hex(table, order, text, expected):
    assert titled(text, orders_from(order), table.briefing()) == expected


def test_a_batch_with_nothing_to_board_is_not_said_to_be_carrying():
    table = laid_out("Red batch 3 Militia at G3")
    reason = Plan(table.briefing(), [], table.rules).obstacle(Board, {"batch": "B1"})
    assert reason == "Another batch, with room in its hold, must carry it."
