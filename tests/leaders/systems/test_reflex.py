import icepool
import pytest

from newdawn.leaders.rules.systems.character import Calibre
from newdawn.leaders.rules.systems.reflex import firearms, life, wounds
from newdawn.leaders.rules.systems.reflex.character import ReflexCharacter, chance, fear, renown, throw
from newdawn.leaders.rules.systems.reflex.exchange import SNAP, Firefight
from newdawn.leaders.rules.systems.reflex.sheet import firearm_rows
from newdawn.leaders.rules.systems.scene import Scene
from newdawn.leaders.rules.systems.skirmish import Ground
from tests.leaders.systems.kit import Scripted, exactly, rows, system

REFLEX = system("reflex")
RULES = REFLEX.rules
GUNS = RULES.firearms


def soldier(name="Sam", weapon="mk16", **attributes):
    scores = dict.fromkeys(RULES.ATTRIBUTES, 7) | attributes
    return ReflexCharacter(name=name, attributes=scores, skills={"firearms": 1}, weapon=weapon)


def firefight(ours, theirs, scene, metres=50, rules=RULES):
    fight = Firefight([ours, theirs], Ground(metres), rules, scene)
    return fight, *fight.fighters


def at_threat(fight, fighter, threat):
    fighter.suppression += threat - fight.threat(fighter)


@pytest.mark.parametrize("dice", range(7))
def test_the_odds_agree_with_icepool(dice):
    kept = icepool.d20.lowest(dice) if dice else icepool.d20.highest(2)
    for target in range(-2, 23):
        assert exactly(chance(target, dice)) == kept.probability("<=", target)


def test_a_check_keeps_the_lowest_die_or_the_worse_of_two_unskilled():
    assert throw("", 7, 3, RULES, Scripted(19, 7, 12)).passed
    assert not throw("", 7, 3, RULES, Scripted(19, 8, 12)).passed
    assert not throw("", 7, 0, RULES, Scripted(1, 8)).passed
    assert len(REFLEX.check(soldier(), "recall", Scripted(then=5)).dice) == 2


def test_schooling_is_twice_education():
    assert rows(REFLEX.sheet(soldier(edu=8)))["Schooling"] == "16 years"


@pytest.mark.parametrize(
    ("threat", "penalty", "broken"),
    [(7, 0, False), (8, 0, False), (11, 3, False), (12, 4, False), (13, 5, True)],
)
def test_leslie_with_cuf_8(threat, penalty, broken):
    fight, leslie, _ = firefight([soldier(cuf=8)], [soldier()], Scripted(then=7))
    at_threat(fight, leslie, threat)
    assert (fear(threat, 8), fight.broken(leslie)) == (penalty, broken)
    assert fight.check(leslie, "cog").margin == -penalty


def test_the_broken_flee_must_hold_and_fail_opposed_social_checks_without_a_roll():
    fight, coward, friend, _, foe = firefight(
        [soldier(), soldier(cuf=15), soldier(cuf=15)], [soldier(cuf=15)], Scripted()
    )
    at_threat(fight, coward, 12)
    fight.end_exchange()
    assert (fight.pressing, coward.fate, friend.fate) == ({1}, "surrendered", "standing")
    at_threat(fight, foe, 20)
    foe.ticks = 9
    assert (fight.give_way(foe), foe.fate) == (9, "fled")


def test_initiative_is_a_base_by_load_plus_twice_the_ooda_margin():
    laden = soldier()
    laden.armor = "plate_harness"
    fight, light, heavy = firefight([soldier(weapon="service_pistol")], [laden], Scripted(3, 20, 19, 20))
    fight.roll_initiative(light)
    fight.roll_initiative(heavy)
    assert (light.ticks, heavy.ticks) == (15 + 2 * 4, 9)
    assert "23" not in fight.scene.text


@pytest.mark.parametrize(
    ("gun", "rounds", "rating"),
    [
        ("mk16", 1, 1),
        ("mk16", 5, 1),
        ("mk16", 6, 2),
        ("minimi", 5, 2),
        ("minimi", 9, 3),
        ("grenade_launcher", 1, 2),
    ],
)
def test_threat_ratings(gun, rounds, rating):
    assert firearms.threat_rating(GUNS[gun], rounds) == rating


def test_three_rounds_suppress_a_metre_and_a_half_and_the_plus_one_counts_once():
    assert firearms.suppressed_width(3) == 150
    assert firearms.threat_rating(GUNS["minimi"].model_copy(update={"explosive": True}), 9) == 3


