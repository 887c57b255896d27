import icepool
import pytest

from newdawn.leaders.rules.systems.character import Grade
from newdawn.leaders.rules.systems.percentile import character, wounds
from newdawn.leaders.rules.systems.percentile.character import PercentileCharacter, roll_attribute, throw
from newdawn.leaders.rules.systems.percentile.combat import Melee
from newdawn.leaders.rules.systems.percentile.wounds import Shock
from newdawn.leaders.rules.systems.skirmish import Ground
from tests.leaders.systems.kit import Scripted, exactly, rows, system

PERCENTILE = system("percentile")
RULES = PERCENTILE.rules


def being(name="Sam", race="human", **attributes):
    scores = dict.fromkeys(RULES.ATTRIBUTES, 60) | attributes
    return PercentileCharacter(name=name, attributes=scores, race=race, kg=80)


def melee(scene, ours=None, theirs=None):
    fight = Melee([[ours or being()], [theirs or being("Foe")]], Ground(1), RULES, scene)
    return fight, *fight.fighters


def test_the_odds_agree_with_icepool():
    for target in range(-5, 106):
        assert exactly(character.chance(target)) == icepool.d100.probability("<=", target)


def test_attributes_are_45_and_2d10_rolled_again_on_doubles_and_in_order():
    assert roll_attribute("", Scripted(3, 7)) == 55
    assert roll_attribute("", Scripted(4, 4, 2, 9)) == 64
    faces = [face for n in range(2, 11) for face in (1, n)]
    who = PERCENTILE.roll_up("A", "combat", 0, Scripted(*faces, 2, 10, then=1))
    assert " ".join(who.attributes) == "agl str apr end hlt per wil apl mem int"
    assert list(who.attributes.values()) == list(range(48, 58))


@pytest.mark.parametrize(
    ("target", "roll", "grade"),
    [(60, 6, 2), (60, 7, 1), (60, 60, 1), (60, 61, 0), (60, 95, 0), (60, 96, -1), (97, 97, 1), (97, 98, -1)],
)
def test_exceptional_and_disastrous_rolls(target, roll, grade):
    assert throw("", target, Scripted(roll)).grade == Grade(grade)


def test_the_derivatives_of_all_sixties_at_80_kg():
    who = being()
    sheet = rows(PERCENTILE.sheet(who))
    assert [sheet[each] for each in ("BCS", "BMS", "DOD", "HEC", "KDT", "BRR", "LRN")] == [
        60,
        60,
        30,
        30,
        20,
        60,
        60,
    ]
    assert (character.walking_speed(who, RULES), who.damage_bonus, who.carry, who.lift) == (
        120,
        12,
        60,
        (120, 6),
    )


def test_each_derivative_takes_its_own_attributes_and_rounds_down():
    who = being(agl=50, str=71, end=47, hlt=53, per=65, wil=58, mem=49, int=67)
    sheet = rows(PERCENTILE.sheet(who))
    assert [sheet[each] for each in ("BCS", "BMS", "DOD", "HEC", "KDT", "BRR", "LRN")] == [
        50,
        71,
        31,
        28,
        20,
        52,
        59,
    ]
    assert being(end=104).inverse_end("head") == 1


def test_weight_slows_and_steadies_and_race_is_data():
    who = being()
    who.armor = "scrap_plate"
    assert RULES.armor["scrap_plate"].kg == 26
    assert [each(who, RULES) for each in (character.bms, character.dod, character.kdt)] == [47, 27, 22]
    rules = system(
        "percentile", "percentile.races.changed = {racial_modifier = 150, movement_modifier = 50}"
    ).rules
    assert [each(being(race="changed"), rules) for each in (character.bcs, character.bms)] == [90, 30]


def test_a_tenth_of_appearance_is_added_to_appeal():
    plain, fair = (PERCENTILE.odds(being(apr=apr), "persuasion").percent for apr in (50, 79))
    assert fair - plain == 2


def test_strength_adds_only_to_what_is_swung_or_thrown():
    damage = {
        key: wounds.roll_damage(RULES.weapons[key], being(), Scripted(then=1)) for key in ("bow", "revolver")
    }
    assert damage == {"bow": 1 + 12, "revolver": 3}


