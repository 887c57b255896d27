import csv
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from newdawn.leaders.rules.systems.skirmish import Ground
from newdawn.leaders.rules.systems.traveller import character, damage, luck, medicine
from newdawn.leaders.rules.systems.traveller.character import TravellerCharacter, skill_dm
from newdawn.leaders.rules.systems.traveller.combat import Encounter, attack_dm
from newdawn.leaders.rules.systems.traveller.schema import BANDS
from tests.leaders.systems.kit import Scripted, exactly, system

TRAVELLER = system("traveller")
RULES = TRAVELLER.rules
CREW = list(csv.DictReader((Path(__file__).parent / "traveller_crew.csv").read_text().splitlines()))


def sophont(skills=None, pack=None, **scores):
    attributes = dict.fromkeys(RULES.ATTRIBUTES, 7) | scores
    return TravellerCharacter(name="Sam", attributes=attributes, skills=skills or {}, pack=pack or {})


def after(*hits, **scores):
    who = sophont(**scores)
    for points in hits:
        damage.suffer(who, points, RULES, Scripted(then=1))
    return who


def physical(who):
    return [who.now(each) for each in ("end", "str", "dex")]


def give(who, drug, *faces, prompt=False):
    medicine.dose(who, RULES.drugs[drug], None, RULES, Scripted(*faces), prompt)


def test_the_odds_agree_with_icepool():
    for dm in range(-8, 9):
        assert exactly(character.chance(dm)) == (2 @ icepool.d6 + dm).probability(">=", 8)
    assert [exactly(character.chance(tries)) for tries in range(3)] == [Fraction(n, 36) for n in (15, 21, 26)]


def test_the_dm_sanity_and_luck_tables():
    assert [character.dm(score) for score in range(16)] == [
        -3,
        -2,
        -2,
        -1,
        -1,
        -1,
        0,
        0,
        0,
        1,
        1,
        1,
        2,
        2,
        2,
        3,
    ]
    assert [character.sanity_label(score) for score in range(13)] == [
        *("Non-Functioning", "Borderline", "Vulnerable", "Weak", "Marginal", "At Risk"),
        *["Sane"] * 7,
    ]
    assert [character.luck_label(score) for score in range(13)] == [
        *("", "Jonah", "Jonah"),
        *(label for label in ("Unlucky", "Normal", "Lucky") for _ in range(3)),
        "Very Lucky",
    ]
    manners = [
        character.demeanour(sophont(san=san, soc=soc), RULES)
        for san, soc in ((6, 7), (2, 7), (0, 12), (0, 7))
    ]
    assert manners == ["", "Definitely Erratic", "Positively Eccentric", "Certifiably Mad"]


def test_the_skill_list_with_its_childhood_options_and_cascades():
    assert list(RULES.skills) == [row["skill"] for row in CREW]
    parents = {each.parent for each in RULES.skills.values()}
    for row in CREW:
        assert RULES.skills[row["skill"]].childhood == (row["childhood"] == "1")
        assert (row["skill"] in parents) == (row["cascades"] == "1")


@pytest.mark.parametrize("member", ["first", "second", "third", "fourth"])
def test_cascades_and_house_rules_give_the_whole_of_each_crew_member_s_column(member):
    column = {row["skill"]: int(row[member]) for row in CREW}
    learned = {key: level for key, level in column.items() if level > 0}
    families = {RULES.skills[key].parent for key in learned}
    learned |= {
        key: 0 for key, level in column.items() if not (level or RULES.skills[key].parent or key in families)
    }
    levels = {key: character.level(sophont(learned), key, RULES) for key in column}
    assert {key: -3 if level is None else level for key, level in levels.items()} == column


def test_jack_of_all_trades_softens_being_untrained_and_cannot_be_studied():
    assert [skill_dm(sophont({"jack_of_all_trades": n}), "broker", RULES) for n in range(5)] == [
        -3,
        -2,
        -1,
        0,
        0,
    ]
    who = sophont()
    TRAVELLER.study(who, "jack_of_all_trades", 4000, Scripted())
    assert who.skills == {}
    assert "jack_of_all_trades" not in TRAVELLER.teachable()


