"""The odds of a hidden flaw, against an enumeration of every outcome and against the real rules."""

from fractions import Fraction
from math import prod, sqrt

import icepool
import pytest

from newdawn.core.cloning import clone
from newdawn.core.dice import Dice
from newdawn.core.storage import to_json
from newdawn.economy.rules.structures import risk_accidents
from newdawn.engine.forecast.service_records import ServiceRecords, percent
from newdawn.engine.gm.edits.base import Workspace
from newdawn.engine.gm.edits.flaws import AddFlaw, WaiveFlaw
from newdawn.engine.known_rules import known_rules
from newdawn.engine.month.faction_month import FactionMonth
from newdawn.military.rules.batches import muster
from newdawn.research.rules import projects
from newdawn.research.rules.captures import copy_metacap
from newdawn.research.rules.flaw_odds import FlawOdds
from newdawn.research.rules.history import Discovery, Provenance, Risk, Trial
from newdawn.research.rules.state import Defect, Design, MetaCap, Mount, Project, Research
from tests.builders import rules_with
from tests.cases.referee import laid_out

RULES = rules_with("")
CIVIL = ["fire_hazard", "weak_foundations", "toxic_leak", "runaway_wear"]
WEAPON = ["jamming", "wandering_aim", "weak_charge", "falls_short", "wasteful_feed"]
FIELD_TEST = 10


def at_most(target):
    return (3 @ icepool.d6).probability("<=", target)


def family(kind, caps, rolls, bases, trials, found=()):
    """M1, M2 and so on, each alone in its design D1, D2 and so on."""
    research = Research({}, trials=tuple(trials))
    for number, (count, base) in enumerate(zip(rolls, bases, strict=True), 1):
        key, past = f"M{number}", Provenance("researched", (Risk(1, count, 11),))
        inherited = research.metacaps[base].flaws if base else ()
        flaws = (*inherited, *(each for each in found if each.origin == key))
        research.metacaps[key] = MetaCap(key, key, kind, caps, base, flaws=flaws, provenance=past)
        research.designs[f"D{number}"] = Design(f"D{number}", key, "", (Mount(key),))
    return research


def every_outcome(research, table):
    """Each way in which the rolls can fall, one roll at a time, as the flaws of each Meta-Cap."""
    worlds = [({}, Fraction(1))]
    for key, metacap in research.metacaps.items():
        worlds = [(held | {key: held.get(metacap.base, frozenset())}, chance) for held, chance in worlds]
        for _ in range(metacap.provenance.risks[0].rolls):
            after = []
            for held, chance in worlds:
                left = [flaw for flaw in table if all(each.flaw != flaw for each in held[key])]
                after.append((held, chance * (at_most(11) if left else 1)))
                failed = chance * (1 - at_most(11))
                after += [(held | {key: held[key] | {Defect(one, key)}}, failed / len(left)) for one in left]
            worlds = after
    return worlds


def unseen(defect, trial):
    if trial.kind == "exercise":
        return 1 - at_most(FIELD_TEST)
    if trial.kind == "running":
        return at_most(RULES.flaws[defect.flaw].accident.target)
    return int(trial.kind == "strike" and defect.flaw != "wandering_aim")


def by_enumeration(research, table, parts, found):
    seen = flawed = 0
    for held, chance in every_outcome(research, table):
        if all(each in held[each.origin] for each in found):
            weight = chance * prod(
                unseen(defect, trial) ** (trial.until - trial.month + 1)
                for trial in research.trials
                for design in trial.designs
                for defect in held[design.replace("D", "M")] - set(found)
            )
            seen += weight
            flawed += weight * any(held[part] - set(found) for part in parts)
    return flawed / seen


def tried(kind, *designs, months=1):
    return Trial(kind, designs, 2, 1 + months, stats=("accuracy",) * (kind == "strike"))


