import icepool
import pytest

from newdawn.leaders.rules.systems.neon import character, wounds
from newdawn.leaders.rules.systems.neon.character import (
    NeonCharacter,
    bands,
    healing_rate,
    health,
    wound_penalty,
)
from newdawn.leaders.rules.systems.neon.combat import Showdown
from newdawn.leaders.rules.systems.skirmish import Ground
from tests.leaders.systems.kit import Scripted, exactly, rows, system

NEON = system("neon")
RULES = NEON.rules


def runner(**attributes):
    return NeonCharacter(name="Sam", attributes=dict.fromkeys(RULES.ATTRIBUTES, 0) | attributes)


def test_the_odds_agree_with_icepool():
    for added in range(-13, 16):
        for difficulty in range(6, 19):
            assert exactly(character.chance(added, difficulty)) == (icepool.d6 + added).probability(
                ">", difficulty
            )


def test_five_stands_in_where_no_skill_exists_and_a_tie_fails():
    assert RULES.tasks["heave"].difficulty == 9
    assert [NEON.check(runner(strength=1), "heave", Scripted(face)).passed for face in (3, 4)] == [
        False,
        True,
    ]


def test_thron():
    thron = runner(strength=2, toughness=1)
    assert (health(thron, RULES), bands(13)) == (13, (4, 3, 3, 3))
    wounds.suffer(thron, 5, True, RULES, Scripted())
    assert wound_penalty(thron, RULES) == 2
    wounds.suffer(thron, 8, False, RULES, Scripted())
    assert wound_penalty(thron, RULES) == 6
    assert character.bonus(thron, "strength", None, RULES) == 2 + 5 - 6


@pytest.mark.parametrize(
    ("toughness", "strength", "points", "rate"),
    [(2, 1, 13, "2"), (2, 5, 17, "2"), (-3, -1, 6, "½"), (5, 5, 20, "4")],
    ids=["Stan", "Frank", "the weakling", "Warman"],
)
def test_the_worked_healing_rates(toughness, strength, points, rate):
    sheet = rows(NEON.sheet(runner(toughness=toughness, strength=strength)))
    assert (sheet["Health"], sheet["Healing"]) == (points, rate)


@pytest.mark.parametrize(
    ("damage", "physical", "stun"),
    [(1, 2, 1), (4, 2, 1), (5, 4, 2), (7, 4, 2), (8, 6, 3), (10, 6, 3), (11, 8, 4)],
)
def test_the_wound_categories(damage, physical, stun):
    for stunning, penalty in ((False, physical), (True, stun)):
        who = runner(strength=3)
        wounds.suffer(who, damage, stunning, RULES, Scripted())
        assert wound_penalty(who, RULES) == penalty


def test_a_normal_person_heals_in_ten_days_and_from_stun_by_the_hour():
    who = runner()
    who.physical = who.stun = 20
    NEON.pass_days(who, 1, True, Scripted())
    assert who.stun == 0
    NEON.pass_days(who, 8, True, Scripted())
    assert NEON.condition(who) == "hurt"
    NEON.pass_days(who, 1, True, Scripted())
    assert NEON.condition(who) == "fit"


def test_the_least_health_and_the_two_styles_of_play():
    assert health(runner(strength=-5, toughness=-5), RULES) == 4
    assert health(runner(strength=2, toughness=1), system("neon", "neon.cinematic = true").rules) == 26
    realistic = system("neon", "neon.realistic = true").rules
    # In half points: 6% of 20 is 1.2, and 1% of 10 is 0.1.
    assert [healing_rate(who, realistic) for who in (runner(strength=5, toughness=5), runner())] == [2, 1]


def test_a_full_stun_track_knocks_out_and_spills_over_and_toughness_is_armor():
    who = runner(toughness=2)
    wounds.strike(who, 2, False, RULES, Scripted())
    assert NEON.condition(who) == "fit"
    wounds.strike(who, 17, True, RULES, Scripted())
    assert (who.stun // 2, who.physical // 2, NEON.condition(who), who.dying) == (12, 3, "down", False)


@pytest.mark.parametrize(("willpower", "condition"), [(2, "down"), (1, "dead")])
def test_willpower_recovers_from_a_mortal_wound(willpower, condition):
    who = runner(willpower=willpower)
    wounds.suffer(who, 10, False, RULES, Scripted())
    NEON.first_aid(who, None, Scripted(1, 1))
    assert NEON.condition(who) == condition


@pytest.mark.parametrize(("attack", "damage"), [(2, 0), (3, 4), (6, 7)])
def test_attacks_are_opposed_and_damage_grows_with_the_degree_of_success(attack, damage):
    fight = Showdown([[runner()], [runner()]], Ground(5), RULES, Scripted(2, attack))
    fight.attack(*fight.fighters, RULES.weapons["pistol"])
    assert fight.fighters[1].who.physical == 2 * damage


def test_a_first_impression_is_rolled_once_and_colours_later_rolls():
    margins = []
    for first in (6, 2):
        who = runner(charisma=3)
        NEON.check(who, "persuasion", Scripted(first, 3))
        margins.append(NEON.check(who, "persuasion", Scripted(3)).margin)
    assert margins == [1, -1]


@pytest.mark.parametrize(("face", "penalty"), [(3, 0), (2, -2)])
def test_willpower_overrides_a_flaw(face, penalty):
    who = runner()
    who.flaw = "drink"
    NEON.pass_days(who, 30, False, Scripted(face))
    assert character.bonus(who, "intelligence", "science", RULES) == penalty


def test_creation_stops_at_psyche_minus_four_and_at_minus_five_they_leave_play():
    who = NEON.roll_up("Sam", "combat", 0, Scripted(then=1))
    assert (who.attributes["psyche"], who.attributes["strength"]) == (-4, -5)
    NEON.undergo(who, "murder", Scripted(1))
    assert NEON.condition(who) == "lost"


def test_surgery_raises_charisma_and_perception():
    who = runner()
    for remedy in ("plastic_surgery", "sensory_implants"):
        NEON.treat(who, remedy, None, Scripted(6))
    assert [who.attributes[each] for each in ("charisma", "perception", "psyche")] == [1, 1, -1]