def test_each_level_costs_its_xp_at_forty_hours_each():
    who = sophont()
    for level, xp in enumerate((8, 16, 32, 64, 128)):
        TRAVELLER.study(who, "broker", 40 * xp - 1, Scripted())
        TRAVELLER.study(who, "broker", 1, Scripted(4, 4))
        assert (who.skills, who.hours) == ({"broker": level}, 0)
    TRAVELLER.study(who, "broker", 99_999, Scripted())


def test_xp_is_spent_on_a_failed_roll_which_helps_the_next_and_is_lost_by_changing_skill():
    who = sophont()
    TRAVELLER.study(who, "broker", 320, Scripted(3, 4))
    assert (who.skills, who.hours) == ({}, 0)
    TRAVELLER.study(who, "broker", 400, Scripted(3, 4))
    assert (who.skills, who.hours) == ({"broker": 0}, 80)
    TRAVELLER.study(who, "admin", 40, Scripted())
    assert who.hours == 40


def test_luck_spent_before_a_roll_comes_back_a_point_a_day_and_after_it_never():
    who = sophont(luck=9)
    assert luck.gamble(who, "dex", None, -1, RULES, Scripted(3, 3), vital=True).passed
    assert (who.now("luck"), who.attributes["luck"]) == (6, 8)
    for expected in (7, 8, 8):
        TRAVELLER.pass_days(who, 1, False, Scripted())
        assert who.now("luck") == expected
    assert not luck.gamble(who, "dex", None, 1, RULES, Scripted(3, 3)).passed


def test_deeds_move_luck_and_creation_spends_none():
    who = TRAVELLER.roll_up("Sam", "combat", 1, Scripted(then=4))
    assert who.now("luck") == 8
    for deed, expected in (("rescue", 9), ("murder", 8)):
        TRAVELLER.undergo(who, deed, Scripted(then=6))
        assert who.now("luck") == expected


@pytest.mark.parametrize(
    ("hits", "left", "unconscious", "serious", "sanity", "intellect"),
    [
        ([3], [4, 7, 7], False, False, 7, 7),
        ([7], [0, 7, 7], True, False, 7, 7),
        ([3, 4], [0, 7, 7], False, False, 7, 7),
        ([3, 6, 2], [0, 3, 7], False, False, 7, 7),
        ([3, 6, 5], [0, 0, 7], True, False, 6, 7),
        ([3, 12], [0, 0, 6], True, True, 6, 7),
        ([3, 18], [0, 0, 0], True, True, 5, 6),
    ],
)
def test_the_damage_cycle(hits, left, unconscious, serious, sanity, intellect):
    who = after(*hits)
    assert (physical(who), who.unconscious, who.needs_surgery) == (left, unconscious, serious)
    assert (who.attributes["san"], who.attributes["int"]) == (sanity, intellect)


def test_an_enhancement_goes_first_and_damage_past_the_third_is_recorded():
    who = sophont()
    who.enhancement = 3
    damage.suffer(who, 4, RULES, Scripted())
    assert (who.enhancement, physical(who), after(25).excess) == (0, [6, 7, 7], 4)


def test_without_breath_they_lose_a_die_of_intellect_a_minute_and_at_none_are_dead():
    saved, lost = after(21), after(21)
    TRAVELLER.first_aid(saved, None, Scripted(1, 1, 5, 6, 6))
    TRAVELLER.first_aid(lost, None, Scripted(1, 1, 5, 1, 1, 1))
    assert (saved.now("int"), TRAVELLER.condition(saved), TRAVELLER.condition(lost)) == (1, "hurt", "dead")


def test_healing_at_rest_at_work_and_when_seriously_wounded():
    resting, working, serious = after(3, end=12), after(3, end=12), after(15)
    TRAVELLER.pass_days(resting, 1, True, Scripted(2))
    TRAVELLER.pass_days(working, 1, False, Scripted())
    TRAVELLER.pass_days(serious, 30, True, Scripted())
    assert (resting.now("end"), working.now("end"), physical(serious)) == (12, 11, [0, 0, 6])
    TRAVELLER.treat(serious, "care", None, Scripted(then=4))
    assert not serious.needs_surgery