GUN, MILL = ("projectile", {"range": 1}, WEAPON), ("systems", {"factory": 1}, CIVIL)
FAMILIES = {
    "untried": (GUN, [3], [None], [], []),
    "two exercises": (GUN, [3], [None], [tried("exercise", "D1", months=2)], []),
    "one found of three rolls": (GUN, [3], [None], [tried("exercise", "D1")], [Defect("jamming", "M1")]),
    "a strike tries only the aim": (GUN, [2], [None], [tried("strike", "D1")], []),
    "an heir's trial": (GUN, [2, 1], [None, "M1"], [tried("exercise", "D2")], []),
    "a base's battle": (GUN, [2, 2], [None, "M1"], [tried("battle", "D1")], []),
    "both on exercise": (GUN, [2, 0], [None, "M1"], [tried("exercise", "D1", "D2")], []),
    "more rolls than flaws": (MILL, [3, 3], [None, "M1"], [tried("running", "D2", months=4)], []),
    "siblings": (
        MILL,
        [2, 1, 2],
        [None, "M1", "M1"],
        [tried("running", "D2", months=5), tried("running", "D3")],
        [Defect("runaway_wear", "M3")],
    ),
    "strangers": (
        MILL,
        [2, 1],
        [None, None],
        [tried("running", "D1", months=3)],
        [Defect("toxic_leak", "M1")],
    ),
}


@pytest.mark.parametrize("case", FAMILIES)
def test_the_odds_are_those_of_an_enumeration(case):
    (kind, caps, table), rolls, bases, trials, found = FAMILIES[case]
    research = family(kind, caps, rolls, bases, trials, found)
    odds = FlawOdds(research, "f1", RULES, FIELD_TEST)
    for parts in [*([key] for key in research.metacaps), list(research.metacaps)]:
        assert odds.chance(parts, 9) == pytest.approx(float(by_enumeration(research, table, parts, found)))


def test_past_odds_use_only_what_was_known_then():
    jam = Defect("jamming", "M1")
    research = family(*GUN[:2], [1], [None], [tried("exercise", "D1", months=3)], [jam])
    research.discoveries = (
        Discovery(month=4, flaw="jamming", metacap="M1", origin="M1", found_by="exercise"),
    )
    odds, fails = FlawOdds(research, "f1", RULES, FIELD_TEST), 1 - at_most(11)
    assert odds.chance(["M1"], 2, played=False) == pytest.approx(float(fails))
    assert odds.chance(["M1"], 3) == pytest.approx(float(fails / 4 / (fails / 4 + 1 - fails)))
    assert odds.chance(["M1"], 4) == 0


def test_flaws_that_no_roll_explains_leave_the_odds_sound():
    found = [Defect(key, "M1") for key in ("jamming", "weak_charge", "spalling")]
    research = family(*GUN[:2], [1, 1], [None, "M1"], [], found)
    odds = FlawOdds(research, "f1", RULES, FIELD_TEST)
    assert (odds.chance(["M1"], 9), odds.chance(["M2"], 9)) == (0, pytest.approx(float(1 - at_most(11))))


@pytest.mark.parametrize(("chance", "shown"), [(0, 0), (1e-6, 1), (0.456, 46), (0.9999, 99), (None, None)])
def test_only_the_impossible_is_shown_as_0(chance, shown):
    assert percent(chance) == shown


def test_the_odds_are_calibrated_against_the_real_rolls():
    """400 factories risk three rolls each, and then run for two months."""
    table = laid_out("Red knows metacap Mill systems: factory 2; Red knows design Works structure M: Mill")
    table.erect("Works")
    mill, groups = table.metacap("Mill").id, {False: [], True: []}
    for seed in range(400):
        world = clone(table.world)
        nation = world.nations["f1"]
        for month in (1, 2):
            world.month = month
            played = FactionMonth(world, nation, (), table.rules, Dice.throwaway(f"{seed}/{month}"))
            if month == 1:
                nation.research.projects = [Project(mill, "Mill", 0, novel=True, growth_rolls=3)]
                projects.run_projects(played.context)
            risk_accidents(played.context, list(nation.economy.structures.values()), played.catalogue)
        chance = FlawOdds(nation.research, "f1", table.rules, FIELD_TEST).chance([mill], 2)
        hidden = bool(world.secrets.flaws.get("f1", {}).get(mill))
        groups[bool(nation.research.metacaps[mill].flaws)].append((chance, hidden))
    for group in groups.values():
        spread = sqrt(sum(chance * (1 - chance) for chance, _ in group))
        assert len(group) > 30
        assert abs(sum(hidden - chance for chance, hidden in group)) < 3 * spread


