import pytest
from msgspec.structs import replace

from newdawn.core.dice_record import DiceRecord, ShownRoll, ShownStream, faults_in

# The published example: the seed bytes 0 to 31 roll 6, 2, 5 for the key "demo".
ROLL = ShownRoll("demo", 6, (6, 2, 5))
STREAM = ShownStream(
    "f1", "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd", bytes(range(32)).hex(), [ROLL]
)


def test_the_published_example_holds():
    assert faults_in(DiceRecord([STREAM, replace(STREAM, name="sealed", seed=None, rolls=[])])) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"rolls": [ShownRoll("demo", 6, (6, 2, 4))]}, "demo shows [6, 2, 4], but the seed gives [6, 2, 5]"),
        ({"rolls": [ROLL, ROLL]}, "the key demo is used twice"),
        ({"seed": "00" * 32}, "the seed is not the one that was committed to"),
        ({"seed": None}, "it has rolls, but no seed to check them by"),
    ],
)
def test_tampering_is_named(change, fault):
    assert faults_in(DiceRecord([replace(STREAM, **change)])) == [f"Stream f1: {fault}."]
