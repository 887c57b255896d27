from collections import Counter

import icepool
import pytest

from newdawn.core.checks import Result, judge, passes
from newdawn.core.dice import SEALED, Dice, NoDice, commitment, faces
from newdawn.core.totals import Total

SEED = bytes(range(32))
TEN = Total.of([("Skill", 10)])


def test_the_published_example():
    assert commitment(SEED).startswith("630dcd2966c43366")
    assert faces(SEED, "demo", 3, 6) == (6, 2, 5)


def test_a_long_roll_goes_on_into_further_blocks_and_skips_unfair_bytes():
    # With 129 sides, half of all bytes are skipped; taken modulo 129 they would double faces 1 to 127.
    counts = Counter(faces(SEED, "long", 64_500, 129))
    assert set(counts) == set(range(1, 130))
    assert counts[128] + counts[129] > 880


@pytest.mark.parametrize("sides", [1, 257])
def test_a_die_has_2_to_256_sides(sides):
    with pytest.raises(ValueError, match="2 to 256"):
        faces(SEED, "odd", 1, sides)


@pytest.mark.parametrize(
    ("target", "roll", "result"),
    [
        (10, 10, Result.SUCCESS),
        (10, 11, Result.FAILURE),
        (-8, 4, Result.CRITICAL_SUCCESS),
        (14, 5, Result.SUCCESS),
        (15, 5, Result.CRITICAL_SUCCESS),
        (15, 6, Result.SUCCESS),
        (16, 6, Result.CRITICAL_SUCCESS),
        (15, 17, Result.CRITICAL_FAILURE),
        (16, 17, Result.FAILURE),
        (25, 17, Result.FAILURE),
        (25, 18, Result.CRITICAL_FAILURE),
        (5, 14, Result.FAILURE),
        (5, 15, Result.CRITICAL_FAILURE),
    ],
)
def test_a_check(target, roll, result):
    assert (judge(target, roll).result, judge(target, roll).margin) == (result, target - roll)


def test_the_better_margin_wins_a_contest():
    assert judge(14, 12).beats(judge(9, 8))
    assert not judge(14, 13).beats(judge(9, 8))


@pytest.mark.parametrize("target", range(22))
def test_the_odds_agree_with_icepool(target):
    assert passes(target) == (3 @ icepool.d6).quantity("<=", min(16, max(4, target)))


def test_one_roll_does_not_shift_another():
    alone, crowded = Dice({SEALED: SEED}), Dice({SEALED: SEED})
    crowded.cup(SEALED, "f1").check("other", "", TEN)
    for dice in (alone, crowded):
        dice.cup(SEALED, "f1").check("mine", "", TEN)
    assert alone.rolls[-1] == crowded.rolls[-1]


def test_a_key_cannot_be_used_twice():
    cup = Dice({SEALED: SEED}).cup(SEALED, "f1")
    cup.check("once", "", TEN)
    with pytest.raises(ValueError, match="twice"):
        cup.check("once", "", TEN)


def test_a_faction_with_no_stream_rolls_under_seal():
    dice = Dice({SEALED: SEED})
    dice.cup("f9", "f9").check("first", "", TEN)
    assert dice.rolls[0].stream == SEALED


@pytest.mark.parametrize("limit", [3, 1000])
def test_draws_cover_their_range_evenly(limit):
    cup = Dice({SEALED: SEED}).cup(SEALED, "f1")
    thirds = Counter(cup.below(str(n), "", limit) * 3 // limit for n in range(3000))
    assert sorted(thirds) == [0, 1, 2]
    assert all(900 < count < 1100 for count in thirds.values())


def test_with_no_dice_a_check_neither_passes_nor_fails():
    dice = NoDice()
    check = dice.cup("f1", "f1").check("any", "", TEN)
    assert (check.passed, check.failed, dice.rolls) == (False, False, [])
