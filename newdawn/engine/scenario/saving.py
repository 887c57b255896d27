"""A scenario from a game as it stands."""

from msgspec.structs import replace

from newdawn.core.cloning import clone
from newdawn.engine.scenario.document import Faction, GameState, Purchase, Scenario
from newdawn.engine.scenario.tags import resalted
from newdawn.engine.world import World


def scenario_from(world: World) -> Scenario:
    """Makes a scenario of a world, with the world's secrets, but without its salt, its verdict or what
    players wrote to the GM, to each other or into their treaties.

    The caller adds what a world does not hold: the house rules and the schedule.
    """
    world = clone(world)
    undiscovered, world.secrets.undiscovered = world.secrets.undiscovered, {}
    custom_figures, world.secrets.custom_figures = world.secrets.custom_figures, {}
    plot, world.secrets.plot.items = world.secrets.plot.items, {}
    for nation in world.nations.values():
        nation.actions, nation.treaty_terms, nation.remarks = {}, [], []
        nation.offers = [offer for offer in nation.offers if not offer.terms]
    created = {key for key, nation in world.nations.items() if nation.creation_points is None}
    return Scenario(
        title=world.title,
        opening=world.opening,
        credit=world.credit,
        hexes=world.hexes,
        undiscovered=undiscovered,
        places=world.places,
        regions=world.regions,
        known_geography=world.known_geography,
        public_scores=world.public_scores,
        factions={
            key: Faction(
                each.name,
                each.role,
                None,
                Purchase() if key in created else None,
                each.fallen,
                team=each.team,
            )
            for key, each in world.factions.items()
        },
        calendar=world.calendar,
        month=world.month,
        # A game that has been won would only be won again at once.
        victory=replace(world.victory, kind="none") if world.verdict else world.victory,
        custom_figures=custom_figures,
        plot=plot,
        tech_level=world.tech_level,
        characters=world.characters or "none",
        events=world.eventful,
        state=resalted(GameState(nations=world.nations, wrecks=world.wrecks, secrets=world.secrets), ""),
    )
