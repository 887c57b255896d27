from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from newdawn.atlas.hexes import around, distance
from newdawn.atlas.state import Hex, Place, Reserve
from newdawn.atlas.walking import masses
from newdawn.core.cloning import clone
from newdawn.core.seeded_random import SeededRandom
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.document import Faction
from newdawn.engine.scenario.generated import generated_scenario
from newdawn.engine.scenario.playable import steps
from newdawn.engine.scenario.playable.review import review
from newdawn.engine.scenario.playable.steps import make_playable, move_start, move_start_at
from newdawn.engine.scenario.saving import scenario_from
from tests.engine.scenario.playable.maps import RULES, bare, coast, home, land, sizes, with_capitals
from tests.scenarios import played_world, rectangle, valley

HOME = sorted(each for plan in RULES.map.home for each in plan.reserves.items())
FRONTIER = sorted(each for plan in RULES.map.frontier for each in plan.items())


def test_a_bare_map_gains_spread_out_starts_their_deposits_and_a_camp_for_each():
    scenario = bare(rectangle(20, 16), 4, scavengers=True)
    made = make_playable(scenario, RULES, 1)
    assert scenario == bare(rectangle(20, 16), 4, scavengers=True)
    assert check_scenario(made) == []
    capitals = [each.start for each in made.majors.values()]
    assert min(distance(*pair) for pair in combinations(capitals, 2)) >= 6
    for key, capital in zip(made.majors, capitals, strict=True):
        assert sizes(made, home(made, key)) == HOME
        beside = sizes(made, set(around(capital, 2)[7:]) & land(made))
        assert beside in [sorted([*FRONTIER, *each.rich.items()]) for each in RULES.map.provinces]
        assert min(distance(capital, camp) for camp in home(made, "f5")) in (3, 4)
    assert {key for key, _ in sizes(made, made.hexes)} >= RULES.deposits.keys() - {"timber", "gems", "gold"}
    assert make_playable(made, RULES, 2) == made


def test_the_seed_decides_the_result_and_the_order_of_storage_does_not():
    scenario = bare(rectangle(14, 10), 3, scavengers=True)
    turned = replace(scenario, hexes=dict(reversed(scenario.hexes.items())))
    assert make_playable(scenario, RULES, 1) == make_playable(turned, RULES, 1)
    assert make_playable(scenario, RULES, 1).undiscovered != make_playable(scenario, RULES, 2).undiscovered


def test_named_cities_are_preferred_and_a_gms_own_start_is_kept():
    places = {"C3": Place("Aston"), "N5": Place("Burley"), "W6": Place("Cray")}
    scenario = with_capitals(rectangle(27, 9), "C3", places=places)
    scenario.factions |= {"f2": Faction("Second"), "f3": Faction("Third")}
    made = make_playable(scenario, RULES, 1)
    assert made.factions["f1"].start == "C3"
    assert {each.start for each in made.factions.values()} == places.keys()


def test_no_start_is_proposed_on_an_islet_or_on_ice_while_there_is_better_land():
    hexes = coast(30, 12, 20, "Y5", "Y6", "Z5")
    hexes |= {label: Hex("open", ("ice",)) for label in rectangle(20, 4)}
    made = make_playable(bare(hexes, 4, places={"Y5": Place("Islet", 9_000_000)}), RULES, 1)
    for each in made.factions.values():
        assert each.start in rectangle(20, 12).keys() - rectangle(20, 4).keys()


def test_a_spare_start_is_used_before_one_is_made():
    scenario = valley()
    scenario.factions["f3"] = Faction("Middle")
    assert make_playable(scenario, RULES, 1).factions["f3"].start == "F3"


