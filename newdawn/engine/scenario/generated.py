"""A scenario from the map generator."""

from collections.abc import Sequence

from newdawn.atlas.generation import generate
from newdawn.atlas.invented_names import invent_places
from newdawn.atlas.schema import MAX_SPACING, MIN_SPACING
from newdawn.atlas.shapes import shaped_map
from newdawn.atlas.state import Place
from newdawn.engine.scenario.building import world_from
from newdawn.engine.scenario.checking import require_sound
from newdawn.engine.scenario.choices import with_setup
from newdawn.engine.scenario.document import Faction, Scenario, Start
from newdawn.engine.scenario.factions import new_factions
from newdawn.engine.scenario.playable import deposits, provinces
from newdawn.engine.scenario.playable.steps import make_playable
from newdawn.engine.scenario.playable.working_copy import WorkingCopy
from newdawn.engine.schema import Ruleset
from newdawn.engine.world import World
from newdawn.engine.worldgen import collapse
from newdawn.engine.worldgen.setup import Setup

_USUAL = Setup()


def new_world(rules: Ruleset, seed: int, names: Sequence[str], setup: Setup = _USUAL) -> World:
    """A world on a generated map."""
    scenario = generated_scenario(rules, seed, names, setup)
    require_sound(scenario, rules, stored=True)
    return world_from(scenario, rules, seed)


def generated_scenario(rules: Ruleset, seed: int, names: Sequence[str], setup: Setup = _USUAL) -> Scenario:
    """The factions that are named are f1, f2 and so on. Those without a seat come after them."""
    factions, rules = new_factions(names, setup, rules), _map_rules(rules, setup)
    if setup.map_shape == "island":
        scenario = _with_provinces(_round_island(rules, seed, factions), rules)
    else:
        nations = sum(each.role != "scavengers" for each in factions.values())
        hexes = shaped_map(rules, seed, setup.map_shape, nations)
        scenario = make_playable(Scenario(hexes=hexes, factions=factions), rules, seed)
        for start in scenario.starts:
            capital = scenario.hexes[start.hex]
            capital.features = tuple(sorted({*capital.features, *rules.map.home[0].features}))
    scenario.places = _places(scenario, rules, seed)
    return with_setup(scenario, setup)


def _round_island(rules: Ruleset, seed: int, factions: dict[str, Faction]) -> Scenario:
    majors, minors, scavengers = (
        [key for key, each in factions.items() if each.role == role]
        for role in ("major", "minor", "scavengers")
    )
    atlas = generate(rules, seed, majors, minors, next(iter(scavengers), None))
    # A start's hexes go to whoever begins there, so that a faction can be moved to another.
    for place in atlas.hexes.values():
        place.owner = None
    return Scenario(
        hexes=atlas.hexes,
        undiscovered=atlas.undiscovered,
        starts=tuple(Start(home[0], tuple(home[1:])) for home in atlas.homes),
        factions={
            key: Faction(each.name, each.role, home[0])
            for (key, each), home in zip(factions.items(), atlas.homes, strict=True)
        },
    )


def _with_provinces(scenario: Scenario, rules: Ruleset) -> Scenario:
    working = WorkingCopy(scenario, rules)
    # The major factions' come first, so that minor ones cannot upset their even shares.
    provinces.lay_provinces(working, [each.start for each in scenario.majors.values() if each.start])
    provinces.lay_provinces(working, [start.hex for start in working.homes()])
    provinces.clear_foreign_deposits(working, deposits.wild_land(working))
    return working.finished()


def _places(scenario: Scenario, rules: Ruleset, seed: int) -> dict[str, Place]:
    """Names the capitals and the other ruins alike, so that no name shows where a faction lives."""
    ruins = (label for label, place in scenario.hexes.items() if rules.map.ruins in place.features)
    return invent_places([start.hex for start in scenario.starts], ruins, seed)


def _map_rules(rules: Ruleset, setup: Setup) -> Ruleset:
    steps = {"small": -1, "standard": 0, "large": 1}[setup.map_size]
    spacing = max(MIN_SPACING, min(MAX_SPACING, rules.map.spacing + steps * rules.map.size_step))
    atlas = rules.map.model_copy(
        update={"spacing": spacing, "fallout_chance": collapse.fallout_chance(rules)}
    )
    ruins = rules.features[atlas.ruins].model_copy(update={"chance": collapse.ruins_chance(rules)})
    return rules.model_copy(update={"map": atlas, "features": {**rules.features, atlas.ruins: ruins}})