FOUND_NOTHING = {"*/accident/*": 3, "*/field-test/*": 18}


def records_of(table):
    records = ServiceRecords(table.briefing(), known_rules(table.rules, table.nation))
    research = table.nation.research
    return {
        each.name: records.record(each) for each in (*research.metacaps.values(), *research.designs.values())
    }


def leapt(flaw_rolls, position=""):
    """Red risks two rolls on a gun, one for its growth and one for its haste, and fields it."""
    table = laid_out(f"rule projects.design_target = 11; rule experience.field_test = 10; {position}")
    table.play("metacap Gun projectile rush 1: range 2, firepower 2", months=2, dice={"*/flaw/*": flaw_rolls})
    table.play("design Gunners unit S: Treads, Gun")
    muster(table.nation, table.design("Gunners").id, "G3", 2, 0, table.rules)
    return table


def test_a_clean_exercise_lowers_the_odds_as_was_foretold():
    table = leapt(3)
    before = records_of(table)["Gunners"]
    after = records_of(table.play("train B1 exercise", dice=FOUND_NOTHING))["Gunners"]
    # Each roll passes 135 times in 216, and an exercise misses a flaw half the time.
    assert before.flaw_chance == round(100 * (1 - 0.625**2))
    assert after.flaw_chance == round(100 * (1 - (0.625 / (0.625 + 0.375 / 2)) ** 2))
    assert before.after_next == {"exercise": after.flaw_chance, "battle": 0}
    assert [(each.before, each.after) for each in after.trials] == [(before.flaw_chance, after.flaw_chance)]
    assert after.parts[1].months_to_prove == table.rules.projects.proving_months - 1


@pytest.mark.parametrize("ruling", [None, WaiveFlaw, AddFlaw])
def test_records_are_the_same_bytes_whatever_is_hidden_and_whatever_the_gm_rules(ruling):
    sound, flawed = leapt(3), leapt(18)
    assert (sound.hidden("Gun"), len(flawed.hidden("Gun"))) == ([], 2)
    if ruling:
        flaw = flawed.hidden("Gun")[0] if ruling is WaiveFlaw else "wasteful_feed"
        ruling(faction="f1", metacap="Gun", flaw=flaw).apply(Workspace(flawed.world, flawed.rules))
        assert len(flawed.hidden("Gun")) != 2
    for table in (sound, flawed):
        table.play("train B1 exercise", months=2, dice=FOUND_NOTHING)
    assert to_json([sound.briefing(), records_of(sound)]) == to_json([flawed.briefing(), records_of(flawed)])


def test_a_captured_part_is_guessed_at_from_its_caps_alone():
    seen = []
    for hidden in ("", "Blue flaw Gun jamming"):
        table = laid_out(f"Blue knows metacap Gun energy: range 3, firepower 2; {hidden}")
        for name in ("Gun", "Cannon"):
            copy_metacap(
                table.world.nations["f2"], table.metacap(name, "f2").id, table.nation, table.world.secrets
            )
        seen.append(records_of(table))
    gun, cannon = (seen[0][f"{name} (Blue)"].parts[0] for name in ("Gun", "Cannon"))
    assert (gun.source, gun.estimated, gun.rolls) == ("captured", True, 5 - RULES.projects.safe_rating)
    assert gun.flaw_chance == round(100 * (1 - at_most(RULES.projects.design_target) ** gun.rolls))
    assert cannon.rolls == 0
    assert to_json(seen[0]) == to_json(seen[1])


def test_a_game_that_keeps_no_records_shows_no_odds_even_once_it_starts_to():
    table = leapt(18, "rule projects.keep_records = false").play("train B1 exercise", dice=FOUND_NOTHING)
    assert (table.nation.research.trials, table.metacap("Gun").provenance) == ((), None)
    for rules in (table.rules, RULES):
        table.rules = rules
        record = records_of(table.play(dice=FOUND_NOTHING))["Gunners"]
        assert (record.flaw_chance, record.after_next, record.parts[1].rolls) == (None, {}, None)
