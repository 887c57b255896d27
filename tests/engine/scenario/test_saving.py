import pytest

from newdawn.atlas.state import Place
from newdawn.core.storage import to_json
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.rulesets.loading import dump_ruleset, house_rules, saved_house_rules, standard_ruleset
from newdawn.engine.rulesets.overlays import as_house_rules
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import ScenarioError
from newdawn.engine.scenario.files import read_scenario, write_scenario
from newdawn.engine.scenario.saving import scenario_from
from newdawn.engine.scenario.seats import with_seats
from newdawn.engine.world import Verdict, Victory
from tests.scenarios import played_world

RULES = standard_ruleset()


def restarted(world, seed):
    return world_from(read_scenario(write_scenario(scenario_from(world))), RULES, seed)


def test_with_its_own_seed_a_saved_game_starts_again_just_as_it_stood():
    world = played_world()
    for nation in world.nations.values():
        nation.actions, nation.remarks = {}, []
    world.victory, world.verdict = Victory(), None
    again = restarted(world, seed=3)
    # Every nation looks about it as a game starts, from where its forces now stand.
    update_map_knowledge(world, RULES)
    assert to_json(again) == to_json(world)


def test_with_another_seed_a_captured_design_still_names_its_original():
    world = played_world()
    world.nations["f1"].research.metacaps["M2"].origin = world.secrets.tag("f2", "M1")
    again = restarted(world, seed=4)
    assert again.secrets.salt != world.secrets.salt
    assert again.nations["f1"].research.metacaps["M2"].origin == again.secrets.tag("f2", "M1")


def test_a_game_that_was_won_is_saved_to_be_played_on():
    world = played_world()
    world.victory, world.verdict = Victory("score", 40, 14), Verdict(("f1",), 14, "The best score.")
    again = restarted(world, seed=4)
    assert (again.victory.kind, again.verdict) == ("none", None)


def test_a_game_under_way_keeps_its_seats():
    with pytest.raises(ScenarioError, match="keeps its 3 seats"):
        with_seats(scenario_from(played_world()), 4, seed=1)


def test_rules_that_were_changed_twice_are_saved_as_one_set_of_house_rules():
    first = house_rules('[map]\nsight = 2\n[features.bog]\nname = "The \u201cBog\u201d"')
    second = house_rules("[map]\nfrontier = [{ iron = 5 }]", base=first)
    assert dump_ruleset(saved_house_rules(as_house_rules(second))) == dump_ruleset(second)
    assert as_house_rules(RULES) == ""


def test_names_that_came_to_look_alike_in_play_do_not_stop_a_game_from_being_saved():
    world = played_world()
    one, other = list(world.hexes)[:2]
    world.places = {one: Place("Burn"), other: Place("Bum")}
    assert restarted(world, seed=4).places == world.places
