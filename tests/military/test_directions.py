"""The GM runs a Broken batch."""

import pytest

from newdawn.military.rules.state import Direction
from tests.cases.referee import laid_out

STAYS_BROKEN = {"*/rally/*": 18, "*/loyalty/*": 18}


def directed(**direction):
    table = laid_out("Red batch 3 Militia at G5 morale 0; Blue batch 1 Militia at G6")
    table.world.secrets.directions["f1"] = {"B1": Direction(**direction)}
    return table


@pytest.mark.parametrize("label", ["G5", "F5"])
def test_it_goes_where_it_is_sent_and_does_not_roll_for_loyalty(label):
    table = directed(hex=label).play(months=2, dice=STAYS_BROKEN)
    assert table.nation.forces.batches["B1"].hex == label
    assert not table.rolls("*/loyalty/*")


def test_it_defects_to_whom_it_is_told():
    table = directed(defect_to="f3").play()
    assert [each.units for each in table.world.nations["f3"].forces.batches.values()] == [3]
    assert table.world.secrets.directions == {}


def test_a_direction_ends_when_the_batch_rallies():
    assert directed(hex="G5").play(dice={"*/rally/*": 3}).world.secrets.directions == {}
