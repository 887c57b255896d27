"""Turning a scenario into the world that a game starts with."""

from functools import lru_cache

from newdawn.atlas.provinces import province_at
from newdawn.atlas.state import Extent
from newdawn.core.cloning import clone
from newdawn.core.storage import digest
from newdawn.engine.map_knowledge import update_map_knowledge
from newdawn.engine.rulesets.loading import Ruleset, saved_house_rules, standard_ruleset
from newdawn.engine.scenario.document import Faction, GameState, Purchase, Scenario
from newdawn.engine.scenario.tags import resalted
from newdawn.engine.teams import ally_team, teams_of
from newdawn.engine.world import Nation, Secrets, World
from newdawn.engine.worldgen.new_nations import beset_by_scavengers, found_nation
from newdawn.engine.worldgen.point_buy import Found, create
from newdawn.engine.worldgen.relics import hide_relics
from newdawn.factions.rules.custom_figures import fill_in, starting
from newdawn.factions.rules.state import Rival


def scenario_rules(scenario: Scenario) -> Ruleset:
    """Returns a scenario's ruleset. Raises RulesetError if its house rules cannot be played."""
    return _house_rules(scenario.house_rules) if scenario.house_rules else standard_ruleset()


_house_rules = lru_cache(maxsize=16)(saved_house_rules)


def world_from(scenario: Scenario, rules: Ruleset, seed: int) -> World:
    """Makes the opening world for a scenario that `check_scenario` has passed, which is left as it was.

    The seed decides the first applicants, the relics and the tags that hide ids. Players must not know it.
    """
    scenario, salt = clone(scenario), digest(["salt", seed])
    factions = scenario.factions_in_order()
    state = (
        resalted(scenario.state, salt)
        if scenario.state
        else GameState(nations={}, secrets=Secrets(salt=salt))
    )
    state.secrets.undiscovered, state.secrets.plot.items = scenario.undiscovered, scenario.plot
    for label, owner in scenario.owners().items():
        scenario.hexes[label].owner = owner
    world = World(
        month=scenario.month,
        factions={
            key: Rival(key, each.name, each.role, each.fallen, each.team) for key, each in factions.items()
        },
        nations={},
        extent=Extent.of(scenario.hexes),
        hexes=scenario.hexes,
        places=scenario.places,
        regions=scenario.regions,
        known_geography=scenario.known_geography,
        public_scores=scenario.public_scores,
        calendar=scenario.calendar,
        title=scenario.title,
        opening=scenario.opening,
        credit=scenario.credit,
        wrecks=state.wrecks,
        secrets=state.secrets,
        tech_level=scenario.tech_level or rules.opening.tech_level,
        characters=None if scenario.characters == "none" else scenario.characters,
        eventful=scenario.events,
        victory=scenario.victory,
    )
    homes = {start.hex: start.hexes for start in scenario.starts}
    for key, faction in factions.items():
        if key in state.nations:
            nation = _carried_over(state.nations[key], faction, world, rules)
        else:
            nation = found_nation(world, world.factions[key], homes[faction.start or ""], rules)
        if faction.role in ("major", "minor"):
            nation.province = nation.province or province_at(nation.capital, world.hexes, rules)
        if faction.point_buy and nation.creation_points is not None:
            create(nation, as_order(faction.point_buy), rules)
        world.nations[key] = nation
    for key in (key for key in factions if key not in state.nations):
        beset_by_scavengers(world, world.nations[key])
    if scenario.state is None:
        for team in teams_of(world.factions):
            ally_team(world, team)
        hide_relics(world, rules, seed)
    for label in world.secrets.relics.keys() - world.hexes.keys():
        del world.secrets.relics[label]
    _start_figures(scenario, world.secrets)
    update_map_knowledge(world, rules)
    return world


def as_order(purchase: Purchase) -> Found:
    return Found(preset=purchase.preset, raises=purchase.raises, traits=purchase.traits)


def _start_figures(scenario: Scenario, secrets: Secrets) -> None:
    secrets.custom_figures = scenario.custom_figures
    for faction, each in scenario.factions.items():
        for key, value in each.figures.items():
            secrets.figure_values.setdefault(key, {})[faction] = starting(value)
    fill_in(secrets.figure_values, secrets.custom_figures, scenario.factions)


def _carried_over(nation: Nation, faction: Faction, world: World, rules: Ruleset) -> Nation:
    """The map and the list of factions may have been edited since the nation was saved."""
    nation.name = faction.name
    for memory in (nation.chart, nation.forces.observations):
        for label in memory.keys() - world.hexes.keys():
            del memory[label]
    nation.forces.rumours = [each for each in nation.forces.rumours if each.hex in world.hexes]
    if faction.role == "major" and faction.point_buy is None and nation.creation_points is None:
        nation.creation_points = rules.creation.points
    return nation