def test_a_home_beside_a_strait_stays_on_its_own_side_and_changes_no_terrain():
    hexes = rectangle(13, 9) | {f"G{row}": Hex("shallow_water") for row in range(1, 10)}
    hexes["E5"] = Hex("broken", ("forest",), contamination={"fallout": 48})
    made = make_playable(with_capitals(hexes, "F5", "K5"), RULES, 1)
    assert [(at.terrain, at.features) for at in map(made.hexes.get, hexes)] == [
        (at.terrain, at.features) for at in hexes.values()
    ]
    assert len(home(made, "f1")) == 7
    assert all(label < "G" for label in home(made, "f1"))
    assert (list(made.hexes["E5"].reserves), made.hexes["E5"].contamination) == (["timber"], {})


@pytest.mark.parametrize(
    ("island", "hexes_held", "raised"),
    [(["L5"], 7, 0), (["S5"], 3, 2), (["S5", "S6", "T5", "T6"], 4, 0), (["S5", "S7"], 3, 1)],
    ids=["offshore", "a remote rock", "a small island", "two rocks"],
)
def test_a_capital_on_an_island_thrives_and_joins_no_shores(island, hexes_held, raised):
    scenario = with_capitals(coast(24, 10, 10, *island), island[0], "C5")
    made = make_playable(scenario, RULES, 1)
    assert (len(home(made, "f1")), len(land(made) - land(scenario))) == (hexes_held, raised)
    assert len(masses(land(made))) == len(masses(land(scenario)))
    structures = world_from(made, RULES, 1).nations["f1"].economy.structures.values()
    assert max(Counter(each.hex for each in structures).values()) <= RULES.structures.plots
    assert review(made, RULES).starts[0].citizens_change > 0


def test_a_capital_that_was_painted_over_moves_to_the_nearest_land():
    made = make_playable(with_capitals(coast(16, 8, 12), "M4", "C4"), RULES, 1)
    assert distance(made.factions["f1"].start, "M4") == 1
    assert check_scenario(made) == []


def test_a_state_that_holds_land_starts_on_it():
    hexes = rectangle(16, 8) | {label: Hex("open", owner="f2") for label in around("C3", 1)}
    made = make_playable(bare(hexes), RULES, 1)
    assert made.factions["f2"].start == "C3"
    assert check_scenario(made) == []


def test_a_moved_start_takes_its_deposits_and_its_camp_along_and_leaves_the_gms_own():
    made = make_playable(replace(bare(rectangle(30, 9), 1, scavengers=True)), RULES, 1)
    made = move_start(made, RULES, "f1", "D5")
    made.hexes["D5"].reserves["gems"] = Reserve(77, 77)
    moved = move_start(made, RULES, "f1", "Z5")
    assert set(HOME) <= set(sizes(moved, home(moved, "f1")))
    left = sizes(moved, around("D5", 2))
    assert ("gems", 77) in left
    assert ("water", 4000) not in left
    assert [distance(camp, "Z5") for camp in home(moved, "f2")] == [4]
    assert len(moved.starts) == 2


def test_moving_onto_a_capital_swaps_and_moving_beside_one_shares_out_the_land():
    made = make_playable(valley(), RULES, 1)
    swapped = move_start(made, RULES, "f1", "Q3")
    assert [each.start for each in swapped.factions.values()] == ["Q3", "B3"]
    assert swapped.hexes == made.hexes
    beside = move_start(made, RULES, "f1", "P3")
    assert [each.start for each in beside.factions.values()] == ["P3", "Q3"]
    assert len({*home(beside, "f1"), *home(beside, "f2")}) == 14
    assert review(beside, RULES).is_playable


def test_a_spare_start_and_a_camp_can_be_added_moved_and_removed():
    made = steps.place_scavengers(make_playable(valley(), RULES, 1), RULES, 1)
    moved = move_start_at(made, RULES, "F3", "J3")
    assert {"F3", "J3"} & {start.hex for start in moved.starts} == {"J3"}
    assert len(move_start_at(moved, RULES, "J3", None).starts) == len(made.starts) - 1
    assert len(move_start_at(made, RULES, None, "K3").starts) == len(made.starts) + 1
    old, *others = home(made, "f3")
    assert home(move_start_at(made, RULES, old, "K1"), "f3") == (*others, "K1")


