"""Why a battle was won or lost. Each position differs from an even fight in one thing."""

import pytest

from newdawn.military.rules.combat.reasons import reasons_for
from tests.cases.referee import laid_out

WAR = "war Red Blue; Red tech 4; Blue tech 4; "
SHAKEN = """rule nerve.base = 0; rule nerve.rout = 1
    Red batch 10 Militia at G6 morale 1 retreat_at 100; Blue batch 10 Militia at G6 morale 100 training 5"""
LONG_GUNS = """Blue knows metacap Long projectile: range 6, firepower 2
    Blue knows design Gunner unit M: "Road Wheels", Long
    Red batch 10 Militia at G6; Blue batch 10 Gunner at G6"""


def reasons(position, faction="f1"):
    briefing = laid_out(WAR + position).play(dice={"*/fire": 7}).briefing(faction)
    return reasons_for(briefing.report.battles[0], briefing.nation, {"B1": "Old Guard (B1)"})


def kinds(position, faction="f1"):
    return {(each.kind, each.helped) for each in reasons(position, faction)}


@pytest.mark.parametrize(
    ("position", "kind"),
    [
        ("Red batch 4 Militia at G6; Blue batch 40 Militia at G6", "numbers"),
        ("hex G6 open forest; Red batch 60 Militia at G6; Blue batch 8 Tank at G6", "armor"),
        (LONG_GUNS, "range"),
        (
            SHAKEN,
            "nerve",
        ),
    ],
)
def test_the_loser_is_told_what_beat_it(position, kind):
    assert (kind, False) in kinds(position)


def test_both_sides_are_given_the_same_count():
    position = "Red batch 4 Militia at G6; Blue batch 40 Militia at G6"
    told = [next(each for each in reasons(position, key) if each.kind == "numbers") for key in ("f1", "f2")]
    assert [(each.helped, each.text) for each in told] == [
        (False, "Your side had 4 units against the 40 that you saw."),
        (True, "Your side had 40 units against the 4 that you saw."),
    ]


def test_an_ally_counts_on_the_readers_side():
    position = """alliance Red Green; war Green Blue; hex G6 open forest
        Red batch 5 Militia at G6; Green batch 35 Militia at G6; Blue batch 10 Militia at G6"""
    assert "Your side had 40 units against the 10 that you saw." in [each.text for each in reasons(position)]


def test_a_flaw_is_a_reason_for_its_owner_alone():
    position = (
        "hex G6 open forest; Red flaw Rifles jamming; Red batch 9 Militia at G6; Blue batch 30 Militia at G6"
    )
    first = reasons(position)[0]
    assert (first.kind, first.helped, "Rifles" in first.text) == ("flaw", False, True)
    assert not [each for each in reasons(position, "f2") if each.kind == "flaw" or "Rifles" in each.text]


def test_the_winner_is_not_told_why_the_enemy_held_its_fire():
    position = "hex G6 open forest; Red batch 9 Militia at G6; Blue batch 9 Militia at G6 "
    empty = reasons(position + "rounds_fired 99")
    assert empty[0].text.endswith("the enemy never fired back.")
    assert "ammunition" not in str(empty)
    assert "Old Guard (B1) never fired. It had no ammunition." in str(
        reasons(position + "rounds_fired 99", "f2")
    )


def test_an_even_fight_blames_neither_numbers_nor_range_nor_armor():
    found = kinds("hex G6 open forest; Red batch 10 Militia at G6; Blue batch 10 Militia at G6")
    assert not {kind for kind, _ in found} & {"numbers", "range", "armor", "flaw"}
