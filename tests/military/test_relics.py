"""Where relics are hidden, what keeps them secret, and rules that have neither relics nor growth."""

import json
from collections import Counter

import pytest

from newdawn.atlas.hexes import distance
from newdawn.autoplay.advisers.difficulty import SKILLS
from newdawn.autoplay.advisers.planner import plan
from newdawn.autoplay.advisers.temperament import BUILDER
from newdawn.core.cloning import clone
from newdawn.core.storage import to_json
from newdawn.engine.briefing.briefing import brief
from newdawn.engine.forecast.forecast import rehearse
from newdawn.engine.gm.edits import EditRefusedError, apply_edit
from newdawn.engine.gm.edits.relics import HideRelic, RemoveRelic
from newdawn.engine.orders.parsing import write_text
from newdawn.engine.rulesets.loading import (
    RulesetError,
    dump_ruleset,
    house_rules,
    load_ruleset,
    standard_ruleset,
)
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.generated import new_world
from newdawn.engine.scenario.saving import scenario_from
from newdawn.engine.worldgen.relics import usable_kinds
from newdawn.engine.worldgen.setup import Setup
from newdawn.military.rules.relics.search import Search
from newdawn.research.rules.metacaps import beyond_technology
from tests.builders import NAMES
from tests.cases.referee import laid_out

RULES = standard_ruleset()
RUINS = "hex G4 open ruins; Red batch 12 Militia at G4"


def stored_without_either():
    tables = json.loads(dump_ruleset(RULES))
    del tables["relics"], tables["scavengers"]["growth"]
    return load_ruleset(json.dumps(tables).encode())


def test_every_standard_relic_is_legal_and_beyond_a_new_faction():
    kinds, levels = list(usable_kinds(RULES)), dict.fromkeys(RULES.technology, RULES.opening.tech_level)
    assert len(kinds) == len(RULES.relics.kinds)
    assert all(beyond_technology(each.type, each.caps, levels, RULES) for each in kinds)


@pytest.mark.parametrize(("seed", "shape"), [(1, "island"), (2, "island"), (3, "continents")])
def test_each_start_has_the_same_relics_in_reach_and_a_true_rumour(seed, shape):
    world = new_world(RULES, seed, NAMES, Setup(map_shape=shape))
    relics = world.secrets.relics
    counts = Counter(bool(each.guards) for each in relics.values())
    assert counts[True] == 3
    assert counts[False] in (3, 6)
    assert all("ruins" in world.hexes[label].features for label in relics)
    for nation in (world.nations[key] for key in ("f1", "f2", "f3")):
        near = {label: each for label, each in relics.items() if distance(label, nation.capital) <= 6}
        assert len(near) >= len(relics) // 3
        assert set(nation.forces.rumours) == {each.rumour for each in near.values() if each.guards} != set()
    assert all(distance(each.rumour.hex, label) <= 2 for label, each in relics.items() if each.guards)


def test_relics_change_nothing_else_in_a_new_world():
    world = new_world(RULES, 1, NAMES)
    world.secrets.relics.clear()
    for nation in world.nations.values():
        nation.forces.rumours = []
    assert world == new_world(stored_without_either(), 1, NAMES)


def test_a_saved_game_keeps_its_relics_and_gets_no_more():
    world = new_world(RULES, 1, NAMES)
    world.secrets.relics.popitem()
    again = world_from(scenario_from(world), RULES, 2)
    assert again.secrets.relics == world.secrets.relics
    assert again.nations["f1"].forces.rumours == world.nations["f1"].forces.rumours


def test_a_search_that_misses_gives_the_same_bytes_as_one_of_empty_ruins():
    def seen(position, roll):
        table = laid_out(position)
        before = brief(table.world, "f1", table.rules, None)
        forecast = rehearse(before, [Search(hex="G4")], table.rules).reports["f1"]
        table.play("search G4", dice={"*/relic/*": roll})
        rolls = [each for each in table.outcome.rolls if each.stream == "f1"]
        return to_json([before, forecast, brief(table.world, "f1", table.rules, table.report), rolls])

    assert seen(f"{RUINS}; relic G4 pulse_rifles", 18) == seen(RUINS, 18) == seen(RUINS, 3)
    assert seen(f"{RUINS}; relic G4 pulse_rifles", 3) != seen(RUINS, 3)


def test_only_a_rumour_shows_the_gms_edit_and_it_outlives_the_relic():
    table = laid_out(RUINS)
    world, rules = table.world, table.rules
    assert apply_edit(world, HideRelic(hex="G4", relic="ghost_plate"), rules).nations == clone(world).nations
    rumoured = apply_edit(world, HideRelic(hex="G4", relic="ghost_plate", guards=7, rumoured=True), rules)
    [rumour] = rumoured.nations["f2"].forces.rumours
    assert (rumour.covers("G4"), rumour.radius, rumour.guards) == (True, 2, 7)
    removed = apply_edit(rumoured, RemoveRelic(hex="G4"), rules)
    assert (removed.secrets.relics, removed.nations) == ({}, rumoured.nations)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (HideRelic(hex="G5", relic="ghost_plate"), "G5 has no ruins"),
        (HideRelic(hex="G4", relic="ghost_plat"), "ghost_plate"),
        (RemoveRelic(hex="G4"), "No relic is hidden at G4"),
    ],
)
def test_an_edit_that_could_have_no_effect_is_refused(edit, words):
    with pytest.raises(EditRefusedError, match=words):
        apply_edit(laid_out(RUINS).world, edit, RULES)


def test_house_rules_may_outlaw_a_kind_but_not_misspell_one():
    assert "Ghost Plate" not in [
        each.name for each in usable_kinds(house_rules("caps.stealth.max_level = 1"))
    ]
    with pytest.raises(RulesetError, match=r"relics\.kinds\.ghost_plate\.caps"):
        house_rules("relics.kinds.ghost_plate.caps.stelth = 1")


def test_stored_rules_without_the_tables_have_no_search_and_no_growth():
    table = laid_out(f"{RUINS}; Green is scavengers; hex K7 open ruins")
    table.rules = stored_without_either()
    table.play("search G4", months=1)
    assert any("no relics" in event.text for event in table.report.events)
    green = table.play(months=5).world.nations["f3"].forces
    assert (green.hoard, green.batches) == (0, {})


@pytest.mark.parametrize(("camps", "fallen"), [(50, False), (0, True)])
def test_scavengers_with_nothing_fall_only_if_they_never_return(camps, fallen):
    table = laid_out(f"rule scavengers.growth.camps = {camps}; Green is scavengers")
    green = table.world.nations["f3"]
    green.economy.structures.clear()
    for label in green.territory:
        table.world.hexes[label].owner = None
    assert table.resurvey().play().world.factions["f3"].fallen == fallen


def test_the_computer_searches_for_a_relic_studies_it_and_fits_it():
    table = laid_out(f"{RUINS}; relic G4 smart_launchers; Red batch 90 Militia at G3; Red stock wealth 2000")
    reasons = {}
    for _ in range(7):
        advice = plan(BUILDER, brief(table.world, "f1", table.rules, None), table.rules, SKILLS["hard"])
        reasons |= {
            order.type: each.reason for each in advice if "relic" in each.reason for order in each.orders
        }
        table.play(write_text([order for each in advice for order in each.orders]))
    research = table.nation.research
    in_service = {
        key for each in table.nation.forces.batches.values() for key in research.designs[each.design].metacaps
    }
    assert table.metacap("Smart Launchers (relic)").id in in_service
    assert reasons.keys() >= {"search", "study", "reverse", "split", "refit"}