@pytest.mark.parametrize(
    ("faction", "label", "why"),
    [
        ("f1", "N4", "N4 is water"),
        ("f1", "ZZ99", "ZZ99 is not on the map"),
        ("f1", "A1", "Brine League holds A1"),
        ("f9", "B2", "still to be founded"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(faction, label, why):
    with pytest.raises(ValueError, match=why):
        move_start(bare(coast(16, 8, 12) | {"A1": Hex("open", owner="f2")}), RULES, faction, label)


def test_too_little_land_is_refused_with_what_to_do():
    with pytest.raises(ValueError, match=r"16 hexes of free land.*would need 21.*larger map"):
        make_playable(bare(rectangle(4, 4), 3), RULES, 1)


def test_scattering_again_changes_only_the_land_between_the_starts():
    made = make_playable(bare(rectangle(20, 12)), RULES, 1)
    again = steps.scatter_deposits(made, RULES, 2)
    near = {label for each in made.factions.values() for label in around(each.start, 2)} & land(made)
    assert sizes(again, near) == sizes(made, near)
    assert sizes(again, made.hexes) != sizes(made, made.hexes)
    kept = steps.scatter_deposits(made, RULES, 2, keep=True)
    assert all(kept.hexes[label] == place for label, place in made.hexes.items() if place.reserves)


def test_scattering_again_leaves_the_reserves_of_nations_that_are_already_made():
    saved = scenario_from(world_from(make_playable(bare(rectangle(20, 12)), RULES, 1), RULES, 1))
    again = steps.scatter_deposits(saved, RULES, 2)
    held = saved.owners()
    assert held
    assert sizes(again, held) == sizes(saved, held)
    assert sizes(again, saved.hexes) != sizes(saved, saved.hexes)


def test_proposing_again_moves_only_those_that_are_named():
    made = make_playable(with_capitals(rectangle(24, 10), "B2", "C8"), RULES, 1)
    again = steps.propose_starts(made, RULES, 2, again=["f2"])
    assert again.factions["f1"].start == "B2"
    assert distance("B2", again.factions["f2"].start) > 8


def test_a_game_under_way_is_left_as_it_is():
    scenario = scenario_from(played_world())
    assert make_playable(scenario, RULES, 1) == scenario


@pytest.mark.parametrize("seed", range(4))
def test_a_generated_island_is_left_as_it_is(seed):
    scenario = generated_scenario(RULES, seed, ["Red", "Blue", "Green", "Gold"][: seed + 1])
    assert make_playable(scenario, RULES, 9) == clone(scenario)


@pytest.mark.parametrize("seed", range(25))
def test_no_run_of_steps_on_a_ragged_map_leaves_it_unsound_or_closes_a_strait(seed):
    rng = SeededRandom(seed)
    wet, majors = rng.between(10, 65), rng.between(1, 5)
    hexes = {label: Hex("shallow_water" if rng.chance(wet) else "open") for label in rectangle(14, 11)}
    scenario = make_playable(bare(hexes, majors, scavengers=True), RULES, seed)
    for _ in range(8):
        key, label = rng.choose(list(scenario.majors)), rng.choose(sorted(land(scenario)))
        old = rng.choose(scenario.starts).hex
        step, *details = rng.choose(
            [
                (move_start, key, label),
                (move_start, key, rng.choose(rng.choose(scenario.starts).hexes)),
                (move_start_at, old, label),
                (move_start_at, None, label),
                (steps.propose_starts, seed, [key]),
                (steps.place_scavengers, seed + 1),
            ]
        )
        try:
            scenario = step(scenario, RULES, *details)
        except ValueError as error:
            if not any(words in str(error) for words in ("no room", "home ground", "already a", "free land")):
                raise
        assert check_scenario(scenario) == []
        held = [label for start in scenario.starts for label in start.hexes]
        assert len(held) == len(set(held))
        for key in scenario.majors:
            assert {name for name, _ in HOME} <= {name for name, _ in sizes(scenario, home(scenario, key))}
    assert len(masses(land(scenario))) == len(masses(land(bare(hexes))))