@pytest.mark.parametrize(
    ("fatigue", "dm", "condition"), [(7, 0, "fit"), (8, -2, "hurt"), (14, -2, "hurt"), (15, -2, "down")]
)
def test_fatigue(fatigue, dm, condition):
    who = sophont()
    damage.tire(who, fatigue, Scripted(then=3))
    assert (character.total_dm(who, "int", None, RULES), TRAVELLER.condition(who)) == (dm, condition)
    scene = Scripted(then=3)
    assert damage.pause(who, RULES, scene) == (dm == 0)
    assert ("asleep for 30 minutes" in scene.text) == (dm != 0)


def test_at_no_psi_a_psion_is_unconscious():
    who = sophont(psi=2)
    TRAVELLER.undergo(who, "captivity", Scripted(then=5))
    assert TRAVELLER.condition(who) == "down"
    assert TRAVELLER.condition(sophont(psi=0)) == "fit"


def test_trauma_lowers_sanity_and_the_odds_until_rest_and_at_zero_takes_psychiatry():
    who = sophont()
    damage.trauma(who, RULES, Scripted(2, 2, then=1))
    assert (who.now("san"), len(who.quirks), character.total_dm(who, "edu", None, RULES)) == (4, 1, -1)
    damage.trauma(who, RULES, Scripted(then=1))
    assert (who.now("san"), who.attributes["san"], TRAVELLER.condition(who)) == (0, 6, "down")
    TRAVELLER.pass_days(who, 90, True, Scripted(then=1))
    assert (who.now("san"), who.quirks) == (6, [])
    TRAVELLER.treat(who, "psychiatry", sophont({"medic": 0, "science_psychology": 1}), Scripted(2, 3))
    assert who.now("san") == 7


WEAPONS = """
snub_pistol        3 -2  10 | -1 0 -2 -4 . . .    | 6
heavy_laser_pistol 3  3  20 | -1 0 1 0 -2 . .     | 100
gauntlet_laser     3  0  20 | -1 0 1 0 -2 . .     | 100
laser_carbine      4  0 150 | -2 0 1 0 -2 -4 -6   | 50
laser_pistol       3  0  20 | -1 0 1 0 -2 . .     | 100
laser_rifle        5  3 600 | . 0 1 0 -2 -4 -6    | 6
smoke_grenade      0  0  10 | . 0 0 -1 . . .      | 0
stun_grenade       3  0  10 | . 0 0 -1 . . .      | 0
dagger             1  2   5 | 1 0 . . . . .       | 0
suit_blades        2  0   5 | 1 0 . . . . .       | 0
improvised_blade   1  2   5 | 0 1 . . . . .       | 0
stun_stick         2  0   5 | 0 1 . . . . .       | 0
cutlass            3  0   5 | -1 1 . . . . .      | 0
"""


def test_the_weapon_table():
    for key, *figures in (line.replace("|", "").split() for line in WEAPONS.strip().splitlines()):
        weapon = RULES.weapons[key]
        actual = [weapon.dice, weapon.plus, weapon.base_range, *map(weapon.bands.get, BANDS), weapon.magazine]
        assert actual == [None if each == "." else int(each) for each in figures], key
    assert {key: each.blast for key, each in RULES.weapons.items() if each.blast} == {
        "smoke_grenade": 9,
        "stun_grenade": 9,
    }
    assert list(RULES.bands.values()) == [1, 4, 10, 50, 250, 500, 5000]


def test_weapon_traits():
    carbine = RULES.weapons["laser_carbine"]
    assert [attack_dm(carbine, "short", False, folded) for folded in (False, True)] == [1, -1]
    assert (attack_dm(carbine, "medium", False, False), attack_dm(carbine, "long", True, False)) == (1, 1)
    assert attack_dm(RULES.weapons["laser_rifle"], "personal", True, False) is None
    stabbed, stunned = sophont(), sophont()
    stabbed.armor = "soft_cloth"
    damage.strike(stabbed, RULES.weapons["improvised_blade"], 1, RULES, Scripted(6))
    damage.strike(stunned, RULES.weapons["stun_stick"], 0, RULES, Scripted(6, 6))
    assert (stabbed.lost, physical(stunned), stunned.unconscious) == (
        {"end": 6 + 2 + 1 - (8 - 2)},
        [0, 7, 7],
        True,
    )