@pytest.mark.parametrize(
    ("damage", "burning", "faces", "shock"),
    [
        (6, False, [], Shock.NONE),
        (7, False, [57], Shock.NONE),
        (7, False, [58], Shock.STUNNED),
        (7, True, [54], Shock.STUNNED),
        (15, False, [54], Shock.STUNNED),
        (15, False, [96], Shock.UNCONSCIOUS),
        (16, False, [52, 52], Shock.NONE),
        (16, False, [52, 53], Shock.STUNNED),
        (16, False, [53], Shock.UNCONSCIOUS),
        (16, False, [96], Shock.COMA),
    ],
)
def test_recovery_rolls_with_hlt_60(damage, burning, faces, shock):
    who, scene = being(), Scripted(*faces)
    assert wounds.suffer(who, "torso", damage, burning, scene) == shock
    assert (who.damage, who.attributes["hlt"], scene.left) == ({"torso": damage}, 60, [])
    assert ("out for 40 seconds" in scene.lines[-1].detail) == (shock == Shock.UNCONSCIOUS)
    assert "40" not in scene.text
    assert who.coma == ({"torso": 40} if shock == Shock.COMA else {})


@pytest.mark.parametrize(("area", "condition"), [("head", "down"), ("left_leg", "hurt")])
def test_a_coma_lasts_inverse_end_days_and_only_breaks_a_limb(area, condition):
    who = being()
    wounds.suffer(who, area, 16, False, Scripted(100))
    PERCENTILE.pass_days(who, 39, True, Scripted())
    assert PERCENTILE.condition(who) == condition
    PERCENTILE.pass_days(who, 1, True, Scripted())
    assert PERCENTILE.condition(who) == "fit"


def test_all_of_hlt_maims_a_limb_and_kills_in_the_torso():
    who = being()
    wounds.suffer(who, "left_leg", 60, False, Scripted(then=1))
    assert (who.at("left_leg", "str"), who.carry, who.dead) == (40, 50, False)
    wounds.suffer(who, "torso", 60, False, Scripted())
    assert who.dead


@pytest.mark.parametrize(
    ("roll", "prone", "percent", "actions"),
    [
        (3, 0, 0, 2),
        (30, 0, 0, 1),
        (31, 0, 50, 1),
        (40, 0, 50, 1),
        (41, 0, 100, 1),
        (96, 0, 200, 1),
        (16, 1, 50, 1),
    ],
)
def test_dodges_with_dod_30(roll, prone, percent, actions):
    fight, target, _ = melee(Scripted(roll))
    target.prone = prone
    assert (fight.dodge(target), target.actions) == (percent, actions)


@pytest.mark.parametrize(
    ("blows", "agl", "prone"), [([20], [], False), ([21], [61], True), ([21], [60], False)]
)
def test_damage_over_kdt_takes_an_agl_roll(blows, agl, prone):
    fight, target, _ = melee(Scripted(1, 1, *agl))
    fight.hurt(target, "torso", *blows, False)
    assert target.prone == prone


def test_blows_in_one_second_add_up_against_kdt():
    fight, target, _ = melee(Scripted(1, 1, 61))
    for _ in range(2):
        fight.hurt(target, "torso", 11, False)
    assert target.prone


def test_a_failed_brr_gives_attackers_fifty_more():
    scene = Scripted(90, 100)
    fight, attacker, target = melee(scene)
    fight.hurt(target, "torso", 7, False)
    fight.attack(attacker, target, RULES.weapons["revolver"])
    assert f"needing {30 + RULES.weapons['revolver'].accuracy + 50} " in scene.lines[-1].detail


def test_the_highest_bcs_goes_first():
    scene = Scripted(then=95)
    melee(scene, being("Slow", agl=59), being("Quick", agl=61))[0].play_round(1)
    assert [line.text for line in scene.lines[1:]] == ["Quick misses Slow.", "Slow misses Quick."]


def test_will_fights_addiction():
    who = being()
    who.damage = {"torso": 50}
    PERCENTILE.treat(who, "morphine", None, Scripted(61))
    assert (who.pain, who.addicted) == (0, True)
    PERCENTILE.pass_days(who, 200, True, Scripted())
    assert who.pain == 10
    PERCENTILE.pass_days(who, 30, True, Scripted(60))
    assert not who.addicted


def test_learning_is_a_roll_on_lrn():
    who = being()
    PERCENTILE.study(who, "science", 2 * RULES.hours_per_lesson, Scripted(61, 60))
    assert who.skills == {"science": 2}