@pytest.mark.parametrize(("weapon", "ratings"), [("grenade_launcher", ["2"]), ("bolt_rifle", [])])
def test_a_single_shot_is_laid_down_to_suppress_if_it_explodes(weapon, ratings):
    ours = [soldier(weapon=weapon), soldier(weapon="bolt_rifle")]
    fight, *_ = firefight(ours, [soldier(weapon=None)], Scripted(then=15))
    fight.play_round(1)
    assert [line.detail[-1] for line in fight.scene.lines if "suppressive" in line.text] == ratings


def test_keith_at_the_bunker():
    scene = Scripted(1, 2)
    fight, keith, thrower, runner = firefight(
        [soldier("Keith", "minimi", cdn=15)], [soldier(cuf=15), soldier(cuf=15)], scene
    )
    minimi = GUNS["minimi"]
    assert minimi.rof == (5, 9)
    assert fight.suppress(keith, minimi) == minimi.speed[SNAP]
    assert (thrower.suppression, runner.suppression) == (0, 0)

    assert not fight.expose(thrower)
    assert (thrower.suppression, thrower.fate) == (3, "fallen")
    assert (keith.loaded, keith.ticks) == (minimi.capacity - 18, 0)
    assert "a free shot of 9 rounds" in scene.text

    fight.reload(keith, minimi)
    assert fight.expose(runner)
    assert (runner.suppression, runner.who.wounds, keith.loaded) == (3, {}, minimi.capacity)
    fight.end_exchange()
    assert runner.suppression == 0


BY_BAND = ("Personal", "Gunfighting", "CQB", "Tight", "Medium", "Open", "Sniping")
SOURCE = {
    # Range, ROF, Speed, folded, Recoil, folded, Bulk, Weight, Barter Value, Street Price; then Stage III.
    "winchester": ("Tight/Open S 3/6/8 - 12 - 3 3.2 GG550 $1,100", "7/x2 7/x2 7/x2 6/x2 5/x2 4/x2"),
    "mk16_cqc": ("CQB/Open S/B4 2/3/5 2/3/4 7 11 2 3.0 GG800 $1,600", "6/x2 6/x2 6/x2 6/x2 5/x2 4/x2"),
    "mk16": ("Tight/Open S/B4 3/4/6 2/3/5 6 9 3 3.3 GG800 $1,600", "7/x2 7/x2 7/x2 6/x2 6/x2 5/x2"),
    "mk16_lb": (
        "Medium/Sniping S/B4 3/5/7 2/4/6 6 9 3 3.5 GG900 $1,800",
        "7/x2 7/x2 7/x2 7/x2 6/x2 5/x2 3/x3",
    ),
}


@pytest.mark.parametrize("stage", [1, 2, 3])
@pytest.mark.parametrize("gun", SOURCE)
def test_the_firearm_tables(gun, stage):
    labels = "Range,ROF,Speed,Speed (folded),Recoil,Recoil (folded),Bulk,Weight,Barter Value,Street Price"
    expected = dict(zip(labels.split(","), SOURCE[gun][0].split(), strict=True))
    expected["Weight"] += " kg"
    later = ("Speed (folded)", "Recoil", "Recoil (folded)") if stage == 1 else ()
    expected = {label: value for label, value in expected.items() if value != "-" and label not in later}
    if stage == 3:
        expected |= zip(BY_BAND, SOURCE[gun][1].split(), strict=False)
    else:
        expected |= {"Damage": "6", "Penetration": "x2" if stage == 1 else "x2/x3"}
    shown = {row.label: str(row.value) for row in firearm_rows(GUNS[gun], stage)}
    quirks = {"Image", "Suppression"} if gun == "winchester" else {"Image", "Reliability", "Scarcity"}
    assert shown.keys() - expected.keys() == {"Type", *(quirks if stage == 3 else ())}
    assert {label: shown[label] for label in expected} == expected
    assert GUNS[gun].capacity == (6 if gun == "winchester" else 30)