def test_one_who_is_awake_with_no_end_left_can_still_be_stunned():
    who = after(3, 4)
    damage.strike(who, RULES.weapons["stun_stick"], 0, RULES, Scripted(1, 1))
    assert (physical(who), who.unconscious) == ([0, 7, 7], True)


def test_the_armor_equipment_and_drug_tables():
    assert [
        (each.av, each.tl, each.rad, each.kg, each.credits, each.vacc_suit) for each in RULES.armor.values()
    ] == [
        (8, 10, 0, 5, 1500, None),
        (8, 12, 0, 5, 2500, None),
        (12, 10, 80, 25, 36500, 1),
        (10, 14, 90, 8, 63500, 0),
    ]
    assert [(each.tl, each.diagnosis, each.first_aid) for each in RULES.equipment.values()] == [
        (10, 1, None),
        (5, 0, None),
        (10, 0, 0),
    ]
    assert [each.tl for each in RULES.drugs.values()] == [10, 8, 10, 10, 8, 10]


def test_a_suit_takes_skill_stops_rads_and_helps_the_medic():
    who = sophont({"vacc_suit": 0})
    assert "only be fitted to armor" in TRAVELLER.refusal(who, "first_aid_dispenser")
    who.armor = "combat_vacc_suit"
    assert character.total_dm(who, "dex", None, RULES) == -1
    assert medicine.doctor(who, None, 0, RULES, Scripted(4, 4)).passed
    damage.irradiate(who, 100, RULES, Scripted())
    assert who.rads == 20
    who.armor, scene = "light_vacc_suit", Scripted(then=1)
    medicine.operate(who, sophont({"medic": 0}, {"medical_kit": 1}), RULES, scene)
    assert "DM+3" in scene.lines[0].detail


def test_stimulants_remove_fatigue_for_n_damage_on_the_nth_use_without_sleep():
    who = sophont()
    who.fatigue = 9
    for end in (6, 4, 1):
        give(who, "stimulant")
        assert (who.fatigue, who.now("end")) == (0, end)
    TRAVELLER.pass_days(who, 9, True, Scripted(then=6))
    give(who, "stimulant")
    assert who.now("end") == 6


def test_anti_radiation_absorbs_a_hundred_undoes_nothing_and_hurts_if_repeated():
    who = sophont()
    who.rads = 30
    give(who, "anti_radiation")
    damage.irradiate(who, 120, RULES, Scripted())
    give(who, "anti_radiation", 4)
    assert (who.rads, who.now("end")) == (50, 3)


def test_anti_ptsd_panacea_and_the_fast_drug():
    who = sophont()
    give(who, "anti_ptsd", 1, 1)
    damage.trauma(who, RULES, Scripted(3, 3))
    who.hours, who.diseased = 50, True
    give(who, "anti_ptsd", 1, 1, 1)
    assert (who.lost, who.hours) == ({}, 10)
    for faces, diseased in (((3, 4), True), ((4, 4), False)):
        give(who, "panacea", *faces)
        assert who.diseased == diseased
    give(who, "fast_drug", 1, 1, 2)
    assert who.lost == {"end": 2}
    slowed = after(21, pack={"fast_drug": 1})
    TRAVELLER.first_aid(slowed, None, Scripted(6, 6, *[1] * 100, 6, 6))
    assert (slowed.now("int"), slowed.suffocating) == (6, False)


@pytest.mark.parametrize(("hit", "prompt", "added"), [(21, False, 5), (23, True, 3), (23, False, 0)])
def test_the_stabilizer_works_on_negative_hits_only_in_the_next_turn(hit, prompt, added):
    who = after(hit)
    give(who, "trauma_stabilizer", 6, 6, 5, 2, prompt=prompt)
    assert (who.enhancement, who.suffocating) == (added, not added)
    TRAVELLER.first_aid(who, None, Scripted(then=1))
    assert who.dead


def test_a_medic_with_an_injector_stabilizes_a_comrade_under_fire():
    medic = sophont({"medic": 2}, {"medical_injector": 1, "trauma_stabilizer": 1})
    fight = Encounter([[after(21), medic], [sophont()]], Ground(30), RULES, Scripted(then=4))
    fight.fighters[0].fell = 1
    fight.play_round(2)
    assert (fight.fighters[0].who.enhancement, medic.pack) == (4, {"medical_injector": 1})
