import pytest
from msgspec.structs import replace

from newdawn.atlas.hexes import around
from newdawn.atlas.state import Hex
from newdawn.core.dice import Dice
from newdawn.engine.month.month import resolve
from newdawn.engine.scenario.building import scenario_rules, world_from
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.document import Faction
from newdawn.engine.scenario.playable import trial
from newdawn.engine.scenario.playable.review import mend, mend_all, review
from newdawn.engine.scenario.playable.steps import make_playable
from newdawn.engine.scenario.saving import scenario_from
from newdawn.military.rules.build_order import Build
from tests.engine.scenario.playable.maps import RULES, bare, coast, land, with_capitals
from tests.scenarios import played_world, rectangle, valley


def findings(scenario, rules=RULES):
    return {each.key: each for each in review(scenario, rules).findings}


def test_a_bare_map_that_passes_as_sound_is_found_wanting_and_the_mended_one_is_not():
    scenario = valley()
    assert check_scenario(scenario) == []
    before = review(scenario, RULES)
    assert [each.key for each in before.findings] == ["starves", "no_home_ground", "bare"]
    starves = before.findings[0]
    assert (starves.factions, starves.hexes, before.is_playable) == (("f1", "f2"), ("B3", "Q3"), False)
    assert starves.text.startswith("West and East would run short of Food and Water. In 6 months with no")
    assert all(start.citizens_change < 0 for start in before.starts)

    after = review(mend_all(scenario, RULES, 1), RULES)
    assert (after.findings, after.is_playable) == ([], True)
    assert all(start.citizens_change > 0 for start in after.starts)


def fouled():
    scenario = make_playable(valley(), RULES, 1)
    scenario.hexes["B3"].contamination["fallout"] = 48
    return scenario


def playable(hexes, *capitals):
    return make_playable(with_capitals(hexes, *capitals), RULES, 1)


def in_two_pieces():
    return {label: place for label, place in rectangle(26, 10).items() if not label.startswith("T")}


@pytest.mark.parametrize(
    ("key", "make", "factions"),
    [
        ("no_start", lambda: bare(rectangle(16, 8)), ("f1", "f2")),
        ("no_start", lambda: with_capitals(coast(16, 8, 12), "C4", "O4"), ("f2",)),
        ("starves", valley, ("f1", "f2")),
        ("no_home_ground", valley, ("f1", "f2")),
        ("bare", valley, ()),
        ("poisoned", fouled, ("f1",)),
        ("cut_off_by_land", lambda: playable(coast(26, 10, 18, *around("W5", 1)), "C5", "N5", "W5"), ("f3",)),
        ("cut_off", lambda: playable(in_two_pieces(), "C5", "N5", "W5"), ("f3",)),
        ("uneven", lambda: playable(rectangle(20, 12), "A1", "D3"), ("f1",)),
    ],
)
def test_each_finding_names_its_factions_and_its_mend_removes_it(key, make, factions):
    scenario = make()
    finding = findings(scenario)[key]
    assert finding.factions == factions
    mended = finding.mend.apply(scenario, RULES, 1)
    assert key not in findings(mended)
    assert mended == mend(scenario, RULES, 1, key)
    assert land(mended) == land(scenario)


def test_islands_for_everyone_are_only_a_note_with_no_mainland_to_move_to():
    scenario = playable(coast(16, 10, 0, *around("D5", 2), *around("L5", 2)), "D5", "L5")
    found = review(scenario, RULES)
    assert [(each.key, each.gravity, each.mend) for each in found.findings] == [
        ("cut_off_by_land", "note", None)
    ]
    assert ([start.room for start in found.starts], found.evenness) == ([19, 19], 100)
    assert found.starts[0].nearest_rival == 8


def test_nations_that_are_already_made_get_reserves_under_their_mines():
    scenario = scenario_from(world_from(valley(), RULES, 1))
    assert scenario.state
    assert "starves" in findings(scenario)
    mended = mend_all(scenario, RULES, 1)
    assert (findings(mended), check_scenario(mended), mended.state) == ({}, [], scenario.state)


def test_a_game_under_way_is_played_too():
    found = review(scenario_from(world := played_world()), RULES)
    nations = sum(each.role != "scavengers" and not each.fallen for each in world.factions.values())
    assert (found.months, found.played) == (6, nations)


def test_an_unfinished_game_under_way_is_not_played():
    scenario = scenario_from(played_world())
    scenario.factions[key := f"f{len(scenario.factions) + 1}"] = Faction("Newcomer")
    found = review(scenario, RULES)
    assert (found.months, found.findings[0].factions) == (0, (key,))


def test_no_mend_is_offered_when_the_house_rules_are_the_cause():
    scenario = replace(make_playable(valley(), RULES, 1), house_rules="[people]\nfed_per_food = 10")
    starves = findings(scenario, scenario_rules(scenario))["starves"]
    assert starves.mend is None
    assert "house rules" in starves.text


def test_of_a_crowd_only_some_are_played_and_the_worst_placed_are_among_them(monkeypatch):
    monkeypatch.setattr(trial, "MAX_NEW_NATIONS", 2)
    scenario = make_playable(bare(rectangle(20, 12), 5), RULES, 1)
    for label in around(scenario.factions["f5"].start, 1):
        scenario.hexes[label] = Hex("open")
    assert review(scenario, RULES).played == 2
    assert findings(scenario)["starves"].factions == ("f5",)


def test_an_unknown_mend_is_refused():
    with pytest.raises(ValueError, match="no such mend"):
        mend(valley(), RULES, 1, "flood")


def test_contaminated_land_is_named():
    assert "on contaminated land, at Kraków (B3). " in findings(fouled())["poisoned"].text


def test_contaminated_land_that_a_march_would_claim_is_not_blamed_on_the_start():
    world = world_from(make_playable(valley(), RULES, 1), RULES, 1)
    world.hexes["D3"].contamination["fallout"] = 900
    marching = resolve(world, {"f1": [Build(count=5, design="Militia")]}, RULES, Dice.throwaway("a")).world
    for batch in marching.nations["f1"].forces.batches.values():
        batch.destination = "D3"
    saved = scenario_from(marching)
    assert trial.play_idle(saved, RULES, ["f1"]).fates["f1"].deaths["contamination"]
    assert "poisoned" not in findings(saved)