def test_the_stage_changes_what_a_shot_does():
    assert [firearms.impact(GUNS["mk16"], "open", stage) for stage in (1, 2, 3)] == [(6, 2), (6, 3), (5, 2)]
    assert firearms.impact(GUNS["mk16"], "sniping", 1) is None
    margins = []
    for stage in (1, 2):
        scene, rules = Scripted(17), system("reflex", f"reflex.stage = {stage}").rules
        fight, firer, target = firefight([soldier(mus=3)], [soldier()], scene, 5, rules)
        fight.shoot(firer, target, SNAP, 4)
        margins.append((firer.folded, scene.lines[0].detail.split("needing ")[1]))
    # Folding takes 1 off its Bulk, and Recoil 9 against MUS 3 costs 3.
    assert margins == [(False, "9 or less"), (True, "7 or less")]


def test_a_higher_penetration_multiplier_is_worse_against_armor():
    levels = []
    for multiplier in (2, 3):
        who = soldier()
        who.armor = "plate_harness"
        levels.append(wounds.strike(who, 12, multiplier, RULES, Scripted(2)))
    assert levels == [1, 0]


def test_image_needs_a_shared_culture_and_turns_to_a_penalty_after_a_fumble():
    cowboy, commando = soldier(weapon="winchester"), soldier()
    assert [renown(cowboy, "luck", seen_by, RULES) for seen_by in (["cowboy"], [])] == [2, 0]
    assert (renown(commando, "force", [], RULES), renown(commando, "luck", [], RULES)) == (1, 0)
    fight, firer, target = firefight([cowboy], [commando], Scripted(20, 1))
    fight.shoot(firer, target, SNAP, 1)
    assert renown(cowboy, "luck", ["cowboy"], RULES) == -2


def test_reputation_can_win_a_surrender():
    fates = []
    for weapon in ("mk16", "service_pistol"):
        fight, caller, target = firefight([soldier(weapon=weapon)], [soldier()], Scripted(then=7))
        fight.demand_surrender(caller, target)
        fates.append(target.fate)
    assert fates == ["surrendered", "standing"]


def test_adopting_the_winchester_is_worth_one_survival_point_which_cheats_death():
    who = soldier()
    for weapon in ("winchester", "mk16", "winchester"):
        REFLEX.equip(who, weapon)
    assert who.survival_points == 1
    for condition in ("down", "dead"):
        wounds.strike(who, 40, 2, RULES, Scripted(1))
        assert REFLEX.condition(who) == condition


def test_a_lever_action_suppresses_as_a_semi_automatic():
    rounds = {key: firearms.suppressing_rounds(gun, RULES) for key, gun in GUNS.items()}
    assert rounds["winchester"] == rounds["service_pistol"] > rounds["bolt_rifle"] == 1


@pytest.mark.parametrize(("weapon", "wear", "parts"), [("winchester", 8, 1), ("mk16", 8, 0), ("mk16", 9, 3)])
def test_reliability_and_scarcity(weapon, wear, parts):
    fight, firer, target = firefight([soldier(weapon=weapon)], [soldier()], Scripted(19, wear))
    fight.shoot(firer, target, SNAP, 1)
    assert REFLEX.repair(firer.who) == parts * RULES.spare_parts
    assert not firer.who.jammed


def test_there_are_a_dozen_life_paths_of_each_kind_and_every_one_gets_lived():
    military = [path.military for path in RULES.life_paths.values()]
    assert min(military.count(True), military.count(False)) >= 12
    scene, callings = Scene.unrecorded(1), list(RULES.tasks)[:11]
    people = [REFLEX.create("A", callings[n % 11], Calibre.SEASONED, scene) for n in range(600)]
    assert {key for who in people for key in who.life} == RULES.life_paths.keys()


def test_a_phase_has_prerequisites_and_pays_out_on_every_pass():
    who, infantry = soldier(edu=5), RULES.life_paths["infantry"]
    assert not {"infantry", "university"} & set(life.open_to(who, RULES))
    life.live(who, "basic_training", RULES)
    before = who.skills["firearms"]
    for _ in range(2):
        assert "infantry" in life.open_to(who, RULES)
        life.live(who, "infantry", RULES)
    assert (who.age, who.skills["firearms"]) == (
        19 + 2 * infantry.years,
        before + 2 * infantry.skills["firearms"],
    )
    assert "basic_training" not in life.open_to(who, RULES)


@pytest.mark.parametrize(("resolve", "condition"), [(10, "down"), (9, "dead")])
def test_resolve_clings_to_life(resolve, condition):
    who = soldier(res=resolve)
    wounds.strike(who, 21, 2, RULES, Scripted(2))
    REFLEX.first_aid(who, None, Scripted(20, 10, 10))
    assert REFLEX.condition(who) == condition
