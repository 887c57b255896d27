from collections import Counter
from hashlib import sha256

import pytest

from newdawn.atlas.hexes import neighbours
from newdawn.atlas.invented_names import MAX_INVENTED, invent_places
from newdawn.atlas.walking import masses
from newdawn.engine.rulesets.loading import house_rules
from newdawn.engine.scenario.checking import check_scenario
from newdawn.engine.scenario.generated import generated_scenario, new_world
from newdawn.engine.scenario.playable.review import review
from newdawn.engine.worldgen.new_nations import faction_names
from newdawn.engine.worldgen.setup import MAP_SHAPES, Setup
from tests.engine.scenario.playable.maps import RULES, bare, land
from tests.scenarios import rectangle


def shaped(shape, majors=6, seed=1, **choices):
    return generated_scenario(RULES, seed, faction_names(majors), Setup(map_shape=shape, **choices))


def capitals_on_each_landmass(scenario):
    numbers = {label: number for number, mass in enumerate(masses(land(scenario))) for label in mass}
    return sorted(Counter(numbers[each.start] for each in scenario.majors.values()).values())


def test_the_round_island_is_the_default_and_is_what_the_first_release_drew():
    """By that release's frontier, and with no provinces, as it had none."""
    frontier = "{ aluminum = 400 }, { silicon = 300 }, { iron = 1000 }, { oil = 800 }, { water = 2000 }"
    world = new_world(
        house_rules(f"[map]\nprovinces = []\nfrontier = [{frontier}]"), 7, ["Red", "Blue", "Green"]
    )
    hexes = [
        (
            label,
            place.terrain,
            place.features,
            place.owner,
            sorted((key, each.size) for key, each in place.reserves.items()),
            place.contamination,
            sorted(world.secrets.undiscovered.get(label, {}).items()),
        )
        for label, place in sorted(world.hexes.items())
    ]
    assert sha256(repr(hexes).encode()).hexdigest()[:16] == "bb09d4b18c24ab0c"


@pytest.mark.parametrize("shape", MAP_SHAPES)
def test_every_ruin_has_a_name_so_that_none_gives_a_capital_away(shape):
    scenario = shaped(shape)
    assert scenario.places.keys() == {at for at, place in scenario.hexes.items() if "ruins" in place.features}
    assert {each.start for each in scenario.factions.values()} < scenario.places.keys()
    assert scenario == shaped(shape)
    assert scenario.places != shaped(shape, seed=2).places


def test_the_most_names_that_are_invented_all_pass_the_check_and_capitals_come_first():
    hexes = rectangle(50, 50)
    places = invent_places(["AX50"], hexes, 1)
    assert (len(places), "AX50" in places) == (MAX_INVENTED, True)
    assert all(fault.unfinished for fault in check_scenario(bare(hexes, places=places)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("shape", "spread"),
    [("continent", [6]), ("continents", [3, 3]), ("inland_sea", [6]), ("archipelago", [1] * 6)],
)
def test_a_shape_spreads_its_factions_as_its_name_says_and_is_fit_to_play(shape, spread, seed):
    scenario = shaped(shape, seed=seed)
    assert check_scenario(scenario) == []
    assert capitals_on_each_landmass(scenario) == spread
    assert [each.text for each in review(scenario, RULES).findings if each.gravity != "note"] == []
    assert all(near in scenario.hexes for label in land(scenario) for near in neighbours(label))


@pytest.mark.parametrize("seed", range(3))
def test_an_inland_sea_is_large_and_has_land_all_round_it(seed):
    scenario = shaped("inland_sea", seed=seed)
    seas = [mass for mass in masses(scenario.hexes.keys() - land(scenario)) if "A1" not in mass]
    assert len(seas[0]) >= 37


@pytest.mark.parametrize("shape", list(MAP_SHAPES)[1:])
@pytest.mark.parametrize(("majors", "minors", "size"), [(1, 0, "small"), (2, 12, "small"), (3, 1, "large")])
def test_a_shape_has_room_for_few_factions_or_many_minor_ones(shape, majors, minors, size):
    scenario = shaped(shape, majors, minors=minors, map_size=size)
    assert check_scenario(scenario) == []
    assert {len(start.hexes) for start in scenario.starts[:-1]} == {7}
